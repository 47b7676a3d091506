"""Where each cell of a board is."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize

from noughts.rules import Board, Move

MARGIN = 22  # pixels, for the row and column numbers
GUTTER = 0.42  # of a cell, between ultimate's small boards


class Frame:
    """Square cells, as large as fit, in the middle of the widget."""

    def __init__(self, board: Board, size: QSize) -> None:
        gutter = GUTTER if board.small_boards() else 0
        across = (size.width() - 2 * MARGIN) / (board.width + 2 * gutter)
        down = (size.height() - MARGIN - 2) / (board.height + 3 * gutter)  # and room for a rim
        self.side = side = max(1, int(min(across, down)))

        def starts(count: int, room: int) -> list[int]:
            offsets = [n * side + n // 3 * int(gutter * side) for n in range(count)]
            return [(room - offsets[-1] - side) // 2 + offset for offset in offsets]

        self._lefts = starts(board.width, size.width())
        self._tops = starts(board.height, size.height() + MARGIN - 2)

    def rect(self, row: int, col: int) -> QRectF:
        """Where a cell is."""
        return QRectF(self._lefts[col], self._tops[row], self.side, self.side)

    def whole(self) -> QRectF:
        """Where the board is."""
        return self.rect(0, 0) | self.rect(-1, -1)

    def cells_in(self, area: QRect) -> list[Move]:
        """The cells that an area touches, or may once it is rounded to a screen's pixels."""
        return self._touched(QRectF(area.topLeft(), area.bottomRight()).adjusted(-1, -1, 1, 1))

    def cell_at(self, point: QPointF) -> Move | None:
        """The cell under a point."""
        return next(iter(self._touched(QRectF(point, point))), None)

    def _touched(self, area: QRectF) -> list[Move]:
        rows = [n for n, y in enumerate(self._tops) if area.top() - self.side < y <= area.bottom()]
        cols = [n for n, x in enumerate(self._lefts) if area.left() - self.side < x <= area.right()]
        return [Move(row, col) for row in rows for col in cols]
