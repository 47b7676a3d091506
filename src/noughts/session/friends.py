"""Two people at a distance: whose seat is whose, and what needs both of them to agree."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from noughts.players.specs import HUMAN_PREFIX, check_spec
from noughts.rules import Board, Mark
from noughts.session.session import Session


class Request(NamedTuple):
    """Something that one player has asked the other for. It lapses with a move or a result."""

    kind: Literal["undo", "rematch"]
    mark: Mark  # the asker's
    game_id: str
    moves: int  # how many had been played
    board: Board | None = None  # for a rematch on another board
    is_refused: bool = False


class FriendsState(NamedTuple):
    """All that is stored of `Friends`."""

    keys: tuple[str | None, ...]
    request: Request | None = None


class Friends:
    """`keys` say who holds each seat, by its number. Anyone else only watches."""

    def __init__(
        self, session: Session, state: FriendsState, on_change: Callable[[], None]
    ) -> None:
        self.keys = list(state.keys)
        self._request = state.request
        self._session, self._on_change = session, on_change

    def state(self) -> FriendsState:
        """The seats' holders and their requests, to be stored."""
        return FriendsState(tuple(self.keys), self._request)

    @property
    def is_waiting(self) -> bool:
        """Whether a seat is still free."""
        return None in self.keys

    def key_of(self, mark: Mark) -> str | None:
        """The key of whoever plays a mark at present, or None if that seat is free."""
        return self.keys[self._session.seats[mark].number]

    def mark_of(self, key: str) -> Mark | None:
        """The mark that the holder of a key plays at present, or None if they only watch."""
        for mark, seat in self._session.seats.items():
            if self.keys[seat.number] == key:
                return mark
        return None

    def request(self) -> Request | None:
        """The request that is waiting for an answer, if there is one."""
        request = self._request
        return request if request and not request.is_refused and self._is_current(request) else None

    def refused(self) -> Request | None:
        """The request that has just been refused: with a no, or by making a move instead."""
        request, game = self._request, self._session.game
        if not request or request.game_id != self._session.game_id:
            return None
        has_moved_on = len(game.moves) == request.moves + 1 and game.board.turn is request.mark
        is_refused = self._is_current(request) if request.is_refused else has_moved_on
        return request if is_refused else None

    def moves_to_undo(self, mark: Mark) -> int:
        """How many moves lead back to a player's last turn; 0 if there is none, or a result."""
        game = self._session.game
        count = 2 if game.board.turn is mark else 1
        return count if count <= len(game.moves) and not self._session.is_finished else 0

    def can_start_again(self) -> bool:
        """Whether a rematch or another board may be asked for, as no game would be cut short."""
        return self.is_waiting or self._session.is_finished or not self._session.game.moves

    def join(self, key: str, name: str) -> None:
        """Take the free seat."""
        if self.is_waiting and key not in self.keys:
            check_spec(HUMAN_PREFIX + name)  # a name that is refused must not cost the seat
            self.keys[self.keys.index(None)] = key
            self.rename(key, name)
            self._on_change()

    def rename(self, key: str, name: str) -> None:
        """Give a seat's holder a name, or another one."""
        if mark := self.mark_of(key):
            self._session.rename(mark, check_spec(HUMAN_PREFIX + name))

    def ask(self, kind: Literal["undo", "rematch"], mark: Mark, board: Board | None = None) -> None:
        """Ask for something. If the other has asked for the same rematch, that is agreed."""
        if not (self.moves_to_undo(mark) if kind == "undo" else self.can_start_again()):
            return
        session, theirs = self._session, self.request()
        if theirs and kind == theirs.kind == "rematch" and board == theirs.board:
            self.answer(mark, is_agreed=True)
            return
        self._request = Request(kind, mark, session.game_id, len(session.game.moves), board)
        if self.is_waiting:  # there is nobody to object
            self.answer(mark.other, is_agreed=True)
        self._on_change()

    def answer(self, mark: Mark, *, is_agreed: bool) -> None:
        """Grant or refuse the other's request."""
        if not (request := self.request()) or request.mark is mark:
            return
        self._request = None
        if not is_agreed:
            self._request = request._replace(is_refused=True)
        elif request.kind == "undo":
            for _ in range(self.moves_to_undo(request.mark)):
                self._session.undo()
        elif self._session.is_finished:
            self._session.rematch(request.board)
        else:
            self._session.new_game(request.board)
        self._on_change()

    def _is_current(self, request: Request) -> bool:
        session = self._session
        is_same_place = (request.game_id, request.moves) == (
            session.game_id,
            len(session.game.moves),
        )
        return is_same_place and not (request.kind == "undo" and session.is_finished)
