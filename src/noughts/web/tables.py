"""A table is a session that is stored, and the people who may play at it."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Protocol
from weakref import WeakKeyDictionary

from noughts.game import HUMAN, TicTacToe, game_from, record_of, savefile
from noughts.players.specs import Settings
from noughts.rules import Board, Mark, NoughtsError
from noughts.session import Scoresheet, Seat, Session
from noughts.session.friends import Friends
from noughts.web import limits
from noughts.web.runner import AsyncRunner, Searchers
from noughts.web.store import Store, Stored, StoreError


def new_id() -> str:
    """128 random bits, fit for a link."""
    return secrets.token_urlsafe(16)


class Watcher(Protocol):
    """An open page. `key` is the hash of its browser's secret."""

    key: str

    def refresh(self, notice: str = "") -> None:
        """There is something new to show."""


class Lobby:
    """The tables at which somebody has a page open. All others are only in the store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.pools = {kind: Searchers(size) for kind, size in limits.SEARCHERS.items()}
        self.tables: dict[str, Table] = {}
        self._new_tables = limits.Allowance(limits.TABLES_A_SECOND, limits.TABLE_BURST)

    def session(self, on_change: Callable[[], None]) -> Session:
        """A session that cannot reach the host's own saved games."""
        runner = AsyncRunner(self.pools, lambda: session.game.board)
        settings = Settings(seconds=limits.THINKING_SECONDS)
        session: Session = Session(runner, settings, saves=False, on_change=on_change)
        return session

    def enter(self, watcher: Watcher, link: str | None) -> "Table":
        """The table of a link, or else the browser's own, which no link can name."""
        name = link or f"own:{watcher.key}"
        if name not in self.tables:
            if not (stored := self.store.read(name)):
                if link:
                    raise limits.RefusedError("There is no game at this link. Ask for a new one.")
                stored = self._fresh(Board(), "medium", None)
            self.tables[name] = Table(self, name, stored)
        table = self.tables[name]
        if len(table.watchers) >= limits.CONNECTIONS_A_TABLE:
            raise limits.RefusedError("Too many people are watching this game.")
        table.watchers.add(watcher)
        table.changed()
        return table

    def leave(self, watcher: Watcher, table: "Table") -> None:
        """A page has gone."""
        table.watchers.remove(watcher)
        table.changed()
        if not table.watchers:
            table.publish()
            del self.tables[table.name]
            table.session.close()

    def invite(self, key: str, board: Board) -> str:
        """A new table for two friends, with its maker as X."""
        stored = self._fresh(board, HUMAN, [key, None])
        self.store.write(name := new_id(), stored, is_begun=False, unplayed=None)
        return name

    def _fresh(self, board: Board, opponent: str, keys: list[str | None] | None) -> Stored:
        if not self._new_tables.take():
            raise limits.RefusedError("Too many games are being started. Try again in a moment.")
        scoresheet = Scoresheet((Seat(HUMAN, 0), Seat(opponent, 1)), 0, None)
        game = TicTacToe(board)
        game.players[Mark.O] = opponent
        state = {"standing": scoresheet, "keys": keys, "is_begun": False}
        return Stored(state, new_id(), savefile.encode(record_of(game)))


class Table:
    """Every change to its session is stored, and only then shown. If that fails, it is undone."""

    def __init__(self, lobby: Lobby, name: str, stored: Stored) -> None:
        self.name = name
        self.watchers: set[Watcher] = set()
        self._lobby, self._is_changed = lobby, False
        self._load(stored)

    def changed(self) -> None:
        """Publish soon, when the session has finished what it is doing."""
        if not self._is_changed:
            self._is_changed = True
            asyncio.get_running_loop().call_soon(self.publish)

    def publish(self) -> None:
        """Store what is new, and then tell every page."""
        if not self._is_changed:
            return
        notice = ""
        try:
            self._store()
        except StoreError as error:
            notice = str(error)
            self.session.close()
            self._load(self._stored, waiting=True)
        self._is_changed = False
        for watcher in self.watchers:
            watcher.refresh(notice)

    def _load(self, stored: Stored, *, waiting: bool = False) -> None:
        try:
            game = game_from(savefile.parse(stored.record))
            seats, draws, resigned, *seconds = stored.state["standing"]
            scoresheet = Scoresheet(
                tuple(Seat(*seat) for seat in seats), draws, resigned and Mark(resigned), *seconds
            )
            keys = stored.state["keys"]
        except (NoughtsError, LookupError, TypeError, ValueError):
            raise StoreError(
                "This game cannot be read: the server's database is damaged."
            ) from None
        self.epoch = secrets.token_hex(4)  # so that a revision from before is never taken for ours
        self.session = self._lobby.session(self.changed)
        self.session.restore(game, scoresheet, waiting=waiting)
        self.friends = Friends(self.session, keys, self.changed) if keys else None
        self._ids = WeakKeyDictionary({game: stored.game})
        self._has_moves = bool(game.moves or game.undone)
        self._is_begun: bool = stored.state.get("is_begun", True)
        self._stored = self._present()

    def _present(self) -> Stored:
        game = self.session.game
        record = self.session.record()
        state = {
            "standing": self.session.scoresheet(),
            "keys": self.friends and list(self.friends.keys),
            "is_begun": self._is_begun or bool(record.moves or record.undone),
        }
        if game not in self._ids:
            self._ids[game] = new_id()
        return Stored(state, self._ids[game], savefile.encode(record))

    def _store(self) -> None:
        if (now := self._present()) != self._stored:
            is_dropped = now.game != self._stored.game and not self._has_moves
            unplayed = self._stored.game if is_dropped else None
            is_begun = now.state["is_begun"]
            self._lobby.store.write(self.name, now, is_begun=is_begun, unplayed=unplayed)
            game = self.session.game
            self._stored, self._is_begun = now, is_begun
            self._has_moves = bool(game.moves or game.undone)
