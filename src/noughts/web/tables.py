"""A table is a sitting that is kept in the store, and the pages that are open at it."""

import asyncio
import secrets
from typing import Protocol

from noughts.game import HUMAN, TicTacToe, savefile
from noughts.players.specs import Settings
from noughts.presenter.presenter import Presenter
from noughts.rules import Board, Mark, NoughtsError
from noughts.session import Runner, storage
from noughts.session.open_game import GameState
from noughts.session.sitting import Sitting, SittingState
from noughts.web import limits, migration
from noughts.web.runner import AsyncRunner
from noughts.web.store import Store, StoredTable, StoreError


class Page(Protocol):
    """An open page. `key` is the hash of its browser's secret."""

    key: str

    def refresh(self, notice: str = "") -> None:
        """There is something new to show."""


class Lobby:
    """The tables at which somebody has a page open. All others are only in the store."""

    def __init__(self, store: Store) -> None:
        self._store, self._runner = store, AsyncRunner()
        self._tables: dict[str, Table] = {}
        self._new_tables = limits.TokenBucket(limits.TABLES_A_SECOND, limits.TABLE_BURST)

    def enter(self, page: Page, link: str | None) -> "Table":
        """Seat a page at the table of a link, or else at its browser's own, which has no link."""
        name = link or f"own:{page.key}"
        if name not in self._tables:
            table = Table(name, self._store, self._runner)
            if stored := self._store.read(name):
                table.load(stored)
            elif link:
                raise limits.RefusedError("There is no game at this link. Ask for a new one.")
            else:
                self._count_new_table()
                table.begin(Board(), opponent="medium")
            self._tables[name] = table
        self._tables[name].add(page)
        return self._tables[name]

    def leave(self, page: Page, table: "Table") -> None:
        """A page has gone. The last to go closes its table."""
        table.remove(page)
        if not table.pages:
            del self._tables[table.name]
            table.close()

    def invite(self, key: str, board: Board) -> str:
        """Store a new table for two friends, with its maker as X, and give its name."""
        self._count_new_table()
        table = Table(secrets.token_urlsafe(16), self._store, self._runner)  # 128 random bits
        table.begin(board, opponent=HUMAN, host=key)
        return table.name

    def _count_new_table(self) -> None:
        if not self._new_tables.take():
            raise limits.RefusedError("Too many games are being started. Try again in a moment.")


class Table:
    """Every change to its sitting is stored, and only then shown. `load` or `begin` it first.

    If storing fails, a change to the game or the score is undone. The coach can go on unstored.
    """

    def __init__(self, name: str, store: Store, runner: Runner) -> None:
        self.name = name
        self.pages: set[Page] = set()
        self._store, self._runner = store, runner
        self._presenters: dict[str, Presenter] = {}  # by key, for those who have a page open
        self._is_changed = self._is_begun = False

    def begin(self, board: Board, *, opponent: str, host: str | None = None) -> None:
        """Start with an empty board. A table for friends is stored at once, so its link works."""
        self._new_sitting().session.open(TicTacToe(board), {Mark.O: opponent})
        if host:
            self._sitting.share(host)
        self._stored = self._sitting.state()
        if host:
            self._write(self._stored)

    def load(self, stored: StoredTable) -> None:
        """Go on from what was stored."""
        try:
            if migration.is_version_1(stored):
                game = self._store.read_game(stored.game_id)
                self._stored = migration.sitting_from_version_1(stored, game)
            else:
                self._stored = storage.loads(stored.state)
            self._new_sitting().restore(self._stored)
        except (NoughtsError, LookupError, TypeError, ValueError):
            raise StoreError(
                "This game cannot be read: the server's database is damaged."
            ) from None
        self._is_begun = stored.is_begun

    def presenter(self, key: str) -> Presenter:
        """The presenter of someone who has a page open."""
        return self._presenters[key]

    def add(self, page: Page) -> None:
        """A page has been opened."""
        if len(self.pages) >= limits.CONNECTIONS_A_TABLE:
            raise limits.RefusedError("Too many people are watching this game.")
        self.pages.add(page)
        if page.key not in self._presenters:
            self._add_presenter(page.key)
        self._changed(None)

    def remove(self, page: Page) -> None:
        """A page has been closed. A watcher's study goes with their last page."""
        self.pages.remove(page)
        if all(other.key != page.key for other in self.pages):
            del self._presenters[page.key]
            if self._sitting.is_watcher(page.key):
                self._sitting.end_side_session(page.key)
        self._changed(None)

    def publish(self) -> None:
        """Store what is new, and then tell every page."""
        if not self._is_changed:
            return
        notice, state = "", self._sitting.state()
        try:
            if state != self._stored:
                self._write(state)
        except StoreError as error:
            if _game_and_score(state) != _game_and_score(self._stored):
                notice = str(error)
                self._undo_change()
        self._is_changed = False
        for page in self.pages:
            page.refresh(notice)

    def close(self) -> None:
        """Store what is new, and end all thinking."""
        self.publish()
        self._sitting.close()

    def _new_sitting(self) -> Sitting:
        """Replace the sitting with an empty one, which cannot reach the host's own saved games."""
        settings = Settings(seconds=limits.THINKING_SECONDS)
        self._sitting = Sitting(self._runner, settings, saves=False, on_change=self._changed)
        self.epoch = secrets.token_hex(4)  # so that a revision from before is never taken for ours
        for key in self._presenters:
            self._add_presenter(key)
        return self._sitting

    def _add_presenter(self, key: str) -> None:
        self._presenters[key] = Presenter(self._sitting, key, present=self._presenters)

    def _changed(self, key: str | None) -> None:
        """Publish soon, when the sitting has finished what it is doing."""
        if key is not None and self._sitting.is_watcher(key):  # which is neither stored nor shared
            for page in self.pages:
                if page.key == key:
                    page.refresh()
        elif self.pages and not self._is_changed:
            self._is_changed = True
            asyncio.get_running_loop().call_soon(self.publish)

    def _write(self, state: SittingState) -> None:
        game, earlier = state.session.game, self._stored.session
        left_games = {}
        if earlier.game.id != game.id and _has_moves(earlier.game):
            record = earlier.game.whole_record(earlier.hidden_moves)
            left_games[earlier.game.id] = savefile.encode(record)
        is_begun = self._is_begun or _has_moves(game)
        self._store.write(
            self.name, StoredTable(storage.dumps(state), game.id, is_begun), left_games
        )
        self._stored, self._is_begun = state, is_begun

    def _undo_change(self) -> None:
        """Go back to what was stored. A computer waits, or it would fail again without end."""
        self._sitting.close()
        self._stored = self._stored._replace(session=self._stored.session._replace(is_paused=True))
        self._new_sitting().restore(self._stored)


def _has_moves(game: GameState) -> bool:
    return bool(game.record.moves or game.record.undone)


def _game_and_score(state: SittingState) -> tuple[object, ...]:
    """What nobody may see before it is stored: the moves, the result, the seats and the score."""
    session, game = state.session, state.session.game
    keys = state.friends.keys if state.friends else ()
    return game.id, game.whole_record(session.hidden_moves), game.forfeit, session.seating, keys
