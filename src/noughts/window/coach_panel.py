"""The coach's words under the board, and how much of a line of moves is shown."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from noughts.presenter.view import CoachView
from noughts.window.widgets import plain_label, set_style_property

MIN_HEIGHT_LINES = 4


class CoachPanel(QWidget):
    """Grows to fit long words. It does not shrink again, as that would move the board."""

    def __init__(self) -> None:
        super().__init__()
        self._words = plain_label("coach")
        font = self._words.font()
        font.setPointSizeF(font.pointSizeF() * 1.12)
        self._words.setFont(font)
        self._words.setWordWrap(True)
        self._words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        self._step = plain_label("step")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 8, 0)
        row.addWidget(self._words, 1)
        row.addWidget(self._step)

    def show_view(self, coach: CoachView) -> None:
        """Bring the words and the count of steps up to date."""
        self._words.setText(coach.words)
        set_style_property(self._words, "prominent", not coach.is_guidance)
        self._step.setText(coach.step)
        if self.isVisible():
            self._fit_words(min_pixels=self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            line_pixels = self._words.fontMetrics().lineSpacing()
            self._fit_words(min_pixels=MIN_HEIGHT_LINES * line_pixels + 4)

    def _fit_words(self, *, min_pixels: int) -> None:
        width = self.width() - self.fontMetrics().horizontalAdvance("10 of 10") - 32
        self.setFixedHeight(max(min_pixels, self._words.heightForWidth(width)))
