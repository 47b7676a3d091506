"""Labels, buttons and helpers that several parts of the window use."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFont, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget


def plain_label(name: str = "", *, scale: float = 1) -> QLabel:
    """A label that never takes its text for HTML. With a `scale`, it is a larger heading."""
    label = QLabel()
    label.setObjectName(name)
    label.setTextFormat(Qt.TextFormat.PlainText)
    if scale != 1:
        font = label.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setWeight(QFont.Weight.DemiBold)
        label.setFont(font)
    return label


class ActionButton(QPushButton):
    """A button with the label and state of a `QAction`. With an `arrow`, it shows only that sign.

    A click leaves the keyboard's focus where it was, which is usually the board.
    """

    def __init__(self, action: QAction, *, arrow: str = "") -> None:
        super().__init__()
        self._action, self._arrow = action, arrow
        self.setObjectName("arrow" if arrow else "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # so that Enter presses it
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: self._action.trigger())
        action.changed.connect(self._follow_action)

    def _follow_action(self) -> None:
        label = self._action.iconText()
        keys = self._action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setText(self._arrow or label)
        self.setAccessibleName(label)
        self.setToolTip(f"{label} ({keys})" if self._arrow else keys)
        self.setEnabled(self._action.isEnabled())
        self.setCheckable(self._action.isCheckable())
        self.setChecked(self._action.isChecked())


class PlaceButton(ActionButton):
    """A place that one action has at a time. It keeps its room while it is empty."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__(QAction())
        self._actions, self._last_clicked = actions, ""
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.pressed.connect(self._note_click)

    def show_action(self, name: str) -> None:
        """Stand for the action of this name as it is now, or with "" for none."""
        self.setVisible(bool(name))
        if name:
            self._action = self._actions[name]
            self._follow_action()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Let a second click repeat an action, but never do the one that has taken its place."""
        if self._action.text() == self._last_clicked:
            super().mouseDoubleClickEvent(event)

    def _note_click(self) -> None:
        self._last_clicked = self._action.text()


def set_style_property(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet tests, and have the style sheet applied again."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
