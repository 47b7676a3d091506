"""The line above the board: the status, and buttons for the main actions."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy

from noughts.presenter.view import View
from noughts.window.shapes import mark_icon
from noughts.window.widgets import ActionButton, plain_label, set_style_property

# From left to right. Each is shown while the view says that it is a main action.
_BUTTONS = ("review", "next-mistake", "try-again", "next-puzzle", "rematch", "play-on", "continue")


class Banner(QFrame):
    """Keeps one height whatever it holds, so that the board never jumps."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._icon = plain_label()
        self._status = plain_label("status", scale=1.6)
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._buttons = {name: ActionButton(actions[name]) for name in _BUTTONS}
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 0, 9, 0)
        row.addWidget(self._icon)
        row.addWidget(self._status, 1)
        for button in self._buttons.values():
            row.addWidget(button)
        self.setFixedHeight(self.fontMetrics().height() + 42)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("n" * 68))

    def show_view(self, view: View) -> None:
        """Bring the status and the buttons up to date."""
        self._icon.setVisible(view.status_mark is not None)
        if view.status_mark:
            self._icon.setPixmap(mark_icon(view.status_mark).pixmap(26))
        self._status.setText(view.status)
        self._status.setAccessibleName(view.status)
        set_style_property(self, "over", view.is_over)
        for name, button in self._buttons.items():
            button.setVisible(name in view.actions and view.actions[name].is_main)
            set_style_property(button, "primary", name == view.next_step)
            is_pressed_by_enter = name == view.next_step and not view.board.legal
            button.setToolTip("Enter" if is_pressed_by_enter else button.shortcut_text())
