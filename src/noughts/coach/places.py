"""Cells and lines in words. On 3×3 they have names that a child knows."""

from noughts.engine.minimax import is_classic
from noughts.rules import Board, Move
from noughts.rules.grid import grid_for

_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "middle", "right")


def short_cell_name(board: Board, cell: Move) -> str:
    """A cell as a list or a label names it.

    >>> short_cell_name(Board(), Move(0, 2)), short_cell_name(Board(15), Move(0, 2))
    ('top right', '(0, 2)')
    """
    if not is_classic(board):
        return str(cell)
    return "centre" if cell == (1, 1) else f"{_ROWS[cell.row]} {_COLUMNS[cell.col]}"


def cell_name(board: Board, cell: Move, *, coordinates: bool = True) -> str:
    """A cell as a sentence names it. One that has no name always gets its coordinates.

    >>> cell_name(Board(), Move(0, 2)), cell_name(Board(), Move(1, 1), coordinates=False)
    ('the top right corner (0, 2)', 'the centre')
    """
    if not is_classic(board):
        return str(cell)
    is_corner = cell.row != 1 and cell.col != 1
    name = f"the {short_cell_name(board, cell)}{' corner' if is_corner else ''}"
    return f"{name} {cell}" if coordinates else name


def at_cell(board: Board, cell: Move, *, coordinates: bool = True) -> str:
    """A cell's name after its preposition: "in the centre", or "at (7, 7)"."""
    preposition = "in" if is_classic(board) else "at"
    return f"{preposition} {cell_name(board, cell, coordinates=coordinates)}"


def line_name(board: Board, first: Move, last: Move) -> str:
    """The line with these ends.

    >>> line_name(Board(), Move(0, 0), Move(2, 0))
    'the left column'
    """
    if not is_classic(board):
        return f"the line from {first} to {last}"
    if first.row == last.row:
        return f"the {_ROWS[first.row]} row"
    if first.col == last.col:
        return f"the {_COLUMNS[first.col]} column"
    return f"the diagonal from the top {_COLUMNS[first.col]}"


# The cells of each of the eight lines of 3×3, with its name.
LINES = {
    cells: line_name(Board(), cells[0], cells[-1])
    for cells in map(grid_for(3).moves_in, grid_for(3).lines)
}
