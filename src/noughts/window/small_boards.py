"""Drawing the small boards that a board may be made of."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from noughts.presenter.view import BoardView, SmallBoardView
from noughts.window.canvas import Canvas
from noughts.window.shapes import draw_mark, inset
from noughts.window.theme import Theme, with_opacity

_RADIUS_CELLS = 0.18  # of a small board's corners


def draw_backgrounds(canvas: Canvas, theme: Theme, board: BoardView) -> None:
    """Draw each small board's empty cells. The boards to play in are bright, and outlined."""
    radius = canvas.cell_pixels * _RADIUS_CELLS
    for small in board.small_boards:
        rect = _rect(canvas, small)
        canvas.fill_rect(rect, theme.card if small.winner else theme.border, radius)
        if small.winner:
            canvas.fill_rect(rect, with_opacity(theme.mark_colour(small.winner), 0.1), radius)
        elif small.is_due:
            canvas.fill_cells(small.cells, theme.card)
            _outline(canvas, rect, theme.mark_colour(board.turn), Qt.PenStyle.SolidLine)
        elif not small.is_closed:
            canvas.fill_cells(small.cells, theme.background)


def draw_results(canvas: Canvas, theme: Theme, board: BoardView, progress: float) -> None:
    """Put a big mark on each won board, and a label on each drawn one.

    `progress`, from 0 to 1, is how far the last move's animation has come.
    """
    for small in board.small_boards:
        rect = _rect(canvas, small)
        if small.winner:
            is_dimmed = board.winning and set(board.winning).isdisjoint(small.cells)
            colour = with_opacity(theme.mark_colour(small.winner), 0.45 if is_dimmed else 1)
            square = inset(rect, -canvas.cell_pixels * 0.2)
            share = progress if board.last in small.cells else 1
            draw_mark(canvas.painter, square, small.winner, colour, share)
        elif small.label:
            canvas.text(rect, small.label, theme.muted, canvas.cell_pixels * 0.6)


def draw_next_boards(
    canvas: Canvas, theme: Theme, board: BoardView, numbers: Sequence[int]
) -> None:
    """Outline the small boards where the opponent could answer, in dots of their colour."""
    colour = theme.mark_colour(board.turn.other)
    for number in numbers:
        small = board.small_boards[number]
        rect = inset(_rect(canvas, small), -canvas.cell_pixels * 0.08 if small.is_due else 0)
        canvas.fill_rect(rect, with_opacity(colour, 0.12), canvas.cell_pixels * _RADIUS_CELLS)
        _outline(canvas, rect, colour, Qt.PenStyle.DotLine)


def _rect(canvas: Canvas, small: SmallBoardView) -> QRectF:
    cells = canvas.geometry.cell_rect(*small.cells[0]) | canvas.geometry.cell_rect(*small.cells[-1])
    return inset(cells, -canvas.cell_pixels * 0.05)


def _outline(canvas: Canvas, rect: QRectF, colour: QColor, style: Qt.PenStyle) -> None:
    side = canvas.cell_pixels
    canvas.outline_rect(rect, colour, side * _RADIUS_CELLS, max(2, side * 0.055), style)
