"""The line above the board: whose turn it is, or how the game ended."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy

from noughts.window.actions import Actions
from noughts.window.shapes import mark_icon
from noughts.window.table import Table
from noughts.window.widgets import button, label, set_state


class Banner(QFrame):
    """It keeps one height whatever it holds, so the board never jumps."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._icon = label()
        self._status = label("status", scale=1.6)
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._turning_point = button(actions.turning_point, "Where it turned")
        self._again = button(actions.new, "Play again", primary=True)
        self._play_on = button(actions.play_on, primary=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 0, 9, 0)
        row.addWidget(self._icon)
        row.addWidget(self._status, 1)
        for each in (self._turning_point, self._again, self._play_on):
            row.addWidget(each)
        self.setFixedHeight(self._again.fontMetrics().height() + 42)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("n" * 50))

    def show_table(self, table: Table) -> None:
        """Bring the banner up to date."""
        game, board = table.game, table.game.board
        mark = board.winner() if board.is_over() else board.turn
        self._icon.setVisible(mark is not None)
        if mark:
            self._icon.setPixmap(mark_icon(mark).pixmap(26))
        set_state(self, "over", table.is_decided())
        self._turning_point.setVisible(board.is_over() and bool(game.moves))
        self._again.setVisible(table.is_decided())
        self._play_on.setVisible(table.is_paused())

        status = _status(table)
        if status != self._status.text():
            self._status.setText(status)
            self._status.setAccessibleName(status)
            if QAccessible.isActive():
                moved = f"{board.turn.other} played {game.moves[-1]}. " if game.moves else ""
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, moved + status))


def _status(table: Table) -> str:
    board = table.game.board
    if board.is_over():
        return f"{board.winner()} wins!" if board.winner() else "It's a draw"
    if table.fault:
        return f"{board.turn} forfeits"
    if table.is_thinking():
        return f"{board.turn} is thinking…"
    return f"Your turn, {board.turn}" if table.humans == [board.turn] else f"{board.turn} to move"
