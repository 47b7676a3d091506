"""The inside of the window: it lays the parts out, and gives each its share of a view."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from noughts.presenter.view import View
from noughts.window.banner import Banner
from noughts.window.board import BoardDisplay
from noughts.window.coach_panel import CoachPanel
from noughts.window.entry_list import EntryList
from noughts.window.menus import Menus
from noughts.window.practice_panel import PracticePanel
from noughts.window.sidebar import Sidebar
from noughts.window.widgets import ActionButton, PlaceButton, set_style_property


class Page(QWidget):
    """The board or a list, with the banner above it, three buttons below, and a column beside."""

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._menus, actions = menus, menus.actions
        self._banner, self.board, self._coach = Banner(), BoardDisplay(), CoachPanel()
        self.entries, self.sidebar, self._practice = EntryList(), Sidebar(actions), PracticePanel()
        self._buttons = [PlaceButton(actions) for _ in range(3)]
        self._corner, self._nothing = PlaceButton(actions), QWidget()
        self._side = QStackedWidget()
        for part in (self.sidebar, self._practice, self._nothing):
            self._side.addWidget(part)
        self._side.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 26))

        button_row = QHBoxLayout()
        button_row.setSpacing(8)
        for button in self._buttons:
            button_row.addWidget(button, 1)
        middle = QVBoxLayout()
        middle.setSpacing(4)
        for each in (self._banner, self.board, self.entries, self._coach):
            middle.addWidget(each)
        middle.addLayout(button_row)
        screens = QHBoxLayout()
        for name in ("my-games", "learn"):
            screens.addWidget(ActionButton(actions[name]))
        beside = QVBoxLayout()
        beside.setSpacing(8)
        beside.addLayout(screens)
        beside.addWidget(self._side, 1)
        beside.addWidget(self._corner)
        columns = QHBoxLayout(self)
        columns.setSpacing(16)
        columns.setContentsMargins(16, 14, 16, 16)
        columns.addLayout(middle, 1)
        columns.addLayout(beside)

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
        corner = "" if view.layout.corner == "setup" else view.layout.corner  # the sidebar is that
        places = zip([*self._buttons, self._corner], [*view.layout.buttons, corner], strict=True)
        for button, name in places:
            button.show_action(name)
            set_style_property(button, "primary", bool(name) and name == view.next_step)
        for part in (self.board, self._coach):
            part.setVisible(not view.listing)
        self.entries.setVisible(bool(view.listing))
        if view.listing:
            self.entries.setAccessibleName(view.status)
            self.entries.show_view(view.listing)
            self._side.setCurrentWidget(self._nothing)
        elif view.game:
            self.sidebar.show_view(view.game, view.actions)
            self._side.setCurrentWidget(self.sidebar)
        elif view.practice:
            self._practice.show_view(view.practice)
            self._side.setCurrentWidget(self._practice)
