"""Gomoku's names for what a move makes, where five in a row win.

A *four* wins next move, and an *open four* does so at either end. An *open three* can become an
open four. Two of these at once are a *double four*, a *four-three* or a *double three*.
"""

from typing import NamedTuple

from noughts.rules import Board, Mark, Move
from noughts.rules.grid import DIRECTIONS

REACH_CELLS = 5  # how far from a move a pattern can extend
_PATTERNS = {  # the strongest first; # is a mark and . an empty cell
    "open four": (".####.",),
    "four": ("####.", "###.#", "##.##", "#.###", ".####"),
    "open three": ("..###.", ".###..", ".#.##.", ".##.#."),
}
DECISIVE_SHAPES = ("open-four", "double-four", "four-three", "double-three")  # one block fails


class Shape(NamedTuple):
    """A key of `wording.SHAPES`, and the ends of the lines that make the shape."""

    kind: str
    lines: list[tuple[Move, Move]]


def shape_of(board: Board, move: Move, mark: Mark) -> Shape | None:
    """What this mark would make in this empty cell.

    >>> shape_of(Board.parse("h8a1i8a3"), Move(7, 9), Mark.X).kind
    'open-three'
    """
    if board.k != 5:
        return None
    found: dict[str, list[tuple[Move, Move]]] = {name: [] for name in _PATTERNS}
    for down, across in DIRECTIONS:
        steps = range(-REACH_CELLS, REACH_CELLS + 1)
        cells = [Move(move.row + down * step, move.col + across * step) for step in steps]
        text = "".join("#" if cell == move else _sign(board, cell, mark) for cell in cells)
        if match := _strongest(text):
            name, start, end = match
            found[name].append((cells[start], cells[end]))
    opens, fours, threes = found.values()
    if opens:
        return Shape("open-four", opens)
    if len(fours) > 1:
        return Shape("double-four", fours)
    if fours:
        return Shape("four-three" if threes else "four", fours + threes)
    if threes:
        return Shape("double-three" if len(threes) > 1 else "open-three", threes)
    return None


def _sign(board: Board, cell: Move, mark: Mark) -> str:
    """A cell as the patterns write it. | is the opponent's mark, or the edge of the board."""
    if not (0 <= cell.row < board.height and 0 <= cell.col < board.width):
        return "|"
    return {None: ".", mark: "#"}.get(board[cell], "|")


def _strongest(text: str) -> tuple[str, int, int] | None:
    """The strongest pattern that includes the middle of the text, and where it lies."""
    for name, patterns in _PATTERNS.items():
        for pattern in patterns:
            start = text.find(pattern, REACH_CELLS + 1 - len(pattern), REACH_CELLS + len(pattern))
            if start >= 0:
                return name, start, start + len(pattern) - 1
    return None
