"""One browser tab's own table. It has the server's client, lobby and table, and no socket.

`page/table-worker.js` calls `Tab.step` while it holds the browser's database, and gives the page
the message only when what has changed is stored. All that passes between them is JSON.
"""

import json
from typing import Any

from noughts.presenter.view import to_json
from noughts.session.sitting import Screen
from noughts.text import counted
from noughts.web.client import Client
from noughts.web.lobby import Lobby
from noughts.web.site.tab import backup
from noughts.web.site.tab.runner import Browser, WorkerRunner
from noughts.web.site.tab.store import KEY, BrowserStore
from noughts.web.store import StoreError

UNREADABLE = "Games are not being kept: what is stored cannot be read. “Clear all” starts afresh."
EXPORTED = "All your games, and your progress, are now in a file in your downloads."


class Tab:
    """It starts with no game. The first step's news brings in all that the browser has kept."""

    def __init__(self, browser: Browser) -> None:
        self._runner, self._store = WorkerRunner(browser), BrowserStore()
        self._is_unreadable = False  # a stored sitting that cannot be read is never overwritten
        self._client = self._sit_down()

    def step(self, news: str, request: str) -> str:
        """Take in what other tabs have stored, and then the page's request. Either may be null.

        The answer has the `message` for the page, what is `unsaved`, and any `warning`.
        """
        if stored := json.loads(news):
            self._take_news(stored)
        self._runner.deliver()
        extras = self._obey(json.loads(request) or {})
        message = self._client.next_message() | extras
        message["revision"] = message["revision"].partition(":")[2]
        if self._is_unreadable and not message.get("forget"):
            return to_json({"message": message, "warning": UNREADABLE})
        return to_json({"message": message, "unsaved": self._store.unsaved()})

    def mark_saved(self) -> None:
        """The browser has stored what the last step gave as unsaved."""
        self._store.mark_saved()

    def _sit_down(self) -> Client:
        lobby = Lobby(self._store, self._runner, can_invite=False)
        return Client(lobby, KEY, link=None, invitation=str)

    def _take_news(self, stored: dict[str, Any]) -> None:
        self._client.leave()
        if stored["is_whole"]:
            self._store = BrowserStore()
        self._store.take(stored["sitting"], stored["games"])
        self._is_unreadable = False
        try:
            self._client = self._sit_down()
        except StoreError:
            self._is_unreadable, self._store = True, BrowserStore()
            self._store.take(None, stored["games"])
            self._client = self._sit_down()

    def _obey(self, request: dict[str, Any]) -> dict[str, Any]:
        """Do what the page asks, and give any extras for its message."""
        # All tabs count the revisions of one stored sitting, so the epoch adds nothing.
        table = self._client.table
        revision = f"{table.epoch}:{request.get('revision')}"
        match request.get("type"):
            case "play":
                self._client.play(request["row"], request["col"], revision)
            case "press":
                self._client.press(request["action"], request["value"], revision)
            case "export":
                return self._export()
            case "import":
                try:
                    found = backup.read_backup(request["text"])
                except backup.BackupError as error:
                    return {"notice": str(error)}
                return {"notice": self._import(found), "is_good_news": True}
        return {}

    def _export(self) -> dict[str, Any]:
        """The extras that give the page a file of games."""
        games, damaged = backup.all_games(self._store)
        text = backup.write_backup(games, self._client.table.sitting.keeper.progress)
        if damaged:
            notice = f"The file in your downloads has all but {counted(damaged, 'damaged game')}."
            return {"backup": text, "notice": notice}
        return {"backup": text, "notice": EXPORTED, "is_good_news": True}

    def _import(self, found: backup.Backup) -> str:
        """Bring in a file of games, and say what came of it."""
        sitting = self._client.table.sitting
        state, progress = sitting.session.state(), sitting.keeper.progress
        open_games = filter(None, [state.game, state.original, *state.set_aside.values()])
        rows = backup.new_rows(found, self._store, [game.id for game in open_games])
        if not rows and progress.merged(found.progress) == progress:
            return "All that is in that file is here already."
        self._store.add_games(rows)
        sitting.keeper.add(found.progress)
        sitting.show(KEY, Screen("games"))
        return f"Imported {counted(len(rows), 'game')}, and your progress in Learn."
