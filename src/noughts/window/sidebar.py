"""The column beside the board in a game: the players and their score, the board, and the moves."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from noughts.presenter.view import Action, GameView, SeatView
from noughts.rules import Mark
from noughts.window.drop_down import DropDown
from noughts.window.graph import Graph
from noughts.window.move_list import MoveList
from noughts.window.shapes import mark_icon
from noughts.window.widgets import ActionButton, plain_label, set_style_property


class Sidebar(QWidget):
    """Lays the parts out, and passes on what is chosen in them."""

    option_chosen = Signal(str, str)  # in a drop-down list: an action's name, and a value
    move_chosen = Signal(int)  # its number

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._cards = {mark: _SeatCard(mark) for mark in Mark}
        self._draws = plain_label("draws")
        self._draws.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._draws.setContentsMargins(0, 0, 12, 4)
        boards, times = DropDown("board", extra="custom-board"), DropDown("thinking")
        self._drop_downs = [*(card.players for card in self._cards.values()), boards, times]
        for drop_down in self._drop_downs:
            drop_down.chosen.connect(self.option_chosen)
        self._moves = MoveList()
        self._moves.currentRowChanged.connect(self.move_chosen)
        self._graph = Graph()
        self._graph.move_chosen.connect(self.move_chosen)
        self._review_bar = _ReviewBar(actions)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        for part in (*self._cards.values(), self._draws, boards, times):
            column.addWidget(part)
        column.addWidget(self._moves, 1)
        column.addWidget(self._graph)
        column.addWidget(self._review_bar)

    def show_view(self, game: GameView, actions: Mapping[str, Action]) -> None:
        """Bring every part up to date."""
        for drop_down in self._drop_downs:
            drop_down.show_actions(actions)
        for seat in game.seats:
            self._cards[seat.mark].show_view(seat)
        self._draws.setText(game.draws)
        self._moves.setAccessibleName(actions["go-to"].label)
        self._moves.show_view(game)
        self._graph.show_view(game)
        self._review_bar.show_view(game)


class _SeatCard(QFrame):
    """One side: its mark, its player and its wins. It is outlined on its turn."""

    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self.setObjectName("card")
        self.players = DropDown(f"player-{mark}", extra=f"name-{mark}", extra_row=1)
        self._icon, self._wins = plain_label(), plain_label("wins", scale=1.5)
        self._name = plain_label()  # in place of the list, where the players cannot be changed
        self._name.setContentsMargins(7, 8, 0, 8)
        self._wins.setMinimumWidth(26)
        self._wins.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 6, 12, 6)
        row.setSpacing(4)
        row.addWidget(self._icon)
        row.addWidget(self.players, 1)
        row.addWidget(self._name, 1)
        row.addWidget(self._wins)

    def show_view(self, seat: SeatView) -> None:
        self._icon.setPixmap(mark_icon(seat.mark).pixmap(22))
        self._name.setText(seat.name)
        self._name.setVisible(self.players.isHidden())
        self._wins.setText(str(seat.wins))
        self._wins.setAccessibleName(seat.label)
        set_style_property(self, "active", seat.is_to_move)


class _ReviewBar(QWidget):
    """Which mistake is shown, between two arrows. It is hidden until a review has found one."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._mistakes = plain_label("mistakes")
        self._mistakes.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._mistakes.setWordWrap(True)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 6)
        row.setSpacing(2)
        row.addWidget(ActionButton(actions["previous-mistake"], arrow="‹"))
        row.addWidget(self._mistakes, 1)
        row.addWidget(ActionButton(actions["next-mistake"], arrow="›"))

    def show_view(self, game: GameView) -> None:
        self._mistakes.setText(game.mistakes)
        self.setVisible(bool(game.mistakes))
