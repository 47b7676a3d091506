"""What the coach knows, as data. Code decides by facts, and never by the sentences made of them."""

from collections.abc import Iterable
from typing import NamedTuple

from noughts.rules import Mark, Move


class Stroke(NamedTuple):
    """A line to draw across the board: one that `mark` has made, or threatens to make."""

    mark: Mark
    first: Move
    last: Move


class Fact(NamedTuple):
    """One thing that is true of a position or a move.

    `kind` is a key of `wording.SENTENCES`, which shows the fields that each kind needs. `lit` and
    `strokes` are the fact's picture.
    """

    kind: str
    side: Mark | None = None
    cell: Move | None = None
    block: Move | None = None  # a forced reply, which comes before `cell` is played
    line: tuple[Move, Move] | None = None  # its two ends
    shape: str | None = None  # a key of `wording.SHAPES`
    number: int | None = None
    percents: tuple[int, ...] | None = None  # a side's expected score, or the two around a move
    lit: tuple[Move, ...] = ()  # cells to light up
    strokes: tuple[Stroke, ...] = ()


def strokes_for(mark: Mark, lines: Iterable[tuple[Move, Move]]) -> tuple[Stroke, ...]:
    """A stroke in one side's colour for each line, given by its two ends."""
    return tuple(Stroke(mark, first, last) for first, last in lines)


def move_first(facts: Iterable[Fact]) -> list[Fact]:
    """A reason, ordered to follow the naming of its move: that the game is lost comes last."""
    return sorted(facts, key=lambda fact: fact.kind == "lost")


def winners_moves(plies: int) -> int:
    """The N of "wins in N": of the moves to the end of a won game, those that the winner makes."""
    return (plies + 1) // 2
