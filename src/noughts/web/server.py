"""Listening: the socket, the database, and the server's life."""

import asyncio
import contextlib
import errno
import gc
import socket
import sys
from collections.abc import Callable

import uvicorn

from noughts.coach import analyze
from noughts.game.autosave import data_folder
from noughts.rules import Board, InvalidOptionError
from noughts.web import limits
from noughts.web.addresses import Addresses, checked_url, lan_address
from noughts.web.app import make_app
from noughts.web.store import Store, StoreError
from noughts.web.tables import Lobby

SWEEP_SECONDS = 3600


def serve(
    port: int, *, lan: bool, public_url: str | None, announce: Callable[[str, str | None], None]
) -> None:
    """Serve until interrupted. `announce` is given our address here, and that for other devices."""
    shared = public_url and checked_url(public_url)
    host = lan_address() if lan and not shared else None
    with _listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]
        addresses = Addresses(f"http://{host}:{port}" if host else shared, lan)
        with contextlib.closing(Store(data_folder() / "server.sqlite3")) as store:
            _allow_many_files()
            announce(f"http://127.0.0.1:{port}/", addresses.shared)
            asyncio.run(_run(listener, store, addresses))


def _listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else "that is not allowed"
        raise InvalidOptionError(f"Cannot listen on port {port}: {cause}. Try --port 0.") from None
    # Connections inherit this. Without it a view may wait 40 ms for the last to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_files() -> None:
    """Raise the limit on open files. Each connection is one, and the usual limit is too low."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, 2 * limits.CONNECTIONS)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


async def _run(listener: socket.socket, store: Store, addresses: Addresses) -> None:
    config = uvicorn.Config(
        make_app(Lobby(store), addresses),
        lifespan="off",
        log_level="error",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would cost far more memory than a game does
        ws_ping_interval=10,
        ws_ping_timeout=10,
        limit_concurrency=limits.CONNECTIONS + 500,
        timeout_graceful_shutdown=1,
    )
    analyze(Board())  # 3×3 is searched once, now, and not while a pupil waits
    # Collecting garbage stops every table, and a move makes next to none, so it is done seldom.
    gc.freeze()
    gc.set_threshold(50_000)
    sweeper = asyncio.create_task(_sweep(store))
    await uvicorn.Server(config).serve([listener])
    sweeper.cancel()


async def _sweep(store: Store) -> None:
    while True:
        try:
            store.expire()
        except StoreError as error:
            print(error, file=sys.stderr)
        await asyncio.sleep(SWEEP_SECONDS)
