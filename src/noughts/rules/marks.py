"""The two marks, and a move."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    """X or O. A mark is a string, so `"X"` serves wherever `Mark.X` does.

    >>> Mark.X.other == "O"
    True
    """

    X = "X"
    O = "O"

    @property
    def other(self) -> Mark:
        """The opponent's mark."""
        return _OPPONENT[self]


_OPPONENT = {Mark.X: Mark.O, Mark.O: Mark.X}


class Move(NamedTuple):
    """A cell, counted from 0 at the top left. A plain pair serves wherever a `Move` does.

    >>> print(Move(1, 2))
    (1, 2)
    """

    row: int
    col: int

    def __str__(self) -> str:
        return f"({self.row}, {self.col})"
