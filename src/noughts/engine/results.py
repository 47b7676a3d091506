"""What the searches find, in any variant."""

from dataclasses import dataclass
from typing import Literal

from noughts.rules import Mark, Move

WIN, DRAW, LOSS = 1, 0, -1  # a position's *value* to the side to move
Result = Mark | Literal["draw", "unknown"]


@dataclass(frozen=True)
class Solution:
    """Who wins with best play, and a move that gets that result.

    `move` is None if the result is "unknown" or the game is over. If a side is proven to win,
    `line` is one way in which it does: both sides' moves, from `move` to the end of the game.
    """

    result: Result
    move: Move | None
    line: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """What is proven of a move. If a side wins, `line` begins with the move and shows how.

    A *ply* is one move by one side. `plies` is the length of the win with best play, counting
    this move, or None if nobody wins or the exact length is not known.
    """

    move: Move
    result: Result
    plies: int | None
    line: tuple[Move, ...] = ()


def result_for(mover: Mark, value: int | None) -> Result:
    """Turn a value to the mover, or None for an unproven one, into a result."""
    if value is None:
        return "unknown"
    if value == DRAW:
        return "draw"
    return mover if value == WIN else mover.other


def sort_key(value: int | None, length: int) -> tuple[int, int]:
    """Larger for a better move: quick wins, slow wins, draws or unproven, slow and quick losses.

    >>> sort_key(WIN, 3) > sort_key(WIN, 5) > sort_key(None, 0) > sort_key(LOSS, 4)
    True
    """
    value = DRAW if value is None else value
    return value, -value * length
