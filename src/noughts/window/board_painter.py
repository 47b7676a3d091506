"""What the board widget shows, and the order in which it is painted."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QRegion

from noughts.presenter.view import BoardView, CoachView
from noughts.rules import Mark, Move
from noughts.window import overlays, small_boards
from noughts.window.canvas import Canvas
from noughts.window.geometry import MARGIN_PIXELS, SMALL_BOARD_CELLS
from noughts.window.shapes import inset
from noughts.window.theme import Theme, with_opacity


@dataclass
class Scene:
    """Everything that decides how the board looks."""

    board: BoardView
    coach: CoachView
    progress: float = 1.0  # how far the last mark's animation has come, from 0 to 1
    hovered: Move | None = None  # the cell under the mouse
    focused: Move | None = None  # the keyboard's cell, while the keyboard is in use


class BoardPainter:
    """Paints one scene once, from the back to the front."""

    def __init__(self, canvas: Canvas, scene: Scene, theme: Theme) -> None:
        self._canvas, self._scene, self._theme = canvas, scene, theme

    def paint(self, area: QRegion) -> None:
        """Paint the scene, but skip the cells outside `area`: often only two have changed."""
        canvas, scene, theme = self._canvas, self._scene, self._theme
        board, coach = scene.board, scene.coach
        cells = canvas.geometry.cells_in(area)
        self._draw_coordinates()
        self._draw_background(cells)
        if board.last:
            self._draw_last_move(board.last, board.turn.other)
        if coach.hint:
            canvas.fill_cells([coach.hint], with_opacity(theme.win, 0.15))
        overlays.draw_badges(canvas, theme, coach)
        overlays.draw_threats(canvas, theme, coach)
        self._draw_marks(cells)
        small_boards.draw_results(canvas, theme, board, scene.progress)
        overlays.draw_ghosts(canvas, theme, coach)
        if scene.hovered:
            self._draw_hovered(scene.hovered)
        if scene.focused:
            canvas.outline_cell(scene.focused, theme.accent)
        if coach.hint:
            canvas.outline_cell(coach.hint, theme.win, Qt.PenStyle.DashLine)
        mark_cells = SMALL_BOARD_CELLS if board.small_boards else 1
        for ends in board.strikes:
            canvas.strike_through(*ends, theme.text, 0.05, scene.progress, mark_cells=mark_cells)

    def _draw_coordinates(self) -> None:
        """Number the rows and columns, in bold for the cell that is pointed at."""
        scene, side, cell_rect = (
            self._scene,
            self._canvas.cell_pixels,
            self._canvas.geometry.cell_rect,
        )
        pointed = scene.hovered or scene.focused or Move(-1, -1)
        offset = MARGIN_PIXELS + (side * 0.1 if scene.board.small_boards else 0)
        for col in range(len(scene.board.rows[0])):
            cell = cell_rect(0, col)
            above = QRectF(cell.x(), cell.y() - offset, side, MARGIN_PIXELS)
            self._draw_number(above, col, bold=col == pointed.col)
        for row in range(len(scene.board.rows)):
            cell = cell_rect(row, 0)
            beside = QRectF(cell.x() - offset, cell.y(), MARGIN_PIXELS, side)
            self._draw_number(beside, row, bold=row == pointed.row)

    def _draw_number(self, rect: QRectF, number: int, *, bold: bool) -> None:
        colour = self._theme.text if bold else self._theme.muted
        pixels = min(13, self._canvas.cell_pixels * 0.55)
        self._canvas.text(rect, str(number), colour, pixels, bold=bold)

    def _draw_background(self, cells: list[Move]) -> None:
        canvas, scene, theme = self._canvas, self._scene, self._theme
        if scene.board.small_boards:
            small_boards.draw_backgrounds(canvas, theme, scene.board)
            small_boards.draw_next_boards(canvas, theme, scene.board, scene.coach.next_boards)
            return
        if not canvas.has_large_cells:  # thin gaps need more contrast to read as a grid
            canvas.fill_rect(inset(canvas.geometry.board_rect(), -1), theme.border, 5)
        canvas.fill_cells(cells, theme.card)

    def _draw_last_move(self, cell: Move, mark: Mark) -> None:
        """Tint the cell, and put a dot in its corner for those who cannot see the tint."""
        canvas = self._canvas
        canvas.fill_cells([cell], with_opacity(self._theme.mark_colour(mark), 0.14))
        tile = inset(canvas.tile(cell), max(1, canvas.cell_pixels * 0.06))
        size = max(4, canvas.cell_pixels * 0.06)
        dot = QRectF(tile.right() - size, tile.top(), size, size)
        canvas.fill_rect(dot, self._theme.text, size / 2)

    def _draw_marks(self, cells: list[Move]) -> None:
        """Draw the X's and O's. They are dim in a closed small board, or outside a winning line."""
        board = self._scene.board
        closed = {cell for small in board.small_boards if small.is_closed for cell in small.cells}
        for cell in cells:
            if (letter := board.rows[cell.row][cell.col]) == "-":
                continue
            opacity = 0.45 if board.winning and cell not in board.winning else 1
            mark = Mark(letter)
            colour = with_opacity(
                self._theme.mark_colour(mark), 0.16 if cell in closed else opacity
            )
            self._canvas.mark(cell, mark, colour, self._scene.progress if cell == board.last else 1)

    def _draw_hovered(self, cell: Move) -> None:
        """Draw a faint mark under the mouse, or only an outline where the coach has drawn."""
        board, coach, theme = self._scene.board, self._scene.coach, self._theme
        used = [ghost.move for ghost in coach.sketch.ghosts] + [each.cell for each in coach.badges]
        if cell in used:
            self._canvas.outline_cell(cell, theme.muted)
        elif cell in board.legal:
            self._canvas.mark(cell, board.turn, with_opacity(theme.mark_colour(board.turn), 0.22))
