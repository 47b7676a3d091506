"""The column beside the board: the players and their score, the size, and the moves."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from noughts.game import TicTacToe
from noughts.players.seats import BUILT_IN, short_name
from noughts.rules import Mark
from noughts.rules.wording import counted
from noughts.window.actions import Actions
from noughts.window.shapes import mark_icon
from noughts.window.sizes import SizeChooser
from noughts.window.table import Table
from noughts.window.theme import system_theme
from noughts.window.widgets import Chooser, button, label, set_state


class SeatCard(QFrame):
    """One side: its mark, its player and its wins. It is outlined on its turn."""

    chosen = Signal(str)

    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self.setObjectName("seat")
        self._mark = mark
        self._icon = label()
        self._player = Chooser(f"Player {mark}")
        for seat in BUILT_IN:
            self._player.addItem(seat.capitalize(), seat)
        self._player.currentIndexChanged.connect(
            lambda: self.chosen.emit(self._player.currentData())
        )
        self._wins = label("wins", scale=1.5)
        self._wins.setMinimumWidth(26)
        self._wins.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 6, 12, 6)
        row.setSpacing(4)
        row.addWidget(self._icon)
        row.addWidget(self._player, 1)
        row.addWidget(self._wins)

    def show_table(self, table: Table) -> None:
        """Bring the card up to date."""
        mark, seat, board = self._mark, table.seats[self._mark], table.game.board
        with QSignalBlocker(self._player):
            if self._player.findData(seat) < 0:
                self._player.addItem(short_name(seat), seat)
            self._player.setCurrentIndex(self._player.findData(seat))
        self._icon.setPixmap(mark_icon(mark).pixmap(22))
        self._wins.setText(str(table.score[mark]))
        self._wins.setAccessibleName(f"{mark} has {counted(table.score[mark], 'win')}")
        set_state(self, "active", board.turn is mark and not board.is_over())


class MoveList(QListWidget):
    """The start, then every move. Its current row is the number of moves on the board."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Moves")
        self.setIconSize(QSize(13, 13))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: list[object] = []

    def show_game(self, game: TicTacToe) -> None:
        """Bring the list up to date, keeping the rows that are still right."""
        moves, first = (*game.moves, *game.undone), game.start.turn
        rows: list[object] = [(first, system_theme()), *moves]
        kept = 0
        while kept < min(len(rows), len(self._shown)) and rows[kept] == self._shown[kept]:
            kept += 1
        self._shown = rows
        icons = {mark: mark_icon(mark) for mark in Mark}
        with QSignalBlocker(self):
            while self.count() > kept:
                self.takeItem(kept)
            for number in range(kept, len(rows)):
                item = QListWidgetItem("Start", self)
                if number:
                    mark, move = first if number % 2 else first.other, moves[number - 1]
                    item.setIcon(icons[mark])
                    item.setText(f" {number}.  {move}")
                    item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{number}: {mark} at {move}")
            self.setCurrentRow(len(game.moves))


class Sidebar(QWidget):
    """Lays the parts out, and passes on what is chosen in them."""

    seated = Signal(str, str)  # a mark and its new player

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.sizes, self.moves = SizeChooser(), MoveList()
        self._cards = [SeatCard(mark) for mark in Mark]
        self._draws = label("caption")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        for mark, card in zip(Mark, self._cards, strict=True):
            card.chosen.connect(partial(self.seated.emit, mark))
            column.addWidget(card)
        self._draws.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._draws.setContentsMargins(0, 0, 12, 4)
        column.addWidget(self._draws)
        column.addWidget(self.sizes)
        column.addWidget(self.moves, 1)
        column.addWidget(button(actions.swap))
        column.addWidget(button(actions.new))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 26))

    def show_table(self, table: Table) -> None:
        """Bring every part up to date."""
        for card in self._cards:
            card.show_table(table)
        self._draws.setText(counted(table.score[None], "draw"))
        self.sizes.show_board(table.game.board)
        self.moves.show_game(table.game)
