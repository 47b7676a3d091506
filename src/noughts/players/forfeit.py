"""How a program loses a game without being beaten."""

from dataclasses import dataclass
from typing import Self

from noughts.players.failures import Failure, FailureKind, describe
from noughts.rules import Board, NoughtsError
from noughts.text import printable

_UNSPECIFIED = Failure(FailureKind.PROCESS_FAILED)


@dataclass(frozen=True)
class Fault:
    """Who failed to move, in which position, and why.

    `failure` is the reason as data, for code to decide by. `cause` is that reason in words, and is
    only ever shown. `from_failure` makes the one from the other.
    """

    name: str
    board: Board | None  # None if the game was forfeited unplayed
    cause: str
    failure: Failure = _UNSPECIFIED
    output: str = ""  # the last of what it printed during that move

    @classmethod
    def from_failure(
        cls, name: str, board: Board | None, failure: Failure, output: str = ""
    ) -> Self:
        """The fault of the program `name`, which failed when it was to move on `board`."""
        return cls(name, board, describe(failure), failure, output)

    @property
    def where(self) -> str | None:
        """The place in the bot's code, such as "bot.py, line 12", if it is known."""
        return self.failure.where

    @property
    def traceback(self) -> str:
        """The calls in the bot's own files that led to the failure, safe to print."""
        return self.failure.traceback

    @property
    def is_timeout(self) -> bool:
        """Whether the program ran out of time."""
        return self.failure.is_timeout

    @property
    def is_bad_move(self) -> bool:
        """Whether the program did answer, though not with a legal move."""
        return self.failure.is_bad_move

    @property
    def place(self) -> str:
        """The position in words, such as "on the empty board"."""
        is_empty = self.board and self.board == self.board.emptied()
        return "on the empty board" if is_empty else f"in {self.board}"

    @property
    def summary(self) -> str:
        """The cause and the place in the bot's code, safe to print."""
        return printable(self.cause, 300) + (f" ({printable(self.where)})" if self.where else "")

    def __str__(self) -> str:
        place = f", as {self.board.turn} {self.place}," if self.board else ""
        return f"{printable(self.name)}{place} {self.summary}."


class ForfeitError(NoughtsError):
    """A bot or an outside engine failed to give a legal move."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault
