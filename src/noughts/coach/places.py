"""Cells and lines in words. On 3×3 they have names that a child knows."""

import re

from noughts.engine.minimax import is_classic
from noughts.rules import Board, Move
from noughts.rules.grid import grid_for
from noughts.rules.ultimate import BOARD_NAMES

NAMES = [f"{name} corner" if n in (0, 2, 6, 8) else name for n, name in enumerate(BOARD_NAMES)]


def place(board: Board, move: Move) -> str:
    """A cell, with its coordinates.

    >>> place(Board(), Move(0, 2)), place(Board(15), Move(0, 2))
    ('the top right corner (0, 2)', '(0, 2)')
    """
    return f"the {NAMES[3 * move.row + move.col]} {move}" if is_classic(board) else str(move)


def at(board: Board, move: Move) -> str:
    """The same, after "in" or "at"."""
    return f"{'in' if is_classic(board) else 'at'} {place(board, move)}"


def line_name(board: Board, first: Move, last: Move) -> str:
    """The line with these ends.

    >>> line_name(Board(), Move(0, 0), Move(2, 0))
    'the left column'
    """
    if not is_classic(board):
        return f"the line from {first} to {last}"
    if first.row == last.row:
        return f"the {('top', 'middle', 'bottom')[first.row]} row"
    if first.col == last.col:
        return f"the {('left', 'middle', 'right')[first.col]} column"
    return f"the diagonal from the top {'left' if first.col == 0 else 'right'}"


def without_coordinates(words: str) -> str:
    """For a board that is pointed at, where a cell's name is enough.

    >>> without_coordinates("Try the centre (1, 1).")
    'Try the centre.'
    """
    return re.sub(rf"({'|'.join(NAMES)}) \(\d, \d\)", r"\1", words)


# The eight lines of 3×3, with their names.
LINES = {
    cells: line_name(Board(), cells[0], cells[-1])
    for cells in map(grid_for(3).moves_in, grid_for(3).lines)
}
