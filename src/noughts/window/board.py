"""The board as a widget: it turns the mouse and the keyboard into cells."""

from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QEvent, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from noughts.coach import Sketch
from noughts.presenter.boards import board_view
from noughts.presenter.view import BoardView, CoachView
from noughts.rules import Board, Move
from noughts.window.board_painter import BoardPainter, Scene
from noughts.window.canvas import Canvas
from noughts.window.geometry import BoardGeometry
from noughts.window.theme import system_theme

ANIMATION_MS = 220
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROW_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_SILENT_COACH = CoachView(
    words="",
    is_guidance=False,
    spoken="",
    step="",
    hint=None,
    sketch=Sketch(),
    next_boards=(),
    badges=(),
    previews=(),
)


class BoardDisplay(QWidget):
    """Paints a position and reports the cells that are chosen. It never changes a game."""

    chosen = Signal(int, int)  # a row and a column
    confirmed = Signal()  # Enter was pressed when no move was wanted
    pointed = Signal()  # the mouse or the keyboard has gone to another cell

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._scene = Scene(board_view(Board(), legal=Board().legal_moves()), _SILENT_COACH)
        self._cursor = Move(1, 1)  # the keyboard's cell, which is outlined once a key is used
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
        return self._geometry().cell_rect(row, col)

    def pointed_cell(self) -> Move | None:
        """The cell under the mouse or, failing that, the one that the keyboard has outlined."""
        return self._scene.hovered or self._scene.focused

    def show_view(self, board: BoardView, coach: CoachView) -> None:
        """Show a position, and what the coach draws on it. A newly played mark is animated."""
        scene, old = self._scene, self._scene.board
        scene.board, scene.coach = board, coach
        if (len(board.rows), len(board.rows[0])) != (len(old.rows), len(old.rows[0])):
            scene.hovered = scene.focused = None
            self.centre_cursor()
        if board.rows != old.rows:
            self._animation.stop()
            scene.progress = 1.0
            if _rows_before_last_move(board) == list(old.rows):
                scene.progress = 0.0
                self._animation.start()
            self._move_cursor_to_due_board()
        self._describe_cells()
        self.update()

    def centre_cursor(self) -> None:
        """Put the keyboard's cell in the middle of the board, or of the small board to play in."""
        rows = self._scene.board.rows
        self._move_cursor(Move(len(rows) // 2, len(rows[0]) // 2))
        self._move_cursor_to_due_board()
        self._describe_cells()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(520, 500)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._geometry())
            BoardPainter(canvas, self._scene, system_theme()).paint(event.region())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(hovered=self._geometry().cell_at(event.position()), focused=self._scene.focused)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(hovered=None, focused=self._scene.focused)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._geometry().cell_at(event.position())
        if cell and event.button() == Qt.MouseButton.LeftButton:
            self._cursor = cell
            self._point(hovered=cell, focused=None)
            self.chosen.emit(*cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore a double click's second press, which may have slipped into the next cell."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        board, key = self._scene.board, event.key()
        if key in _ARROW_KEYS:
            down, across = _ARROW_KEYS[key]
            row = min(max(self._cursor.row + down, 0), len(board.rows) - 1)
            col = min(max(self._cursor.col + across, 0), len(board.rows[0]) - 1)
            self._cursor = Move(row, col)
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9 and (cells := self._number_pad_cells()):
            up, col = divmod(key - Qt.Key.Key_1, 3)  # a number pad has 1 at the bottom left
            self._cursor = cells[3 * (2 - up) + col]
        elif key not in (*_ENTER_KEYS, Qt.Key.Key_Space):
            super().keyPressEvent(event)
            return
        self._point(hovered=None, focused=self._cursor)
        if key in _ARROW_KEYS or event.isAutoRepeat():
            return
        if key in _ENTER_KEYS and not board.legal:
            self.confirmed.emit()
        else:
            self.chosen.emit(*self._cursor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._point(hovered=None, focused=self._cursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(hovered=self._scene.hovered, focused=None)

    def _geometry(self) -> BoardGeometry:
        return BoardGeometry(self._scene.board, self.size())

    def _due_cells(self) -> Sequence[Move]:
        """The cells of the small board to play in; none if there is no such board, or a choice."""
        due = [small for small in self._scene.board.small_boards if small.is_due]
        return due[0].cells if len(due) == 1 else ()

    def _number_pad_cells(self) -> Sequence[Move]:
        """The nine cells that the digits stand for, in reading order; none on a larger grid."""
        board = self._scene.board
        for small in board.small_boards:
            if self._cursor in small.cells:
                return self._due_cells() or small.cells
        if len(board.rows) == len(board.rows[0]) == 3:
            return [Move(row, col) for row in range(3) for col in range(3)]
        return ()

    def _move_cursor(self, cell: Move) -> None:
        self._cursor = cell
        if self._scene.focused:
            self._scene.focused = cell

    def _move_cursor_to_due_board(self) -> None:
        cells = self._due_cells()
        if cells and self._cursor not in cells:
            self._move_cursor(cells[len(cells) // 2])

    def _animate(self, progress: float) -> None:
        self._scene.progress = progress
        board = self._scene.board
        # A winning line crosses other cells, and so does a small board's big mark.
        if board.last and not (board.strikes or board.small_boards):
            self.update(self.cell_rect(*board.last).toRect())
        else:
            self.update()

    def _point(self, *, hovered: Move | None, focused: Move | None) -> None:
        """Note the mouse's and the keyboard's cells, and repaint no more than that changes."""
        before = self._scene.hovered, self._scene.focused
        if (hovered, focused) == before:
            return
        self._scene.hovered, self._scene.focused = hovered, focused
        for cell in filter(None, (*before, hovered, focused)):
            self.update(self.cell_rect(*cell).toRect().adjusted(-1, -1, 1, 1))
        corner = self.cell_rect(0, 0).toRect()
        self.update(0, 0, self.width(), corner.top())  # the columns' numbers
        self.update(0, 0, corner.left(), self.height())  # the rows' numbers
        self._describe_cells()
        self.pointed.emit()

    def _describe_cells(self) -> None:
        """Tell a screen reader of the keyboard's cell, and shape the mouse's pointer to its own."""
        board, cursor = self._scene.board, self._cursor
        previews = (each.words for each in self._scene.coach.previews if each.cell == cursor)
        self.setAccessibleName(f"Board: {board.labels[cursor.row][cursor.col]}")
        self.setAccessibleDescription(next(previews, "") or board.where_to_play)
        can_click = self._scene.hovered in board.legal
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if can_click else Qt.CursorShape.ArrowCursor
        )


def _rows_before_last_move(board: BoardView) -> list[str]:
    """A board's rows, with the last move's cell empty again."""
    rows = list(board.rows)
    if board.last:
        row, col = board.last
        rows[row] = f"{rows[row][:col]}-{rows[row][col + 1 :]}"
    return rows
