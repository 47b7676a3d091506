"""What the coach draws on the board: badges, threats and ghost marks."""

from PySide6.QtCore import QRectF

from noughts.presenter.view import BadgeView, CoachView
from noughts.rules import Mark
from noughts.window.canvas import Canvas
from noughts.window.shapes import inset
from noughts.window.theme import Theme, with_opacity


def draw_badges(canvas: Canvas, theme: Theme, coach: CoachView) -> None:
    """Label cells. Outcomes fade behind a sketch, and are left out of the cells that it uses."""
    sketch = coach.sketch
    covered = {*sketch.cells, *(ghost.move for ghost in sketch.ghosts)}
    for badge in coach.badges:
        if badge.kind == "refuted":
            _draw_refuted_move(canvas, theme, badge)
        elif badge.cell not in covered:
            canvas.painter.setOpacity(0.4 if sketch.strokes or sketch.length > 1 else 1)
            _draw_outcome(canvas, theme, badge)
            canvas.painter.setOpacity(1)


def draw_threats(canvas: Canvas, theme: Theme, coach: CoachView) -> None:
    """Highlight the cells that the coach speaks of, and draw each threat in its side's colour."""
    canvas.fill_cells(coach.sketch.cells, with_opacity(theme.highlight, 0.3))
    for cell in coach.sketch.cells:
        canvas.outline_cell(cell, theme.highlight)
    thickness = 0.05 if canvas.has_large_cells else 0.14
    for mark, first, last in coach.sketch.strokes:
        canvas.strike_through(first, last, with_opacity(theme.mark_colour(mark), 0.5), thickness)


def draw_ghosts(canvas: Canvas, theme: Theme, coach: CoachView) -> None:
    """Draw the moves to come as faint marks, numbered if there are several."""
    side, is_numbered = canvas.cell_pixels, coach.sketch.length > 1
    for number, mark, cell in coach.sketch.ghosts:
        colour, tile = theme.mark_colour(mark), canvas.tile(cell)
        if canvas.has_large_cells or not is_numbered:
            canvas.mark(cell, mark, with_opacity(colour, 0.4))
            tag = QRectF(tile.left() + side * 0.04, tile.top() + side * 0.04, side / 4, side / 4)
        else:  # the number takes the mark's place
            tag = inset(tile, side * 0.1)
        if is_numbered:
            canvas.fill_rect(tag, colour, tag.width() * (0.5 if mark is Mark.O else 0.18))
            canvas.text(tag, str(number), theme.on_accent, tag.width() * 0.66)


def _draw_refuted_move(canvas: Canvas, theme: Theme, badge: BadgeView) -> None:
    """Outline and label a wrong move, so that it cannot be taken for a hint."""
    side, tile = canvas.cell_pixels, canvas.tile(badge.cell)
    canvas.fill_cells([badge.cell], with_opacity(theme.loss, 0.12))
    canvas.outline_cell(badge.cell, theme.loss)
    if canvas.has_large_cells:
        strip = tile.adjusted(0, tile.height() - max(15, side / 6), 0, 0)
        canvas.fill_rect(strip, theme.loss, side * 0.08)
        canvas.text(strip, badge.text, theme.on_accent, max(10, side * 0.1))


def _draw_outcome(canvas: Canvas, theme: Theme, badge: BadgeView) -> None:
    colour, opacity = {
        "win": (theme.win, 0.2),
        "draw": (theme.muted, 0),
        "loss": (theme.loss, 0.07),
        "saves": (theme.win, 1),
        "ranked": (theme.accent, 0.16),
    }[badge.kind]
    side, tile, is_solid = canvas.cell_pixels, canvas.tile(badge.cell), opacity == 1
    text_colour = theme.on_accent if is_solid else colour
    canvas.fill_cells([badge.cell], with_opacity(colour, opacity))
    if canvas.has_large_cells:
        canvas.text(tile, badge.text, text_colour, max(13, side * 0.14))
    else:
        canvas.text(tile, badge.sign, text_colour, side * (0.7 if is_solid else 0.48))
