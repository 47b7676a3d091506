"""The column beside the board during practice."""

from PySide6.QtWidgets import QFrame, QProgressBar, QVBoxLayout, QWidget

from noughts.presenter.view import PracticeView
from noughts.window.widgets import plain_label


class PracticePanel(QWidget):
    """How far the puzzles have come."""

    def __init__(self) -> None:
        super().__init__()
        self._title, self._score = plain_label("puzzle", scale=1.3), plain_label("solved")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedHeight(8)
        card = QFrame()
        card.setObjectName("card")
        lines = QVBoxLayout(card)
        lines.setContentsMargins(12, 12, 12, 12)
        lines.setSpacing(10)
        for part in (self._title, self._bar, self._score):
            lines.addWidget(part)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        column.addWidget(card)
        column.addStretch()

    def show_view(self, practice: PracticeView) -> None:
        """Bring the card up to date."""
        self._title.setText(practice.title)
        self._bar.setRange(0, practice.total)
        self._bar.setValue(practice.completed)
        self._score.setText(practice.score)
