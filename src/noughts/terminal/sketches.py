"""The coach's marks on a board in text. Each reads back as an empty cell when it is pasted."""

from collections.abc import Mapping

from noughts.coach import Badge, Sketch, Stroke
from noughts.rules import Board, Mark, Move
from noughts.terminal.boards import COLOURS, draw_grid
from noughts.terminal.console import paint

MAX_NUMBER = 99  # a cell has room for two digits and a letter
_BADGES = {
    "win": ("W{number}", "green"),
    "draw": ("=", "yellow"),
    "loss": ("L{number}", "magenta"),
    "saves": ("!", "green"),
    "ranked": ("?", "yellow"),
}


def draw_sketch(board: Board, sketch: Sketch, *, star: Move | None = None) -> str:
    """Ghost marks as `1x`, lit cells as `!`, and strokes in colour. A ghost hides the `star`."""
    notes = dict.fromkeys((cell for cell in sketch.cells if not board[cell]), _note("!", "yellow"))
    if star:
        notes[star] = _note("*", "green")
    for number, mark, move in sketch.ghosts[:MAX_NUMBER]:
        notes[move] = _note(ghost_name(number, mark), COLOURS[mark])
    tints = {cell: each.mark for each in sketch.strokes for cell in _cells_under(board, each)}
    return draw_grid(board, notes=notes, tints=tints)


def draw_badges(board: Board, badges: Mapping[Move, Badge]) -> str:
    """A board with the outcomes of its moves."""
    return draw_grid(board, notes={move: _badge_note(badge) for move, badge in badges.items()})


def ghost_name(number: int, mark: Mark) -> str:
    """How a mark that has not been played is written."""
    return f"{number}{mark.lower()}"


def _badge_note(badge: Badge) -> str:
    text, colour = ("*", "green") if badge == Badge("ranked", 1) else _BADGES[badge.kind]
    return _note(text.format(number=badge.number or ""), colour, reverse=badge.kind == "saves")


def _note(text: str, colour: str, *, reverse: bool = False) -> str:
    return paint(text.rjust(2).ljust(3), colour, reverse=reverse)


def _cells_under(board: Board, stroke: Stroke) -> list[Move]:
    _, first, last = stroke
    down, across = last.row - first.row, last.col - first.col
    steps = max(abs(down), abs(across))
    cells = [
        Move(first.row + down * n // steps, first.col + across * n // steps)
        for n in range(steps + 1)
    ]
    crossed = [small for small in board.small_boards() if set(small.cells) & set(cells)]
    if len(crossed) > 1:  # a line of whole boards
        return [cell for small in crossed for cell in small.cells]
    return cells
