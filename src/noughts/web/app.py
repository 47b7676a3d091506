"""The routes: the page, its files, and the socket on which it is played."""

import asyncio
import contextlib
import hashlib
from functools import partial
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from noughts.rules import NoughtsError
from noughts.web import limits, messages
from noughts.web.addresses import Addresses
from noughts.web.client import Client
from noughts.web.lobby import NO_GAME, Lobby

PAGE = Path(__file__).with_name("page")
REFUSED = 4000  # a close code: the reason is for the visitor
# Safari 15 does not count a socket as 'self', so its addresses are added.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def make_app(lobby: Lobby, addresses: Addresses) -> Starlette:
    """The whole site. Fetching a page changes nothing; only a socket can."""

    async def page(request: Request) -> FileResponse:
        return FileResponse(PAGE / "index.html")

    async def not_found(request: Request, error: Exception) -> PlainTextResponse:
        return PlainTextResponse(NO_GAME, 404)

    routes = [
        Route("/", page),
        Route("/game/{table:path}", page),
        Mount("/page", StaticFiles(directory=PAGE)),
        WebSocketRoute("/socket", Sockets(lobby, addresses).talk),
    ]
    guard = Middleware(HostGuard, addresses)
    return Starlette(routes=routes, middleware=[guard], exception_handlers={404: not_found})


class HostGuard:
    """Refuses a Host or an Origin that is not ours, and gives every response our headers."""

    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app, self._addresses = app, addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = " ".join([POLICY, *(ours.sockets(host) if ours.allows_host(host) else ())])
                MutableHeaders(scope=message).update(HEADERS | {"Content-Security-Policy": policy})
            await send(message)

        headers, ours = Headers(scope=scope), self._addresses
        host, origin = headers.get("host", ""), headers.get("origin")
        if ours.allows_host(host) and (origin is None or ours.allows_origin(origin, host)):
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            words = "Noughts does not answer to this name. See --lan and --public-url."
            await PlainTextResponse(words, 403)(scope, receive, send_guarded)


class Sockets:
    """Each open page's conversation: requests come in, and views go out."""

    def __init__(self, lobby: Lobby, addresses: Addresses) -> None:
        self._lobby, self._addresses, self._open = lobby, addresses, 0

    async def talk(self, socket: WebSocket) -> None:
        """Serve one page until it goes, or breaks a limit."""
        self._open += 1
        try:
            await socket.accept()
            if self._open > limits.CONNECTIONS + limits.RESERVED_CONNECTIONS:
                raise limits.RefusedError(limits.FULL)
            await self._serve(socket)
        except* WebSocketDisconnect:
            pass
        except* (NoughtsError, msgspec.DecodeError, UnicodeError, TimeoutError) as errors:
            error = errors.exceptions[0]
            reason = str(error) if isinstance(error, NoughtsError) else "Please reload the page."
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(REFUSED, reason)
        finally:
            self._open -= 1

    async def _serve(self, socket: WebSocket) -> None:
        first = await asyncio.wait_for(_receive(socket), limits.GREETING_SECONDS)
        hello = messages.read_hello(first)
        key = hashlib.sha256(hello.key.encode()).hexdigest()
        origin = socket.headers.get("origin") or f"http://{socket.headers['host']}"
        invitation = partial(self._addresses.invitation, origin=origin)
        client = Client(self._lobby, key, hello.table, invitation)
        try:
            async with asyncio.TaskGroup() as both:  # the end of either is the end of the other
                both.create_task(_send_views(socket, client))
                await _take_requests(socket, client)
        finally:
            client.leave()


async def _send_views(socket: WebSocket, client: Client) -> None:
    """Send a page its views. Only the newest is ever sent, so a slow page costs no memory."""
    while await client.has_news.wait():
        message = msgspec.json.encode(client.next_message()).decode()  # `to_json`, only faster
        with contextlib.suppress(RuntimeError):  # the socket has just closed
            await socket.send_text(message)


async def _take_requests(socket: WebSocket, client: Client) -> None:
    rate_limit = limits.TokenBucket(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    while True:
        message = await _receive(socket)
        if not rate_limit.take():
            raise limits.RefusedError("Too many messages came at once.")
        request = messages.read_request(message)
        if isinstance(request, messages.Play):
            client.play(request.row, request.col, request.revision)
        else:
            client.press(request.action, request.value, request.revision)
        await asyncio.sleep(0)  # others have their turn


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data
