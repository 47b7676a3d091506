"""Drawing an X and an O at any size: on the board, and as icons."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap

from noughts.rules import Mark
from noughts.window.theme import DARK, system_theme


def round_pen(colour: QColor | str, width: float) -> QPen:
    """A pen with round ends."""
    return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap)


def inset(rect: QRectF, margin: float) -> QRectF:
    """A rectangle, smaller by a margin on every side."""
    return rect.adjusted(margin, margin, -margin, -margin)


def draw_mark(
    painter: QPainter, cell: QRectF, mark: Mark, colour: QColor, progress: float = 1.0
) -> None:
    """Draw a mark in a square. A `progress` below 1 draws only its start, for an animation."""
    side = cell.width()
    painter.setPen(round_pen(colour, max(1.5, side * 0.105)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if mark is Mark.O:
        ring = inset(cell, side * 0.25)
        painter.drawArc(ring, 90 * 16, round(360 * 16 * progress))  # in sixteenths of a degree
        return
    box = inset(cell, side * 0.28)
    strokes = QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())
    path = QPainterPath()  # one path, or a faint X would be darker where its strokes cross
    for number, stroke in enumerate(strokes):
        if (share := min(1.0, 2 * progress - number)) > 0:
            path.moveTo(stroke.p1())
            path.lineTo(stroke.pointAt(share))
    painter.drawPath(path)


def mark_icon(mark: Mark) -> QIcon:
    """A mark as an icon, in the present theme."""
    picture = QPixmap(128, 128)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_mark(
            painter, inset(QRectF(picture.rect()), -28), mark, system_theme().mark_colour(mark)
        )
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


def app_icon() -> QIcon:
    """The window's icon: two X's and two O's on a dark tile."""
    picture = QPixmap(256, 256)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(DARK.card))
        painter.drawRoundedRect(picture.rect(), 48, 48)
        for number, mark in enumerate((Mark.X, Mark.O, Mark.O, Mark.X)):
            row, col = divmod(number, 2)
            draw_mark(
                painter,
                QRectF(8 + 104 * col, 8 + 104 * row, 136, 136),
                mark,
                DARK.mark_colour(mark),
            )
    return QIcon(picture)
