"""The coach's place under the board. It chooses what is said, and the sketch that goes with it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from noughts.coach import MoveReport, Sketch, sketch, without_coordinates
from noughts.rules import Move
from noughts.rules.ultimate import SENDING_RULE
from noughts.session import Snapshot
from noughts.window.actions import Actions
from noughts.window.board import BoardDisplay
from noughts.window.widgets import announce, arrow, label, set_state
from noughts.window.wording import cell_words, due_words, short_cell_name, step_words

LINES = 4  # kept free for words
LEARNING = 10  # moves of ultimate, during which its rule stays on screen


class CoachPanel(QWidget):
    """Speaks of the cell that is pointed at, if its outcome is known, or else of the snapshot."""

    stepped = Signal(int)  # along the snapshot's line

    def __init__(self, actions: Actions, board: BoardDisplay) -> None:
        super().__init__()
        self._board, self._steppers = board, (actions.line_back, actions.line_on)
        self._now: Snapshot | None = None
        self._remark = ""  # the window's own words
        self._aim: Move | None = None
        self._steps: int | None = None  # along the line of the cell that is pointed at
        self._sketch = Sketch()
        self._words, self._count, self._stepper = label("coach"), label("step"), QWidget()
        self._lay_out()
        board.aimed.connect(self._follow_aim)
        actions.line_back.triggered.connect(lambda: self._step(-1))
        actions.line_on.triggered.connect(lambda: self._step(1))

    def show_snapshot(self, now: Snapshot) -> None:
        """Bring the words and the sketch up to date. News comes before what is pointed at."""
        old, self._now = self._now, now
        is_news = bool(now.advice.words) and (not old or old.advice.words != now.advice.words)
        if is_news or not old or (old.revision, old.task) != (now.revision, now.task):
            self._remark, self._aim, self._steps = "", None if is_news else self._aim, None
        self._draw()

    def say(self, words: str) -> None:
        """Make a remark, which stays until the game or the coach has moved on."""
        self._remark = words
        self._words.clear()  # so that it is announced even if it was said before
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._make_room(LINES * self._words.fontMetrics().lineSpacing() + 4)

    def _lay_out(self) -> None:
        font = self._words.font()
        font.setPointSizeF(font.pointSizeF() * 1.12)
        self._words.setFont(font)
        self._words.setWordWrap(True)
        self._words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        grid = QGridLayout(self._stepper)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.addWidget(self._count, 0, 0, 1, 2)
        for column, (action, sign) in enumerate(zip(self._steppers, "‹›", strict=True)):
            grid.addWidget(arrow(action, sign), 1, column)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 8, 0)
        row.addWidget(self._words, 1)
        row.addWidget(self._stepper, 0, Qt.AlignmentFlag.AlignVCenter)

    def _make_room(self, least: int) -> None:
        """Grow to fit the words. To shrink again would move the board under the pointer."""
        width = self.width() - self._stepper.sizeHint().width() - 32
        self.setFixedHeight(max(least, self._words.heightForWidth(width)))

    def _pointed_at(self) -> MoveReport | None:
        return self._now.advice.outcomes.get(self._aim) if self._now and self._aim else None

    def _follow_aim(self) -> None:
        self._aim, self._steps = self._board.aim(), None
        if self._pointed_at():
            self._remark = ""
        self._draw()

    def _step(self, steps: int) -> None:
        if self._pointed_at():
            self._steps = (len(self._sketch.ghosts) - 1 + steps) % self._sketch.length + 1
            self._draw()
        else:
            self.stepped.emit(steps)
        if self._now:
            announce(self, step_words(self._now.board, self._sketch))

    def _draw(self) -> None:
        if not (now := self._now):
            return
        words, self._sketch = now.advice.words or now.legend, now.advice.sketch
        if report := self._pointed_at():
            words = f"{short_cell_name(now.board, report.move).capitalize()}: {report.reason}"
            self._sketch = sketch(now.board, report, self._steps)
        words = without_coordinates(
            self._remark or now.fault or now.trouble or words or now.warning
        )
        text = words or _guidance(now, self._board.aim())
        is_ultimate = bool(now.board.small_boards())
        if is_ultimate and len(now.moves) < LEARNING and (self._remark or (text and not words)):
            text = f"{SENDING_RULE}\n{text}"
        if words and text != self._words.text() and not report:  # that is the cell's description
            announce(self._words, text)
        self._words.setText(text)
        set_state(self._words, "speaking", bool(words) or is_ultimate)
        ghosts = () if report or now.advice.hint else self._sketch.ghosts  # or else a refutation
        self._board.show_chalk(now.advice.badges, self._sketch, ghosts[0].move if ghosts else None)
        self._count.setText(f"{len(self._sketch.ghosts)} of {self._sketch.length}")
        self._stepper.setVisible(self._sketch.length > 1)
        for action in self._steppers:
            action.setEnabled(self._sketch.length > 1)
        if self.isVisible():
            self._make_room(self.height())


def _guidance(now: Snapshot, aim: Move | None) -> str:
    """What is shown while the coach has nothing to say."""
    is_new_game = not (now.moves or now.task)
    if not now.board.small_boards():
        return f"Get {now.board.k} in a row to win." if is_new_game else ""
    if aim and aim in now.legal_moves:
        return cell_words(now.board, aim)
    due = "" if now.phase == "decided" else due_words(now.board)
    return f"Win three small boards in a row. {due}" if is_new_game and due else due
