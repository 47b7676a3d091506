"""One open page: it passes the page's requests to a presenter, and gives what to send back."""

import asyncio
from typing import Any

from noughts.game import savefile
from noughts.web import messages
from noughts.web.addresses import Addresses
from noughts.web.tables import Lobby


class Client:
    """Sits at one table. `key` is the hash of its browser's secret."""

    def __init__(self, lobby: Lobby, key: str, link: str | None) -> None:
        self.key = key
        self.has_news = asyncio.Event()
        self._extras: dict[str, Any] = {}  # what goes with the next view only
        self._lobby = lobby
        self.table = lobby.enter(self, link)

    def refresh(self, notice: str = "") -> None:
        """Have a new view sent, with a notice of something that went wrong."""
        if notice:
            self._extras["notice"] = notice
        self.has_news.set()

    def leave(self) -> None:
        """The page has gone. That changes nothing in its game."""
        self._lobby.leave(self, self.table)

    def obey(self, request: messages.Play | messages.Press) -> None:
        """Pass a request on, and do the actions that need a link or a file."""
        presenter = self.table.presenter(self.key)
        epoch, _, revision = request.revision.partition(":")
        revision = revision if epoch == self.table.epoch else ""
        self.has_news.set()
        if isinstance(request, messages.Play):
            presenter.play((request.row, request.col), revision=revision)
        elif presenter.press(request.action, request.value, revision=revision):
            self._extras["done"] = request.action
            if request.action == "save":
                self._extras["file"] = savefile.encode(presenter.record()).decode()
            elif request.action == "invite":
                name = self._lobby.invite(self.key, presenter.record().start.emptied())
                self._extras["go"] = f"/game/{name}"

    def next_message(self, addresses: Addresses, origin: str) -> dict[str, Any]:
        """The newest view, with all that goes with it. `origin` is where the page reached us."""
        self.has_news.clear()
        view = self.table.presenter(self.key).view()
        message = {"view": view, "revision": f"{self.table.epoch}:{view.revision}", **self._extras}
        self._extras = {}
        if "share-link" in view.actions:
            message["invitation"] = addresses.invitation(self.table.name, origin)
        return message
