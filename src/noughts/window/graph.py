"""A review's graph of who was ahead. A click on it chooses a move."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from noughts.presenter.view import GameView, GraphView
from noughts.window.theme import system_theme, with_opacity

HEIGHT_PIXELS, TITLE_PIXELS, MARGIN_PIXELS = 112, 22, 8
SNAP_PIXELS = 8  # a click so near to a marked move chooses that one


class Graph(QWidget):
    """X's lead is above the middle, and O's below. It is hidden while there is no graph."""

    move_chosen = Signal(int)  # its number

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(HEIGHT_PIXELS)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._graph, self._current_move = GraphView("", "", (), (), ()), 0

    def show_view(self, game: GameView) -> None:
        """Bring the graph up to date."""
        self.setVisible(bool(game.graph))
        if game.graph:
            self._graph, self._current_move = game.graph, game.current_move
            self.setAccessibleName(game.graph.label)
            self.update()

    def point(self, number: int) -> QPointF:
        """Where the position after so many moves is drawn."""
        area, estimates = self._area(), self._graph.estimates
        x = area.left() + area.width() * number / (len(estimates) - 1)
        return QPointF(x, area.bottom() - area.height() * estimates[number])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        def distance(number: int) -> float:
            bonus = SNAP_PIXELS if number in self._graph.marked else 0
            return abs(self.point(number).x() - event.position().x()) - bonus

        self.move_chosen.emit(min(range(len(self._graph.estimates)), key=distance))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area, graph = system_theme(), self._area(), self._graph
        points = [self.point(number) for number in range(len(graph.estimates))]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.card))
            painter.drawRoundedRect(self.rect(), 10, 10)
            self._fill_leads(painter, points)
            for before, after, is_proven in zip(points, points[1:], graph.proven, strict=False):
                style = Qt.PenStyle.SolidLine if is_proven else Qt.PenStyle.DotLine
                painter.setPen(QPen(QColor(theme.text), 2.5 if is_proven else 1, style))
                painter.drawLine(before, after)
            if self._current_move < len(points):
                x = points[self._current_move].x()
                painter.setPen(QPen(QColor(theme.accent), 2))
                painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
            painter.setPen(QPen(QColor(theme.card), 1.5))
            painter.setBrush(QColor(theme.loss))
            for number in graph.marked:
                painter.drawEllipse(points[number], 4.5, 4.5)
            painter.setPen(QColor(theme.text))
            title = QRectF(0, 2, self.width(), TITLE_PIXELS)
            painter.drawText(title, Qt.AlignmentFlag.AlignCenter, graph.title)

    def _fill_leads(self, painter: QPainter, points: list[QPointF]) -> None:
        """Colour what lies between the line and the middle, and name each side's half."""
        theme, area = system_theme(), self._area()
        middle = area.center().y()
        shape = QPolygonF([QPointF(area.left(), middle), *points, QPointF(area.right(), middle)])
        for name, colour, top in ("X", theme.x, area.top()), ("O", theme.o, middle):
            half = QRectF(area.left(), top, area.width(), area.height() / 2)
            painter.save()
            painter.setClipRect(half)
            painter.fillRect(half, with_opacity(colour, 0.08))
            painter.setBrush(with_opacity(colour, 0.45))
            painter.drawPolygon(shape)
            painter.setPen(QColor(colour))
            painter.drawText(half.translated(3, 0), Qt.AlignmentFlag.AlignVCenter, name)
            painter.restore()

    def _area(self) -> QRectF:
        margin = MARGIN_PIXELS
        return QRectF(self.rect()).adjusted(margin, TITLE_PIXELS + 2, -margin, -margin)
