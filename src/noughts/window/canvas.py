"""Drawing tools that measure in a board's cells rather than in pixels."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from noughts.rules import Mark, Move
from noughts.window.geometry import BoardGeometry
from noughts.window.shapes import draw_mark, inset, round_pen

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_LARGE_CELL_PIXELS = 64  # a cell this wide has room for words


class Canvas:
    """A painter, and the geometry of the board that it paints."""

    def __init__(self, painter: QPainter, geometry: BoardGeometry) -> None:
        self.painter, self.geometry = painter, geometry
        self.cell_pixels = geometry.cell_pixels
        self.has_large_cells = self.cell_pixels >= _LARGE_CELL_PIXELS
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def tile(self, cell: Move) -> QRectF:
        """A cell's square, without the gap around it."""
        return inset(self.geometry.cell_rect(*cell), max(0.5, round(self.cell_pixels * 0.028)))

    def fill_rect(self, rect: QRectF, colour: QColor | str, radius: float) -> None:
        """Fill a rectangle with round corners."""
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawRoundedRect(rect, radius, radius)

    def outline_rect(
        self, rect: QRectF, colour: QColor | str, radius: float, width: float, style: Qt.PenStyle
    ) -> None:
        """Draw the edge of a rectangle with round corners."""
        self.painter.setPen(QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(rect, radius, radius)

    def fill_cells(self, cells: Iterable[Move], colour: QColor | str) -> None:
        """Colour some cells."""
        for cell in cells:
            self.fill_rect(self.tile(cell), colour, self.cell_pixels * 0.1)

    def outline_cell(
        self, cell: Move, colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> None:
        """Draw a line just inside the edge of a cell."""
        width, radius = 3 if self.has_large_cells else 2, self.cell_pixels * 0.1 - 1
        self.outline_rect(inset(self.tile(cell), width / 2), colour, radius, width, style)

    def mark(self, cell: Move, mark: Mark, colour: QColor, progress: float = 1) -> None:
        """Draw an X or an O in a cell. A `progress` below 1 draws only its start."""
        draw_mark(self.painter, self.geometry.cell_rect(*cell), mark, colour, progress)

    def text(
        self, rect: QRectF, text: str, colour: str, pixels: float, *, bold: bool = True
    ) -> None:
        """Write in the middle of a rectangle."""
        font = self.painter.font()
        font.setPixelSize(max(6, round(pixels)))
        font.setBold(bold)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(rect, _CENTRED, text)

    def strike_through(
        self,
        first: Move,
        last: Move,
        colour: QColor | str,
        thickness: float,
        progress: float = 1,
        *,
        mark_cells: int = 1,
    ) -> None:
        """Draw a line through a run of marks, each of which is `mark_cells` wide.

        `thickness` is a share of a mark's width. A `progress` below 1 draws only the line's start.
        """
        rect = self.geometry.cell_rect
        line = QLineF(rect(*first).center(), rect(*last).center())
        length_cells = max(abs(last.row - first.row), abs(last.col - first.col), 1)
        overhang = 0.36 * mark_cells / length_cells
        end = -overhang + (1 + 2 * overhang) * progress
        self.painter.setPen(round_pen(colour, max(2, self.cell_pixels * mark_cells * thickness)))
        self.painter.drawLine(line.pointAt(-overhang), line.pointAt(end))
