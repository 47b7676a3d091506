"""The server's life: it listens, opens its database, and serves until it is interrupted."""

import asyncio
import contextlib
import gc
import importlib
import socket
import sys
from collections.abc import Callable

import uvicorn

from noughts.coach import analyze
from noughts.game.autosave import data_folder
from noughts.rules import Board
from noughts.web import limits
from noughts.web.addresses import Addresses, checked_url, lan_address
from noughts.web.app import make_app
from noughts.web.batching import new_event_loop
from noughts.web.database import open_store
from noughts.web.listener import listen
from noughts.web.lobby import Lobby
from noughts.web.runner import AsyncRunner
from noughts.web.store import Store, StoreError

SWEEP_SECONDS = 3600


def serve(
    port: int, *, lan: bool, public_url: str | None, announce: Callable[[str, str | None], None]
) -> None:
    """Serve until interrupted. `announce` is given our address here, and that for other devices."""
    shared = public_url and checked_url(public_url)
    host = lan_address() if lan and not shared else None
    with listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]
        addresses = Addresses(f"http://{host}:{port}" if host else shared, lan)
        with contextlib.closing(open_store(data_folder() / "server.sqlite3")) as store:
            announce(f"http://127.0.0.1:{port}/", addresses.shared)
            with asyncio.Runner(loop_factory=new_event_loop) as runner:
                runner.run(_run(listener, store, addresses))


async def _run(listener: socket.socket, store: Store, addresses: Addresses) -> None:
    config = uvicorn.Config(
        make_app(Lobby(store, AsyncRunner()), addresses),
        lifespan="off",
        log_level="error",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would cost far more memory than a game does
        ws_ping_interval=10,
        ws_ping_timeout=10,
        limit_concurrency=limits.CONNECTIONS + limits.RESERVED_CONNECTIONS + 500,
        timeout_graceful_shutdown=1,
    )
    analyze(Board())  # 3×3 is searched once, now, and not while a pupil waits
    importlib.import_module("noughts.players.forfeit")  # which taking a move needs, files or not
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
