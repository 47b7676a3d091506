"""Two people at a distance: whose seat is whose, and what needs both of them to agree."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from noughts.game import HUMAN
from noughts.players.specs import HUMAN_PREFIX, check_spec
from noughts.rules import Mark
from noughts.session.session import Session


class Request(NamedTuple):
    """Something that one player has asked the other for. It lapses when the game changes."""

    kind: Literal["undo", "rematch"]
    mark: Mark
    revision: int


class FriendsState(NamedTuple):
    """All that is stored of `Friends`."""

    keys: tuple[str | None, ...]
    request: Request | None = None
    refused: Request | None = None


class Friends:
    """`keys` say who holds each seat, by its number. Anyone else only watches."""

    def __init__(
        self, session: Session, state: FriendsState, on_change: Callable[[], None]
    ) -> None:
        self.keys = list(state.keys)
        self._request, self._refused = state.request, state.refused
        self._session, self._on_change = session, on_change

    def state(self) -> FriendsState:
        """The seats' holders and their requests, to be stored."""
        return FriendsState(tuple(self.keys), self.request(), self.refused())

    @property
    def is_waiting(self) -> bool:
        """Whether a seat is still free."""
        return None in self.keys

    def key_of(self, mark: Mark) -> str | None:
        """The key of whoever plays a mark at present, or None if that seat is free."""
        return self.keys[self._session.seats[mark].number]

    def mark_of(self, key: str) -> Mark | None:
        """The mark that the holder of a key plays at present, or None if they only watch."""
        return next((mark for mark in Mark if self.key_of(mark) == key), None)

    def request(self) -> Request | None:
        """The request that is waiting for an answer, if there is one."""
        return self._if_current(self._request)

    def refused(self) -> Request | None:
        """The request that has just been refused, if there is one."""
        return self._if_current(self._refused)

    def can_undo(self, mark: Mark) -> bool:
        """Whether a player has a move to ask back. A result is never undone."""
        game = self._session.game
        return not self._session.is_finished and len(game.moves) >= 1 + (game.board.turn is mark)

    def join(self, key: str, name: str) -> None:
        """Take the free seat."""
        if self.is_waiting and key not in self.keys:
            check_spec(HUMAN_PREFIX + name)  # a name that is refused must not cost the seat
            self.keys[self.keys.index(None)] = key
            self.rename(key, name)
            self._on_change()

    def rename(self, key: str, name: str) -> None:
        """Give a seat's holder a name, if they have none yet."""
        mark = self.mark_of(key)
        if mark and self._session.seats[mark].spec == HUMAN:
            self._session.seat(mark, check_spec(HUMAN_PREFIX + name))

    def ask(self, kind: Literal["undo", "rematch"], mark: Mark) -> None:
        """Ask for something. If the other has asked for a rematch too, that is agreed."""
        if not (self.can_undo(mark) if kind == "undo" else self._session.is_finished):
            return
        if (request := self.request()) and request.kind == kind == "rematch":
            self.answer(mark, is_agreed=True)
            return
        self._request, self._refused = Request(kind, mark, self._session.revision), None
        if self.is_waiting:  # there is nobody to object
            self.answer(mark.other, is_agreed=True)
        self._on_change()

    def answer(self, mark: Mark, *, is_agreed: bool) -> None:
        """Grant or refuse the other's request."""
        if not (request := self.request()) or request.mark is mark:
            return
        self._request = None
        if not is_agreed:
            self._refused = request
        elif request.kind == "rematch":
            self._session.rematch()
        else:
            self._session.undo()
            if self._session.game.board.turn is not request.mark:
                self._session.undo()
        self._on_change()

    def _if_current(self, request: Request | None) -> Request | None:
        return request if request and request.revision == self._session.revision else None
