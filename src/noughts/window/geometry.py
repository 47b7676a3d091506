"""Where each cell of a board is, in pixels."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QRegion

from noughts.presenter.view import BoardView
from noughts.rules import Move

MARGIN_PIXELS = 22  # for the row and column numbers
GAP_CELLS = 0.42  # between two small boards
SMALL_BOARD_CELLS = 3  # along each side of a small board


class BoardGeometry:
    """Lays out square cells, as large as fit, in the middle of a widget of some size."""

    def __init__(self, board: BoardView, size: QSize) -> None:
        width, height = len(board.rows[0]), len(board.rows)
        gap = GAP_CELLS if board.small_boards else 0
        across = (size.width() - 2 * MARGIN_PIXELS) / (width + 2 * gap)
        down = (size.height() - MARGIN_PIXELS - 2) / (height + 3 * gap)  # one more, for outlines
        self.cell_pixels = side = max(1, int(min(across, down)))

        def starts(count: int, room: int) -> list[int]:
            offsets = [n * side + n // SMALL_BOARD_CELLS * int(gap * side) for n in range(count)]
            return [(room - offsets[-1] - side) // 2 + offset for offset in offsets]

        self._lefts = starts(width, size.width())
        self._tops = starts(height, size.height() + MARGIN_PIXELS - 2)

    def cell_rect(self, row: int, col: int) -> QRectF:
        """Where a cell is."""
        return QRectF(self._lefts[col], self._tops[row], self.cell_pixels, self.cell_pixels)

    def board_rect(self) -> QRectF:
        """Where the whole board is."""
        return self.cell_rect(0, 0) | self.cell_rect(-1, -1)

    def cells_in(self, area: QRegion) -> list[Move]:
        """The cells that an area touches, or may touch once it is rounded to a screen's pixels."""
        side = self.cell_pixels + 2
        return [
            Move(row, col)
            for row, top in enumerate(self._tops)
            for col, left in enumerate(self._lefts)
            if area.intersects(QRect(left - 1, top - 1, side, side))
        ]

    def cell_at(self, point: QPointF) -> Move | None:
        """The cell under a point, if there is one."""
        side = self.cell_pixels
        rows = [row for row, top in enumerate(self._tops) if top <= point.y() < top + side]
        cols = [col for col, left in enumerate(self._lefts) if left <= point.x() < left + side]
        return Move(rows[0], cols[0]) if rows and cols else None
