"""The list of "My games" or of "Learn": each entry is a card with a small picture of a board."""

from datetime import date, datetime

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from noughts.presenter.view import EntryView, ListView
from noughts.rules import Mark
from noughts.window.shapes import draw_mark, inset, round_pen
from noughts.window.theme import system_theme

CARD_PIXELS, HEADING_PIXELS = 76, 32  # their heights
_Index = QModelIndex | QPersistentModelIndex
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class EntryList(QListWidget):
    """A click, Enter or Space opens an entry."""

    chosen = Signal(str, str)  # the list's action, and an entry's value

    def __init__(self) -> None:
        super().__init__()
        self.listing = ListView("games", "", (), "")
        self.setObjectName("entries")
        self.setItemDelegate(_CardPainter(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._choose)

    def show_view(self, listing: ListView) -> None:
        """Bring the entries up to date, and start at the first that is marked as next."""
        if listing == self.listing:
            return
        self.clear()
        self.listing = listing
        for entry in listing.entries:
            words = entry.title, entry.detail, entry.state, _day(entry)
            QListWidgetItem(", ".join(filter(None, words)), self)  # for a screen reader
        tones = [entry.tone for entry in listing.entries]
        self.setCurrentRow(tones.index("next") if "next" in tones else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.count():
            self._choose()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        self.chosen.emit(self.listing.action, self.listing.entries[self.currentRow()].value)


class _CardPainter(QStyledItemDelegate):
    def __init__(self, entries: EntryList) -> None:
        super().__init__(entries)
        self._list = entries

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        has_heading = bool(self._list.listing.entries[index.row()].heading)
        return QSize(0, CARD_PIXELS + HEADING_PIXELS * has_heading)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        entry, theme = self._list.listing.entries[index.row()], system_theme()
        area, plain, bold = QRectF(option.rect), self._list.font(), self._list.font()
        bold.setWeight(QFont.Weight.DemiBold)

        def write(rect: QRectF, side: Qt.AlignmentFlag, text: str, font: QFont, ink: str) -> int:
            """Write as much of a text as fits, and give its width."""
            metrics = QFontMetrics(font)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(rect, side, text)
            return metrics.horizontalAdvance(text)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        card = inset(area.adjusted(0, area.height() - CARD_PIXELS, 0, 0), 3)
        write(area.adjusted(6, 4, 0, -CARD_PIXELS), _LEFT, entry.heading, bold, theme.muted)
        is_current = option.state & QStyle.StateFlag.State_Selected
        painter.setPen(round_pen(theme.accent if is_current else theme.card, 2))
        painter.setBrush(QColor(theme.card))
        painter.drawRoundedRect(card, 12, 12)
        _draw_picture(painter, inset(QRectF(card.x(), card.y(), *[card.height()] * 2), 8), entry)

        upper = card.adjusted(card.height() + 4, 12, -14, -card.height() / 2)
        lower = upper.translated(0, upper.height())
        tones = {"next": theme.accent, "good": theme.win, "bad": theme.loss, "plain": theme.muted}
        taken = write(upper, _RIGHT, entry.state, bold, tones[entry.tone])
        write(upper.adjusted(0, 0, -taken - 8, 0), _LEFT, entry.title, bold, theme.text)
        taken = write(lower, _RIGHT, _day(entry), plain, theme.muted)
        write(lower.adjusted(0, 0, -taken - 8, 0), _LEFT, entry.detail, plain, theme.muted)
        painter.restore()


def _draw_picture(painter: QPainter, square: QRectF, entry: EntryView) -> None:
    theme, rows = system_theme(), entry.picture
    side = square.width() / max(len(rows), *map(len, rows))
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            cell = QRectF(square.x() + col * side, square.y() + row * side, side, side)
            painter.fillRect(inset(cell, side * 0.05), QColor(theme.background))
            if mark != "-":
                draw_mark(painter, cell, Mark(mark), theme.mark_colour(Mark(mark)))


def _day(entry: EntryView) -> str:
    """When an entry's game was last played: the time if that was today, and otherwise the date."""
    if entry.time is None:
        return ""
    when = datetime.fromtimestamp(entry.time)
    return f"Today, {when:%H:%M}" if when.date() == date.today() else f"{when.day} {when:%b %Y}"
