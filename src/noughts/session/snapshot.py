"""All that a front end needs in order to draw a session. None of it ever changes."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from noughts.coach import Badge, Mistake, MoveReport, Review, Sketch
from noughts.engine.minimax import is_classic
from noughts.players.specs import NAMED, is_person, short_name
from noughts.rules import Board, Mark, Move

# Waiting for a person; a computer's move is on its way; a computer waits to be told to go on; over.
Phase = Literal["asking", "thinking", "paused", "decided"]

# The steps from `medium` up to the whole of `hard`, in seconds a move.
THINKING_TIMES = {
    0.0: "Plays at once",
    0.01: "Thinks 0.01 s",
    0.1: "Thinks 0.1 s",
    1.0: "Thinks 1 s",
}


class Seat(NamedTuple):
    """One of the two players, whichever mark they have at present."""

    spec: str  # a PLAYER, as after --x
    number: int  # 0 for whoever was X first, and 1 for the other
    wins: int = 0

    @property
    def is_person(self) -> bool:
        """Whether a person sits here."""
        return is_person(self.spec)

    @property
    def given_name(self) -> str:
        """A person's own name, safe to show, if they have one."""
        return short_name(self.spec) if self.spec.startswith(NAMED) else ""


class Scoresheet(NamedTuple):
    """The seats of X and O with their wins, the draws, and who has given up the present game."""

    seats: tuple[Seat, ...]
    draws: int
    conceded: Mark | None
    seconds: float | None = None  # for `hard` to think, if that has been chosen


class Advice(NamedTuple):
    """What the coach has to say about the position that is shown."""

    words: str
    hint: Move | None  # the cell to point out
    sketch: Sketch  # the picture that goes with the words
    outcomes: Mapping[Move, MoveReport | None]  # for each empty cell; None is not yet known
    badges: Mapping[Move, Badge]  # the outcomes that are worth showing on the board
    review: Review | None = None  # of the game, once it has been asked for
    moment: Mistake | None = None  # the one whose position is shown: any move now is a new try
    marked: tuple[Mistake, ...] = ()  # those that lie on the moves that are listed


class Snapshot(NamedTuple):
    """A session at one moment. `revision` goes up whenever the game or a seat changes."""

    revision: int
    phase: Phase
    board: Board
    start: Board
    moves: tuple[Move, ...]  # from `start` to `board`
    later: tuple[Move, ...]  # undone, or stepped back over
    seats: Mapping[Mark, Seat]
    draws: int
    can_undo: bool
    is_finished: bool  # the game has had its result, though an earlier position may be shown
    conceded: Mark | None  # who has resigned or forfeited
    fault: str  # why, if it was a forfeit
    trouble: str  # why the computer has paused, if the machine has failed it
    warning: str  # that the game is not being saved
    advice: Advice
    seconds: float | None = None  # for `hard` to think
    task: str = ""  # in practice, what is asked; it stands in for the status

    @property
    def last(self) -> Move | None:
        """The move that led to `board`."""
        return self.moves[-1] if self.moves else None

    @property
    def legal_moves(self) -> Sequence[Move]:
        """The cells that a person may choose now."""
        return self.board.legal_moves() if self.phase == "asking" else ()

    @property
    def people(self) -> list[Mark]:
        """The sides that people play."""
        return [mark for mark in Mark if self.seats[mark].is_person]

    @property
    def is_timed(self) -> bool:
        """Whether `seconds` makes a difference. On 3×3, `hard` is perfect in no time."""
        has_hard = any(seat.spec == "hard" for seat in self.seats.values())
        return has_hard and not is_classic(self.board)

    @property
    def winner(self) -> Mark | None:
        """Who has won, on the board or by a forfeit."""
        return self.conceded.other if self.conceded else self.board.winner()

    @property
    def status(self) -> str:
        """How the game stands, in a few words."""
        turn = self.board.turn
        if self.task:
            return self.task
        if self.advice.moment:
            return f"Find a better move for {turn}"
        if self.fault:
            return f"{turn} forfeits"
        if self.conceded:
            return f"{self.title(self.conceded)} resigns. {self.title(self.conceded.other)} wins!"
        if self.phase == "decided":
            return f"{self.title(self.winner)} wins!" if self.winner else "It's a draw"
        if self.phase == "thinking":
            return f"{turn} is thinking…"
        mover = self.title(turn)
        return f"Your turn, {mover}" if self.people == [turn] else f"{mover} to move"

    @property
    def legend(self) -> str:
        """What the badges mean, for a board that can be pointed at."""
        turn, kinds = self.board.turn, {badge.kind for badge in self.advice.badges.values()}
        if not any(self.advice.outcomes.values()):
            return "Thinking…" if self.advice.outcomes else ""
        if "saves" in kinds:
            meaning = f"{turn} must play a marked cell: every other move loses."
        elif "ranked" in kinds:
            meaning = f"My best guesses for {turn}, with 1 the best."
        else:
            meaning = f"Outcomes for {turn}, with best play."
        return f"{meaning} Point at a cell to see why."

    def title(self, mark: Mark) -> str:
        """A side in a sentence: a person's name, or else the mark."""
        return self.seats[mark].given_name or mark

    def name(self, mark: Mark) -> str:
        """Whose score a mark adds to. It stays the same when sides are swapped."""
        seat = self.seats[mark]
        if seat.given_name or not seat.is_person:
            return short_name(seat.spec)
        return "you" if len(self.people) == 1 else f"Player {('One', 'Two')[seat.number]}"
