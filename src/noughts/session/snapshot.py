"""A session or a practice at one moment, as a value. The presenter makes its view from this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from noughts import coach
from noughts.rules import Board, Mark, Move
from noughts.session.adviser import Advice
from noughts.session.open_game import Forfeit
from noughts.session.reviewer import ReviewState
from noughts.session.seating import Seat

# Waiting for a person; a computer's move is on its way; a computer waits to be told to go on; over.
Phase = Literal["asking", "thinking", "paused", "decided"]


class PracticeProgress(NamedTuple):
    """How far a practice has come."""

    number: int  # of the present puzzle, from 1; 0 until the first is posed
    total: int
    completed: int
    solved: int  # at the first try
    task: coach.Fact | None  # what is asked, while an answer is awaited
    is_done: bool
    is_stand_in: bool = False  # the puzzles are on 3×3, as the game's board has none


class Snapshot(NamedTuple):
    """`revision` goes up whenever the game or a seat changes."""

    revision: int
    phase: Phase
    board: Board
    start: Board
    moves: tuple[Move, ...]  # from `start` to `board`
    seats: Mapping[Mark, Seat]
    advice: Advice
    later: tuple[Move, ...] = ()  # undone, or stepped back over
    draws: int = 0
    seconds: float | None = None  # for `hard` to think
    guests: tuple[str, ...] = ()  # the latest named people and programs to have had a seat
    can_undo: bool = False
    is_finished: bool = False  # the game has had its result, though `board` may be earlier
    is_retry: bool = False  # it branches from another game, and is not scored
    can_go_back: bool = False  # from a retry or an earlier position, to the game's last one
    final_forfeit: Forfeit | None = None  # how the game ended, if not on the board
    trouble: str = ""  # why the computer has paused, if the machine has failed it
    warning: str = ""  # that the game is not being saved
    review: ReviewState = ReviewState()
    practice: PracticeProgress | None = None

    @property
    def last(self) -> Move | None:
        """The move that led to `board`."""
        return self.moves[-1] if self.moves else None

    @property
    def legal_moves(self) -> Sequence[Move]:
        """The cells that a person may choose now."""
        return self.board.legal_moves() if self.phase in ("asking", "paused") else ()

    @property
    def forfeit(self) -> Forfeit | None:
        """The forfeit, while the position in which it happened is shown."""
        return self.final_forfeit if self.phase == "decided" else None

    @property
    def specs(self) -> dict[Mark, str]:
        """Each mark's PLAYER."""
        return {mark: seat.spec for mark, seat in self.seats.items()}

    @property
    def people(self) -> list[Mark]:
        """The sides that people play."""
        return [mark for mark in Mark if self.seats[mark].is_person]

    @property
    def winner(self) -> Mark | None:
        """Who has won, on the board or by a forfeit."""
        return self.forfeit.mark.other if self.forfeit else self.board.winner()

    @property
    def marked(self) -> list[coach.Mistake]:
        """The review's findings that lie on the moves of this game."""
        return self.review.findings_in(self.moves + self.later)
