"""The nine small boards of ultimate in text: their frames, and the big mark of one that is won."""

from collections.abc import Callable

from noughts.rules import Board, Mark, Move, SmallBoard
from noughts.terminal.console import can_draw, paint

# The top, the side and the bottom: of any board, and of one that stands out.
_BOXES = ("┌─────────┐", "│", "└─────────┘"), ("╔═════════╗", "║", "╚═════════╝")
_ASCII_BOXES = ("+ - - - - +", "|", "+ - - - - +"), ("+=========+", "|", "+=========+")
_MARKS = {
    Mark.X: (" ▀█▄ ▄█▀ ", "   ███   ", " ▄█▀ ▀█▄ "),
    Mark.O: (" ▄█▀▀▀█▄ ", " ██   ██ ", " ▀█▄▄▄█▀ "),
}
_ASCII_MARKS = {
    Mark.X: (" ##   ## ", "   ###   ", " ##   ## "),
    Mark.O: ("  #####  ", " ##   ## ", "  #####  "),
}


def big_mark_piece(mark: Mark, place: int) -> str:
    """The part of a big mark that covers one cell of a small board, numbered from 0 to 8."""
    row, col = divmod(place, 3)
    return (_MARKS if can_draw() else _ASCII_MARKS)[mark][row][3 * col : 3 * col + 3]


def draw_small_boards(board: Board, cell: Callable[[Move], str]) -> str:
    """A frame for each. Those to play in stand out, and at the end those that won the game.

    It ends with the position's `@N`, so that a pasted copy sends the mover to the same board.
    """
    winning = set(board.winning_cells())
    boxes = [
        _box(small, cell, stands_out=small.is_due or bool(winning & set(small.cells)))
        for small in board.small_boards()
    ]
    lines = ["    0  1  2     3  4  5     6  7  8"]
    for first in (0, 3, 6):
        labels = " ", first, first + 1, first + 2, " "
        for label, *parts in zip(labels, *boxes[first : first + 3], strict=True):
            lines.append(f"{label} {' '.join(parts)}")
    _, at, target = str(board).partition("@")
    return "\n".join(lines) + (paint(f" @{target}", dim=True) if at else "")


def _box(small: SmallBoard, cell: Callable[[Move], str], *, stands_out: bool) -> list[str]:
    top, side, bottom = (
        paint(part, "yellow") if stands_out else paint(part, dim=True)
        for part in (_BOXES if can_draw() else _ASCII_BOXES)[stands_out]
    )
    cells = list(map(cell, small.cells))
    return [top, *(side + "".join(cells[at : at + 3]) + side for at in (0, 3, 6)), bottom]
