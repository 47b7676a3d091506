"""The list of moves, with a flag on each mistake that a review has found."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from noughts.presenter.view import GameView, MoveView
from noughts.rules import Mark
from noughts.window.shapes import mark_icon
from noughts.window.theme import system_theme

FLAG_ROLE = Qt.ItemDataRole.UserRole  # where an item keeps its `MoveView.flag`


class MoveList(QListWidget):
    """The start, and then every move. A row's number is that of its move."""

    def __init__(self) -> None:
        super().__init__()
        self.setIconSize(QSize(13, 13))
        self.setUniformItemSizes(True)
        self.setItemDelegate(_FlagDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: list[MoveView] = []
        self._icon_theme = system_theme()

    def show_view(self, game: GameView) -> None:
        """Bring the list up to date, keeping the rows that are still right."""
        old = self._shown if self._icon_theme == system_theme() else []
        self._shown, self._icon_theme = list(game.moves), system_theme()
        kept = 0
        while kept < min(len(old), len(game.moves)) and old[kept] == game.moves[kept]:
            kept += 1
        icons = {mark: mark_icon(mark) for mark in Mark}
        with QSignalBlocker(self):
            while self.count() > kept:
                self.takeItem(kept)
            for move in game.moves[kept:]:
                item = QListWidgetItem(f" {move.text}" if move.mark else move.text, self)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, move.label)
                if move.mark:
                    item.setIcon(icons[move.mark])
                if move.flag:
                    item.setData(FLAG_ROLE, move.flag)
                    item.setToolTip(move.label)
            self.setCurrentRow(game.current_move)


class _FlagDelegate(QStyledItemDelegate):
    """Paints a row, with its flag at the right end."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        if flag := index.data(FLAG_ROLE):
            theme, row, font = system_theme(), option.rect, option.font
            rect = QRectF(row.right() - 29, row.top() + 3, 26, row.height() - 6)
            font.setBold(True)
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.loss))
            painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
            painter.setFont(font)
            painter.setPen(QColor(theme.on_accent))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, flag)
            painter.restore()
