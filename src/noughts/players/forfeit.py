"""How a program loses a game without being beaten."""

from dataclasses import dataclass

from noughts.rules import Board, NoughtsError
from noughts.text import printable


@dataclass(frozen=True)
class Fault:
    """Who failed to move, in which position, and why."""

    name: str
    board: Board | None  # None if the game was forfeited unplayed
    cause: str
    where: str | None = None  # such as "bot.py, line 12"
    is_timeout: bool = False
    output: str = ""  # the last of what it printed during that move
    traceback: str = ""  # the calls in the bot's own files that led there, safe to print

    @property
    def is_bad_move(self) -> bool:
        """Whether it did answer, though not with a legal move."""
        return self.cause.startswith(("made an illegal move", "returned "))

    @property
    def place(self) -> str:
        """The position in words."""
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
