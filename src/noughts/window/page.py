"""The inside of the window: it lays the parts out, and gives each its share of a view."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from noughts.presenter.view import View
from noughts.window.banner import Banner
from noughts.window.board import BoardDisplay
from noughts.window.coach_panel import CoachPanel
from noughts.window.menus import Menus
from noughts.window.practice_panel import PracticePanel
from noughts.window.sidebar import Sidebar
from noughts.window.widgets import ActionButton

_BUTTONS = ("undo", "redo", "hint", "outcomes")


class Page(QWidget):
    """The board, with the banner above it, the coach and buttons below, and a column beside it."""

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._menus, actions = menus, menus.actions
        self._banner, self.board, self._coach = Banner(actions), BoardDisplay(), CoachPanel(actions)
        self._buttons = {name: ActionButton(actions[name]) for name in _BUTTONS}
        self.sidebar, self._practice = Sidebar(actions), PracticePanel(actions)
        self._side = QStackedWidget()
        self._side.addWidget(self.sidebar)
        self._side.addWidget(self._practice)
        self._side.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 26))

        button_row = QHBoxLayout()
        button_row.setSpacing(8)
        button_row.addStretch()
        for button in self._buttons.values():
            button_row.addWidget(button)
        button_row.addStretch()
        middle = QVBoxLayout()
        middle.setSpacing(4)
        for part in (self._banner, self.board, self._coach):
            middle.addWidget(part)
        middle.addLayout(button_row)
        columns = QHBoxLayout(self)
        columns.setContentsMargins(16, 14, 16, 16)
        columns.setSpacing(16)
        columns.addLayout(middle, 1)
        columns.addWidget(self._side)

    def show_view(self, view: View, old: View | None = None) -> None:
        """Paint a view, but skip the parts that are the same in `old`, which is on the screen."""
        if not old or replace(view, coach=old.coach) != old:
            self._show_controls(view)
        if not old or (view.board, view.coach) != (old.board, old.coach):
            self.board.show_view(view.board, view.coach)
            self._coach.show_view(view.coach)

    def _show_controls(self, view: View) -> None:
        self._menus.show_actions(view.actions)
        self._banner.show_view(view)
        for name, button in self._buttons.items():
            button.setVisible(name in view.actions)
        if view.game:
            self.sidebar.show_view(view.game, view.actions)
            self._side.setCurrentWidget(self.sidebar)
        elif view.practice:
            self._practice.show_view(view.practice)
            self._side.setCurrentWidget(self._practice)
