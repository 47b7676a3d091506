"""One open page: it passes the page's requests to a presenter, and gives what to send back."""

import asyncio
from collections.abc import Callable
from typing import Any

from noughts.game import savefile
from noughts.presenter.presenter import Presenter
from noughts.rules import NoughtsError
from noughts.web import limits
from noughts.web.lobby import NO_GAME, Lobby

# Where these actions lead from a friends' table. At one's own, the presenter does them.
# The link is the way back.
_WAYS_HOME = {"home": "/", "my-games": "/#my-games={link}", "learn": "/#learn={link}"}


class Client:
    """Sits at one table. `key` is the hash of its browser's secret.

    `invitation` gives the link and the QR code of a friends' table, by its name.
    """

    def __init__(
        self, lobby: Lobby, key: str, link: str | None, invitation: Callable[[str], object]
    ) -> None:
        self.key = key
        self.has_news = asyncio.Event()
        self._extras: dict[str, Any] = {}  # what goes with the next view only
        self._sent: dict[str, Any] = {}  # the fields of the view that the page has
        self._is_dismissed = self._is_cleared = False
        self._lobby, self._is_with_friend, self._invitation = lobby, link is not None, invitation
        self.table = lobby.enter(self, link)

    def refresh(self, notice: str = "") -> None:
        """Have a new view sent, with a notice of something that went wrong."""
        if notice:
            self._extras["notice"] = notice
        self.has_news.set()

    def dismiss(self, *, is_cleared: bool) -> None:
        """Take no more requests, and tell the page why."""
        self._is_dismissed, self._is_cleared = True, is_cleared
        self.has_news.set()

    def leave(self) -> None:
        """The page has gone. That changes nothing in its game."""
        self._lobby.leave(self, self.table)

    def play(self, row: int, col: int, revision: str) -> None:
        """Make a move, in the view that had this revision."""
        self._obey(lambda presenter, now: presenter.play((row, col), revision=now), revision)

    def press(self, action: str, value: str, revision: str) -> None:
        """Do an action, from the view that had this revision."""
        self._obey(lambda presenter, now: self._press(presenter, action, value, now), revision)

    def next_message(self) -> dict[str, Any]:
        """The fields of the view that have changed since the last message, and the extras."""
        if self._is_cleared:
            self.has_news.clear()
            return {"view": {}, "revision": "", "forget": True}
        if self._is_dismissed:
            raise limits.RefusedError(NO_GAME)
        table = self.table
        table.publish()  # nothing is shown before it is stored
        self.has_news.clear()
        view, sent = table.presenter(self.key).view(), self._sent
        fields = self._sent = vars(view)
        news = {name: part for name, part in fields.items() if not sent or part != sent[name]}
        message = {"view": news, "revision": f"{table.epoch}:{view.revision}", **self._extras}
        self._extras = {}
        if "share-link" in view.actions and not (sent and "share-link" in sent["actions"]):
            message["invitation"] = self._invitation(table.name)
        return message

    def _obey(self, request: Callable[[Presenter, str], None], revision: str) -> None:
        """Every request is answered with a message, whether or not it changes anything."""
        self.has_news.set()
        if self._is_dismissed:
            return
        table = self.table
        table.publish()  # a computer's move is stored before its game can be left
        epoch, _, revision = revision.partition(":")
        try:
            request(table.presenter(self.key), revision if epoch == table.epoch else "")
        except NoughtsError as error:
            self.refresh(str(error))
        table.publish()

    def _press(self, presenter: Presenter, action: str, value: str, revision: str) -> None:
        """Pass an action on, and do those that need a link, a file or the store."""
        if presenter.press(action, value, revision=revision):
            self._extras |= {"done": action, **self._do(presenter, action, value)}

    def _do(self, presenter: Presenter, action: str, value: str) -> dict[str, object]:
        """The front end's part in an action that has been allowed. Gives the message's extras."""
        match action:
            case "save":
                return {"file": savefile.encode(presenter.record()).decode()}
            case "copy-link":
                return {"copy": presenter.position_link()}
            case "invite":
                name = self._lobby.invite(self.key, presenter.record().start.emptied())
                return {"go": f"/game/{name}"}
            case "open-game" | "continue" if link := presenter.link_to(value):
                return {"go": f"/game/{link}"}
            case "clear":
                self._lobby.clear(self.key)
            case _ if action in _WAYS_HOME and self._is_with_friend:
                return {"go": _WAYS_HOME[action].format(link=self.table.name)}
        return {}
