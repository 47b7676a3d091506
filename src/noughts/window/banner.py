"""The line above the board: the status, and a note if the game is a retry."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy

from noughts.presenter.view import View
from noughts.window.shapes import mark_icon
from noughts.window.widgets import plain_label, set_style_property


class Banner(QFrame):
    """Keeps one height whatever it holds, so that the board never jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._icon, self._note = plain_label(), plain_label("note")
        self._status = plain_label("status", scale=1.6)
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 0, 14, 0)
        row.addWidget(self._icon)
        row.addWidget(self._status, 1)
        row.addWidget(self._note)
        self.setFixedHeight(self.fontMetrics().height() + 42)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("n" * 68))

    def show_view(self, view: View) -> None:
        """Bring the status and the note up to date."""
        self._icon.setVisible(view.status_mark is not None)
        if view.status_mark:
            self._icon.setPixmap(mark_icon(view.status_mark).pixmap(26))
        self._status.setText(view.status)
        self._status.setAccessibleName(view.status)
        beside = view.listing or view.game
        self._note.setText(beside.note if beside else "")
        set_style_property(self, "over", view.is_over and not view.listing)
