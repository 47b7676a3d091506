"""The column beside the board: the players and their score, the size, and the moves."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QInputDialog,
    QVBoxLayout,
    QWidget,
)

from noughts.players.specs import BUILT_IN, MAX_NAME, NAMED, check_spec, short_name
from noughts.rules import Mark
from noughts.session import Snapshot
from noughts.session.snapshot import THINKING_TIMES
from noughts.text import counted
from noughts.window.actions import Actions
from noughts.window.moves import MoveList, ReviewBar
from noughts.window.shapes import mark_icon
from noughts.window.sizes import SizeChooser
from noughts.window.widgets import DropDown, button, label, set_state


class SeatCard(QFrame):
    """One side: its mark, its player and its wins. It is outlined on its turn."""

    chosen = Signal(str)

    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self.setObjectName("seat")
        self._mark = mark
        self._icon = label()
        self._spec = ""
        self._player = DropDown(f"Player {mark}")
        for spec in BUILT_IN:
            self._player.addItem(spec.capitalize(), spec)
        self._player.insertItem(1, "Type a name…", NAMED)
        self._player.activated.connect(self._choose)
        self._wins = label("wins", scale=1.5)
        self._wins.setMinimumWidth(26)
        self._wins.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 6, 12, 6)
        row.setSpacing(4)
        row.addWidget(self._icon)
        row.addWidget(self._player, 1)
        row.addWidget(self._wins)

    def show_snapshot(self, now: Snapshot) -> None:
        """Bring the card up to date."""
        mark, (spec, _, wins) = self._mark, now.seats[self._mark]
        if self._player.findData(spec) < 0:
            self._player.addItem(short_name(spec), spec)
        if spec != self._spec:
            self._spec = spec
            self._player.setCurrentIndex(self._player.findData(spec))
        self._icon.setPixmap(mark_icon(mark).pixmap(22))
        self._wins.setText(str(wins))
        self._wins.setAccessibleName(f"{now.title(mark)} has {counted(wins, 'win')}")
        set_state(self, "active", now.board.turn is mark and now.phase != "decided")

    def _choose(self) -> None:
        if (spec := self._player.currentData()) != NAMED:
            self.chosen.emit(spec)
            return
        self._player.setCurrentIndex(self._player.findData(self._spec))
        dialog = QInputDialog(self.window())
        dialog.setWindowTitle("Name")
        dialog.setLabelText(f"Who plays {self._mark}?")
        dialog.textValueSelected.connect(
            lambda name: self.chosen.emit(check_spec(NAMED + name.strip()[:MAX_NAME]))
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class TimeChooser(DropDown):
    """How long `hard` thinks. It is there only where that makes a difference."""

    chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__("Thinking time")
        for seconds, words in THINKING_TIMES.items():
            self.addItem(f"Hard {words.lower()}", seconds)
        self.activated.connect(lambda: self.chosen.emit(self.currentData()))

    def show_snapshot(self, now: Snapshot) -> None:
        """Bring the choice up to date. A time from `--seconds` gets a line of its own."""
        self.setVisible(now.is_timed and not now.task)
        if now.seconds is not None:
            if self.findData(float(now.seconds)) < 0:
                self.addItem(f"Hard thinks {now.seconds:g} s", float(now.seconds))
            self.setCurrentIndex(self.findData(float(now.seconds)))


class Sidebar(QWidget):
    """Lays the parts out, and passes on what is chosen in them."""

    seated = Signal(str, str)  # a mark and its new player

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.sizes, self.times, self.moves = SizeChooser(), TimeChooser(), MoveList()
        self._review = ReviewBar(actions)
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
        column.addWidget(self.times)
        column.addWidget(self.moves, 1)
        column.addWidget(self._review)
        column.addWidget(button(actions.practice))
        column.addWidget(button(actions.rematch))
        column.addWidget(button(actions.new))

    def show_snapshot(self, now: Snapshot) -> None:
        """Bring every part up to date."""
        for card in self._cards:
            card.show_snapshot(now)
        self._draws.setText(counted(now.draws, "draw"))
        self.sizes.show_board(now.board)
        self.times.show_snapshot(now)
        self.moves.show_snapshot(now)
        self._review.show_advice(now.advice)
