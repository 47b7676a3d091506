"""The board as a widget: it turns the mouse and the keyboard into cells."""

from collections.abc import Mapping

from PySide6.QtCore import QEasingCurve, QEvent, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from noughts.coach import Badge, MoveReport, Sketch, without_coordinates
from noughts.rules import Board, Move
from noughts.rules.ultimate import board_of, cell_in
from noughts.window.canvas import Canvas
from noughts.window.frame import Frame
from noughts.window.scene import Artist, Scene
from noughts.window.theme import system_theme
from noughts.window.wording import cell_words

ANIMATION_MS = 220
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class BoardDisplay(QWidget):
    """Paints a position and reports the cells that are chosen. It never changes a game."""

    chosen = Signal(int, int)
    confirmed = Signal()  # Enter was pressed when no move was wanted
    aimed = Signal()  # the pointer or the focus has moved to another cell

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._scene = Scene(Board())
        self._cursor = Move(1, 1)  # the keyboard's cell; its ring shows once a key is used
        self._animation = QVariantAnimation(self)
        self._animation.setDuration(ANIMATION_MS)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._animation.valueChanged.connect(self._animate)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def cell_rect(self, row: int, col: int) -> QRectF:
        """Where a cell is, in this widget's coordinates."""
        return self._frame().rect(row, col)

    def aim(self) -> Move | None:
        """The cell under the pointer or, failing that, the keyboard's focus."""
        return self._scene.pointer or self._scene.focus

    def show_board(self, board: Board, last: Move | None, *, accepts_moves: bool) -> None:
        """Show a position. If it is the one before with one more mark, that mark is animated."""
        scene, old = self._scene, self._scene.board
        if (board.width, board.height) != (old.width, old.height):
            scene.pointer = scene.focus = None
            self.centre_cursor(board)
        if board != old:
            self._animation.stop()
            scene.drawn, scene.hint, scene.outcomes = 1.0, None, {}
            scene.badges, scene.sketch, scene.blunder = {}, Sketch(), None
            if last and last in old.legal_moves() and old.play(last) == board:
                scene.drawn = 0.0
                self._animation.start()
        scene.board, scene.last, scene.accepts_moves = board, last, accepts_moves
        if board != old:
            self._follow_play()
        self._refresh()

    def centre_cursor(self, board: Board) -> None:
        """Put the keyboard's cell in the middle of a new game's board."""
        self._cursor = Move(board.height // 2, board.width // 2)
        self._scene.focus = self._scene.focus and self._cursor

    def show_advice(self, hint: Move | None, outcomes: Mapping[Move, MoveReport | None]) -> None:
        """Ring the hinted cell, and describe each cell by its outcome."""
        self._scene.hint, self._scene.outcomes = hint, outcomes
        self._refresh()

    def show_chalk(
        self, badges: Mapping[Move, Badge], sketch: Sketch, blunder: Move | None
    ) -> None:
        """Draw the coach's labels, lines and ghost marks, and ring the move that they refute."""
        self._scene.badges, self._scene.sketch, self._scene.blunder = badges, sketch, blunder
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(520, 500)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            Artist(Canvas(painter, self._frame()), self._scene, system_theme()).paint(event.rect())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._aim_at(self._frame().cell_at(event.position()), self._scene.focus)

    def leaveEvent(self, event: QEvent) -> None:
        self._aim_at(None, self._scene.focus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._frame().cell_at(event.position())
        if cell and event.button() == Qt.MouseButton.LeftButton:
            self._cursor = cell
            self._aim_at(cell, None)
            self.chosen.emit(*cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has played. The second may have slipped into the next cell."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        board, key = self._scene.board, event.key()
        fits_pad = (board.width, board.height) == (3, 3) or bool(board.small_boards())
        if key in _ARROWS:
            down, across = _ARROWS[key]
            row = min(max(self._cursor.row + down, 0), board.height - 1)
            self._cursor = Move(row, min(max(self._cursor.col + across, 0), board.width - 1))
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9 and fits_pad:
            up, col = divmod(key - Qt.Key.Key_1, 3)  # a number pad has 1 at the bottom left
            self._follow_play()
            self._cursor = cell_in(board_of(self._cursor), 3 * (2 - up) + col)
        elif key not in (*_ENTER, Qt.Key.Key_Space):
            super().keyPressEvent(event)
            return
        self._aim_at(None, self._cursor)
        if key in _ARROWS or event.isAutoRepeat():
            return
        if key in _ENTER and not self._scene.accepts_moves:
            self.confirmed.emit()
        else:
            self.chosen.emit(*self._cursor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._aim_at(None, self._cursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._aim_at(self._scene.pointer, None)

    def _frame(self) -> Frame:
        return Frame(self._scene.board, self.size())

    def _follow_play(self) -> None:
        """Bring the keyboard's cell to the small board that must be played in, if there is one."""
        due = [n for n, small in enumerate(self._scene.board.small_boards()) if small.is_due]
        if len(due) == 1 and board_of(self._cursor) not in due:
            self._cursor = cell_in(due[0], 4)
            self._scene.focus = self._scene.focus and self._cursor

    def _animate(self, drawn: float) -> None:
        scene = self._scene
        scene.drawn = drawn
        # A win's stroke crosses other cells, and so does a small board's big mark.
        if scene.last and not (scene.board.winner() or scene.board.small_boards()):
            self.update(self.cell_rect(*scene.last).toRect())
        else:
            self.update()

    def _aim_at(self, pointer: Move | None, focus: Move | None) -> None:
        if (pointer, focus) != (self._scene.pointer, self._scene.focus):
            self._scene.pointer, self._scene.focus = pointer, focus
            self._refresh()
            self.aimed.emit()

    def _refresh(self) -> None:
        scene, cursor = self._scene, self._cursor
        content = scene.board[cursor] or "empty"
        self.setAccessibleName(f"Board, row {cursor.row}, column {cursor.col}: {content}")
        report = scene.outcomes.get(cursor)
        self.setAccessibleDescription(
            without_coordinates(report.reason) if report else cell_words(scene.board, cursor)
        )
        can_click = scene.accepts_moves and scene.pointer in scene.board.legal_moves()
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if can_click else Qt.CursorShape.ArrowCursor
        )
        self.update()
