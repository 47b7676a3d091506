"""A drop-down list of an action's options."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLabel, QStyledItemDelegate

from noughts.presenter.view import Action, Option
from noughts.window.shapes import round_pen
from noughts.window.theme import system_theme

_OPENING_KEYS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Space,
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
    Qt.Key.Key_F4,
)


class DropDown(QComboBox):
    """Lists the options of the action `name`, and is hidden while the view has no such action.

    `extra` names another action to list among them, in `extra_row` or else last. Nothing is chosen
    unless the list is open, so a stray key or a turn of the wheel cannot change the game.
    """

    chosen = Signal(str, str)  # an action's name, and an option's value or ""

    def __init__(self, name: str, *, extra: str = "", extra_row: int | None = None) -> None:
        super().__init__()
        self._name, self._extra, self._extra_row = name, extra, extra_row
        self._options: list[Option] = []  # the extra one has no value
        self._chosen_value = ""
        self._hidden_label: QLabel | None = None
        self.setItemDelegate(QStyledItemDelegate(self))  # the usual one ignores style sheets
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(self._choose)

    def show_actions(self, actions: Mapping[str, Action]) -> None:
        """Bring the list up to date. If it is open and has not changed, it is not disturbed."""
        if action := actions.get(self._name):
            options = list(action.options)
            if extra := actions.get(self._extra):
                row = len(options) if self._extra_row is None else self._extra_row
                options.insert(row, Option("", extra.label))
            if (options, action.chosen) != (self._options, self._chosen_value):
                self._options, self._chosen_value = options, action.chosen
                self.clear()
                for value, label in options:
                    self.addItem(label, value)
                self.setCurrentIndex(self.findData(action.chosen))
            self.setAccessibleName(action.label)
            self.setEnabled(action.is_enabled)
        self.setVisible(action is not None)

    def showEvent(self, event: QShowEvent) -> None:
        """Add an unseen label. On Linux, nothing else tells a screen reader what a list is for."""
        if not self._hidden_label:
            self._hidden_label = QLabel(self.accessibleName(), self.parentWidget())
            self._hidden_label.setBuddy(self)
            self._hidden_label.setFixedSize(0, 0)
            self._hidden_label.show()
        super().showEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Add the arrow at the right, as a style sheet can take one only from a file."""
        super().paintEvent(event)
        tip = QPointF(self.width() - 14, self.height() / 2 + 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(round_pen(system_theme().muted, 1.5))
            painter.drawPolyline([tip + QPointF(-4, -4), tip, tip + QPointF(4, -4)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS:
            self.showPopup()
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _choose(self, row: int) -> None:
        """Report a choice, but show the old one until a view says that it has been taken."""
        value = self._options[row].value
        self.setCurrentIndex(self.findData(self._chosen_value))
        self.chosen.emit(self._name if value else self._extra, value)
