"""A table is a sitting that is kept in the store, and the pages that are open at it."""

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Protocol

from noughts.game import TicTacToe
from noughts.presenter.presenter import Presenter
from noughts.rules import Board, Mark, NoughtsError
from noughts.session import storage
from noughts.session.sitting import Sitting, SittingState
from noughts.web import archive
from noughts.web.store import Store, StoredTable, StoreError

DAMAGED = "This game cannot be read: the server's database is damaged."


class Page(Protocol):
    """An open page. `key` is the hash of its browser's secret."""

    key: str

    def refresh(self, notice: str = "") -> None:
        """There is something new to show."""

    def dismiss(self, *, is_cleared: bool) -> None:
        """The page has lost its place: its own browser has been cleared, or its table is gone."""


class Table:
    """Every change to its sitting is stored, and only then shown. `load` or `begin` it first.

    If storing fails, a change to the game or the score is undone. The coach can go on unstored.
    `on_kept` is given the key of each friend whose list of games may just have changed.
    """

    def __init__(
        self,
        name: str,
        store: Store,
        make_sitting: Callable[..., Sitting],
        on_kept: Callable[[str], None],
    ) -> None:
        self.name = name
        self.pages: set[Page] = set()
        self._store, self._make_sitting, self._on_kept = store, make_sitting, on_kept
        self._presenters: dict[str, Presenter] = {}  # by key, for those who have a page open
        self._is_changed = self._is_begun = False
        self._moved_at = time.time()

    def begin(self, board: Board, *, opponent: str, host: str | None = None) -> None:
        """Start with an empty board. A table for friends is stored at once, so its link works."""
        self._new_sitting().session.open(TicTacToe(board), {Mark.O: opponent})
        if host:
            self.sitting.share(host)
        self._stored = self.sitting.state()
        if host:
            self._write(None, self._stored)

    def load(self, stored: StoredTable) -> None:
        """Go on from what was stored."""
        try:
            self._stored = storage.loads(stored.state)
            self._new_sitting().restore(self._stored)
        except (NoughtsError, LookupError, TypeError, ValueError):
            raise StoreError(DAMAGED) from None
        self._is_begun, self._moved_at = stored.is_begun, stored.moved_at

    def reload(self, stored: StoredTable) -> None:
        """Drop the sitting, and go on from what has been stored in its place."""
        self.sitting.close()
        self.load(stored)
        self._changed(None)

    def has_seat_for(self, key: str) -> bool:
        """Whether a browser plays here, and does not only watch."""
        return not self.sitting.is_watcher(key)

    def presenter(self, key: str) -> Presenter:
        """The presenter of someone who has a page open."""
        return self._presenters[key]

    def add(self, page: Page) -> None:
        """A page has been opened."""
        self.pages.add(page)
        if page.key not in self._presenters:
            self._add_presenter(page.key)
            self._offer_game_with_friend(page.key)
        self._changed(None)

    def remove(self, page: Page) -> None:
        """A page has been closed. A watcher's study goes with their last page."""
        self.pages.remove(page)
        if all(other.key != page.key for other in self.pages):
            del self._presenters[page.key]
            if self.sitting.is_watcher(page.key):
                self.sitting.end_side_session(page.key)
        self._changed(None)

    def publish(self) -> None:
        """Store what is new, and then tell every page."""
        if not self._is_changed:
            return
        notice, state = "", self.sitting.state()
        try:
            if state != self._stored:
                self._write(self._stored, state)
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
        self.sitting.close()

    def discard(self) -> None:
        """End all thinking, and store nothing more."""
        self.pages.clear()
        self._is_changed = False
        self.sitting.close()

    def _new_sitting(self) -> Sitting:
        """Replace the sitting with an empty one."""
        self.sitting = self._make_sitting(on_change=self._changed)
        self.epoch = secrets.token_hex(4)  # so that a revision from before is never taken for ours
        for key in self._presenters:
            self._add_presenter(key)
        return self.sitting

    def _add_presenter(self, key: str) -> None:
        games = archive.StoredArchive(self._store, key)
        self._presenters[key] = Presenter(self.sitting, key, self._presenters, archive=games)

    def _offer_game_with_friend(self, key: str) -> None:
        """At a browser's own table, mention a friend who waits, unless the coach is speaking."""
        if not (self.sitting.friends or self.sitting.session.adviser.advice.facts):
            kept = archive.StoredArchive(self._store, key).game_with_friend()
            self._presenters[key].offer_to_continue(kept)

    def _changed(self, key: str | None) -> None:
        """Publish soon, when the sitting has finished what it is doing."""
        if key is not None and self.sitting.is_watcher(key):  # which is neither stored nor shared
            for page in self.pages:
                if page.key == key:
                    page.refresh()
        elif self.pages and not self._is_changed:
            self._is_changed = True
            asyncio.get_running_loop().call_soon(self.publish)

    def _write(self, old: SittingState | None, state: SittingState) -> None:
        game, has_practised = state.session.game, state.sides_begun > 0 and not state.friends
        is_begun = self._is_begun or archive.has_moves(game) or has_practised
        moved_at = time.time() if old and archive.has_moved_on(old, state) else self._moved_at
        row = StoredTable(storage.dumps(state), game.id, is_begun, moved_at)
        self._store.write(self.name, row, archive.changed_games(self.name, old, state, moved_at))
        self._stored, self._is_begun, self._moved_at = state, is_begun, moved_at
        for key in state.friends.keys if state.friends else ():
            if key:
                self._on_kept(key)

    def _undo_change(self) -> None:
        """Go back to what was stored. A computer waits, or it would fail again without end."""
        self.sitting.close()
        self._stored = self._stored._replace(session=self._stored.session._replace(is_paused=True))
        self._new_sitting().restore(self._stored)


def _game_and_score(state: SittingState) -> tuple[object, ...]:
    """What nobody may see before it is stored: the moves, the result, the seats and the score."""
    keys = state.friends.keys if state.friends else ()
    return archive.whole_game(state.session), state.session.seating, keys
