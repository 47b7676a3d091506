"""What ultimate adds to the picture: where to play, the closed boards, and where a move sends."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from noughts.rules import Board, Move, SmallBoard
from noughts.rules.ultimate import board_of
from noughts.window.canvas import Canvas
from noughts.window.shapes import draw_mark, inset
from noughts.window.theme import Theme, faded


def draw_trays(canvas: Canvas, theme: Theme, board: Board) -> None:
    """Lay each small board on a tray. Those to play in are bright, and rimmed."""
    for small in board.small_boards():
        row, col = small.corner
        cells = [Move(row + down, col + across) for down in range(3) for across in range(3)]
        tray, radius = _tray(canvas, small), canvas.side * 0.18
        if small.winner:
            canvas.patch(tray, theme.card, radius)
            canvas.patch(tray, faded(theme.of(small.winner), 0.1), radius)
        elif small.is_due:
            canvas.patch(tray, theme.edge, radius)
            canvas.fill(cells, theme.card)
            _rim(canvas, tray, theme.of(board.turn), Qt.PenStyle.SolidLine)
        else:
            canvas.patch(tray, theme.edge, radius)
            canvas.fill([] if small.is_closed else cells, theme.page)


def draw_results(
    canvas: Canvas, theme: Theme, board: Board, last: Move | None, drawn: float
) -> None:
    """Put a big mark on each won board, and a word on each drawn one."""
    winning = set(map(board_of, board.winning_cells()))
    for number, small in enumerate(board.small_boards()):
        tray = _tray(canvas, small)
        if small.winner:
            colour = faded(theme.of(small.winner), 0.45 if winning and number not in winning else 1)
            share = drawn if last and board_of(last) == number else 1
            draw_mark(canvas.painter, inset(tray, -canvas.side * 0.2), small.winner, colour, share)
        elif small.is_closed:
            canvas.text(tray, "Draw", theme.faint, canvas.side * 0.6)


def draw_destination(canvas: Canvas, theme: Theme, board: Board, move: Move) -> None:
    """Ring the boards where the opponent could answer a move, in dots of their colour."""
    colour = theme.of(board.turn.other)
    for now, then in zip(board.small_boards(), board.play(move).small_boards(), strict=True):
        if then.is_due:
            tray = inset(_tray(canvas, then), -canvas.side * 0.08 if now.is_due else 0)
            canvas.patch(tray, faded(colour, 0.12), canvas.side * 0.18)
            _rim(canvas, tray, colour, Qt.PenStyle.DotLine)


def _tray(canvas: Canvas, small: SmallBoard) -> QRectF:
    row, col = small.corner
    cells = canvas.frame.rect(row, col) | canvas.frame.rect(row + 2, col + 2)
    return inset(cells, -canvas.side * 0.05)


def _rim(canvas: Canvas, rect: QRectF, colour: QColor, style: Qt.PenStyle) -> None:
    width, radius = max(2, canvas.side * 0.055), canvas.side * 0.18
    canvas.painter.setPen(QPen(colour, width, style, Qt.PenCapStyle.RoundCap))
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    canvas.painter.drawRoundedRect(rect, radius, radius)
