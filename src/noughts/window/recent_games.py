"""The dialog that lists the games that were saved automatically."""

from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from noughts.game.autosave import recent_games
from noughts.presenter.saved_games import Summary, summary
from noughts.window.dialogs import dialog_buttons

MAX_GAMES = 40


class RecentGamesDialog(QDialog):
    """Lists the newest first. Enter or a double click chooses one."""

    chosen = Signal(object)  # a SavedGame

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._games = list(islice(recent_games(), MAX_GAMES))
        self._list = QTreeWidget()
        self._list.setAccessibleName("Games")
        self._list.setHeaderLabels([field.capitalize() for field in Summary._fields])
        self._list.setRootIsDecorated(False)
        self._list.setAlternatingRowColors(True)
        rows = [list(summary(saved)) for saved in self._games] or [["No games yet"]]
        items = [QTreeWidgetItem(self._list, row) for row in rows]
        self._list.setCurrentItem(items[0])
        for column in range(self._list.columnCount() - 1):  # the last takes the rest
            self._list.resizeColumnToContents(column)
            self._list.setColumnWidth(column, self._list.columnWidth(column) + 18)
        self._list.itemDoubleClicked.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.addWidget(self._list)
        layout.addWidget(dialog_buttons(self, QDialogButtonBox.StandardButton.Open))
        self.accepted.connect(self._choose)
        self.resize(680, 380)

    def _choose(self) -> None:
        if self._games:
            self.chosen.emit(self._games[self._list.currentIndex().row()])
