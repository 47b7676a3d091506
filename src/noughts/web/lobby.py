"""The lobby finds each page its table, makes new tables, and clears a browser's."""

import secrets
from contextlib import suppress
from functools import partial

from noughts.game import HUMAN
from noughts.players.specs import Settings
from noughts.rules import Board
from noughts.session import Runner, storage
from noughts.session.sitting import Sitting
from noughts.web import limits
from noughts.web.archive import CLEARED, OWN_TABLE
from noughts.web.store import Store, StoredTable
from noughts.web.tables import Page, Table

NO_GAME = "There is no game at this link. Ask for a new one."
LINK_LENGTH = 22  # characters, for 128 random bits


class Lobby:
    """The tables at which somebody has a page open. All others are only in the store.

    Without `can_invite`, as where there is no server for a link to lead to, no friend is offered.
    """

    def __init__(self, store: Store, runner: Runner, *, can_invite: bool = True) -> None:
        self._store = store
        settings = Settings(seconds=limits.THINKING_SECONDS)
        # With no `saves`, a visitor cannot reach the host's own saved games.
        self._make_sitting = partial(Sitting, runner, settings, saves=False, can_invite=can_invite)
        self._tables: dict[str, Table] = {}
        self._page_count = 0
        self._new_tables = limits.TokenBucket(limits.TABLES_A_SECOND, limits.TABLE_BURST)

    def enter(self, page: Page, link: str | None) -> Table:
        """Seat a page at the table of a link, or else at its browser's own, which has no link.

        Whatever follows the link is ignored, such as the full stop of the sentence that held it.
        """
        name = OWN_TABLE + page.key if link is None else link[:LINK_LENGTH]
        if name not in self._tables:
            table = self._table(name)
            if stored := self._store.read(name):
                table.load(stored)
            elif link is not None:
                raise limits.RefusedError(NO_GAME)
            elif self._page_count >= limits.CONNECTIONS:
                raise limits.RefusedError(limits.FULL)
            else:
                self._count_new_table()
                table.begin(Board(), opponent="medium")
            self._tables[name] = table
        table = self._tables[name]
        if refusal := self._refusal(page, table):
            self._close_if_empty(table)
            raise limits.RefusedError(refusal)
        table.add(page)
        self._page_count += 1
        return table

    def leave(self, page: Page, table: Table) -> None:
        """A page has gone. The last to go closes its table."""
        self._page_count -= 1
        if page in table.pages:
            table.remove(page)
            self._close_if_empty(table)

    def invite(self, key: str, board: Board) -> str:
        """Store a new table for two friends, with its maker as X, and give its name."""
        self._count_new_table()
        table = self._table(secrets.token_urlsafe(16))
        table.begin(board, opponent=HUMAN, host=key)
        return table.name

    def clear(self, key: str) -> None:
        """Forget a browser's own table, its games and its seats, and dismiss all of its pages."""
        tables: dict[str, StoredTable | None] = {OWN_TABLE + key: None}
        for link in self._store.links(key):
            if link in self._tables:
                self._tables[link].publish()
            with suppress(storage.StoredSittingError):  # nobody can open that table anyway
                tables[link] = _without_player(self._store.read(link), key)
        self._store.forget(key, tables)
        for table in list(self._tables.values()):
            is_deleted = table.name in tables and not tables[table.name]
            leaving = [page for page in table.pages if is_deleted or page.key == key]
            if is_deleted:
                self._tables.pop(table.name).discard()
            elif stored := tables.get(table.name):
                table.reload(stored)
            for page in leaving:
                page.dismiss(is_cleared=page.key == key)

    def _table(self, name: str) -> Table:
        return Table(name, self._store, self._make_sitting, self._show_new_games)

    def _show_new_games(self, key: str) -> None:
        """A game with a friend has changed, and a page at the browser's own table may list it."""
        if own := self._tables.get(OWN_TABLE + key):
            for page in own.pages:
                page.refresh()

    def _refusal(self, page: Page, table: Table) -> str:
        """Why there is no room for a page, if there is none. A crowd never keeps a player out."""
        if table.has_seat_for(page.key):
            own_pages = sum(other.key == page.key for other in table.pages)
            if own_pages < limits.RESERVED_PAGES:
                return ""
        if len(table.pages) >= limits.CONNECTIONS_A_TABLE:
            return "Too many people are watching this game."
        return limits.FULL if self._page_count >= limits.CONNECTIONS else ""

    def _close_if_empty(self, table: Table) -> None:
        if not table.pages:
            self._tables.pop(table.name).close()

    def _count_new_table(self) -> None:
        if not self._new_tables.take():
            raise limits.RefusedError("Too many games are being started. Try again in a moment.")


def _without_player(stored: StoredTable | None, key: str) -> StoredTable | None:
    """A friends' table where this key's seat is nobody's, or None if no player would be left."""
    if not stored or not (state := storage.loads(stored.state)).friends:
        return None
    assert state.friends
    keys = tuple(CLEARED if each == key else each for each in state.friends.keys)
    if set(keys) <= {CLEARED, None}:
        return None
    sides = {each: side for each, side in state.sides.items() if each != key}
    state = state._replace(friends=state.friends._replace(keys=keys), sides=sides)
    return stored._replace(state=storage.dumps(state))
