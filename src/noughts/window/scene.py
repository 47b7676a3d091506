"""What the board widget shows, and the order in which it is painted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QRect, QRectF, Qt

from noughts.coach import Badge, MoveReport, Sketch
from noughts.rules import Board, Mark, Move
from noughts.rules.ultimate import board_of
from noughts.window import chalk
from noughts.window.canvas import Canvas
from noughts.window.frame import MARGIN
from noughts.window.shapes import inset
from noughts.window.small_boards import draw_destination, draw_results, draw_trays
from noughts.window.theme import Theme, faded


@dataclass
class Scene:
    """Everything that decides how the board looks."""

    board: Board
    last: Move | None = None
    drawn: float = 1.0  # how far the last mark's animation has come
    accepts_moves: bool = True
    pointer: Move | None = None
    focus: Move | None = None
    hint: Move | None = None
    outcomes: Mapping[Move, MoveReport | None] = field(default_factory=dict)  # None: not yet known
    badges: Mapping[Move, Badge] = field(default_factory=dict)
    sketch: Sketch = field(default_factory=Sketch)
    blunder: Move | None = None  # the move that the sketch refutes


class Artist:
    """Paints one scene once, from the back to the front."""

    def __init__(self, canvas: Canvas, scene: Scene, theme: Theme) -> None:
        self._canvas, self._scene, self._theme = canvas, scene, theme
        self._smalls = scene.board.small_boards()

    def paint(self, area: QRect) -> None:
        """Paint the scene, but skip the cells outside `area`: an animation needs only one."""
        canvas, scene, theme = self._canvas, self._scene, self._theme
        self._numbers()
        cells = canvas.frame.cells_in(area)
        self._ground(cells)
        if scene.last:
            self._last_move(scene.last, scene.board.turn.other)
        if scene.hint:
            canvas.fill([scene.hint], faded(theme.win, 0.15))
        if scene.blunder:
            chalk.draw_blunder(canvas, theme, scene.blunder)
        chalk.draw_badges(canvas, theme, scene.badges, scene.sketch)
        chalk.draw_threats(canvas, theme, scene.sketch)
        self._marks(cells)
        draw_results(canvas, theme, scene.board, scene.last, scene.drawn)
        chalk.draw_ghosts(canvas, theme, scene.sketch)
        self._aim()
        for first, last in scene.board.winning_runs():
            canvas.strike(first, last, theme.ink, 0.05, scene.drawn, scale=3 if self._smalls else 1)

    def _ground(self, cells: list[Move]) -> None:
        canvas, scene, theme = self._canvas, self._scene, self._theme
        if self._smalls:
            draw_trays(canvas, theme, scene.board)
            aim = (scene.pointer or scene.focus) if scene.accepts_moves else None
            legal = scene.board.legal_moves()
            if move := next((cell for cell in (aim, scene.hint) if cell in legal), None):
                draw_destination(canvas, theme, scene.board, move)
            return
        if not canvas.is_roomy:  # thin gaps need more contrast to read as a grid
            canvas.patch(inset(canvas.frame.whole(), -1), theme.edge, 5)
        canvas.fill(cells, theme.card)

    def _marks(self, cells: list[Move]) -> None:
        scene, winning = self._scene, self._scene.board.winning_cells()
        for cell in cells:
            if mark := scene.board[cell]:
                opacity = 0.45 if winning and cell not in winning else 1
                if self._smalls and self._smalls[board_of(cell)].is_closed:
                    opacity = 0.16
                colour = faded(self._theme.of(mark), opacity)
                self._canvas.mark(cell, mark, colour, scene.drawn if cell == scene.last else 1)

    def _aim(self) -> None:
        canvas, scene, theme, board = self._canvas, self._scene, self._theme, self._scene.board
        if (cell := scene.pointer) and cell in board.legal_moves():
            if cell in scene.outcomes or any(cell == each.move for each in scene.sketch.ghosts):
                canvas.outline(cell, theme.faint)
            elif scene.accepts_moves:
                canvas.mark(cell, board.turn, faded(theme.of(board.turn), 0.22))
        if scene.focus:
            canvas.outline(scene.focus, theme.accent)
        if scene.hint:
            canvas.outline(scene.hint, theme.win, Qt.PenStyle.DashLine)

    def _numbers(self) -> None:
        board, side = self._scene.board, self._canvas.side
        aim = self._scene.pointer or self._scene.focus or Move(-1, -1)
        at, out = self._canvas.frame.rect, MARGIN + (side * 0.1 if self._smalls else 0)
        top = [QRectF(at(0, n).x(), at(0, n).y() - out, side, MARGIN) for n in range(board.width)]
        left = [QRectF(at(n, 0).x() - out, at(n, 0).y(), MARGIN, side) for n in range(board.height)]
        labels = [(rect, n, n == aim.col) for n, rect in enumerate(top)]
        labels += [(rect, n, n == aim.row) for n, rect in enumerate(left)]
        for rect, number, is_aimed in labels:
            colour = self._theme.ink if is_aimed else self._theme.faint
            self._canvas.text(rect, str(number), colour, min(13, side * 0.55), bold=is_aimed)

    def _last_move(self, cell: Move, mark: Mark) -> None:
        """A tint, and a dot in the corner for those who cannot see the tint."""
        canvas = self._canvas
        canvas.fill([cell], faded(self._theme.of(mark), 0.14))
        tile = inset(canvas.tile(cell), max(1, canvas.side * 0.06))
        size = max(4, canvas.side * 0.06)
        canvas.disc(QRectF(tile.right() - size, tile.top(), size, size), self._theme.ink)
