"""A board as SVG, for notebooks. It brings its own background, so it suits dark pages too."""

from collections.abc import Iterator
from html import escape

from noughts.rules.board import Board, emptied
from noughts.rules.marks import Mark, Move
from noughts.rules.pictures import winning_runs
from noughts.rules.wording import printable

_MARGIN = 22
_COLOURS = {Mark.X: "#e0523c", Mark.O: "#0e8aa6"}
_INK = "#1f2533"


def svg(board: Board, *, last: Move | None = None, caption: str = "") -> str:
    """Draw a board, with a dot by the `last` move, and a caption that stays plain text."""
    side = max(24, min(56, 420 // max(board.width, board.height)))
    caption = printable(caption, 90)
    width = max(board.width * side + _MARGIN + 10, 7 * len(caption) + 20)
    height = board.height * side + _MARGIN + (30 if caption else 10)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle" stroke-linecap="round" fill="{_INK}">',
        f"<title>{board}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#e3e6ee"/>',
        f'<g transform="translate({(width - board.width * side + _MARGIN - 10) / 2:g} {_MARGIN})">',
        *_drawing(board, side, last),
        "</g>",
        f'<text x="{width / 2:g}" y="{height - 11}">{escape(caption)}</text>' if caption else "",
        "</svg>",
    ]
    return "".join(parts)


def _drawing(board: Board, side: int, last: Move | None) -> Iterator[str]:
    def centre(cell: Move) -> tuple[float, float]:
        return (cell.col + 0.5) * side, (cell.row + 0.5) * side

    for col in range(board.width):
        yield f'<text x="{(col + 0.5) * side:g}" y="-6">{col}</text>'
    for row in range(board.height):
        yield f'<text x="-11" y="{(row + 0.5) * side + 4:g}">{row}</text>'
    for cell in emptied(board).legal_moves():
        (x, y), tile, reach = centre(cell), side - 2, side * 0.23
        yield (
            f'<rect x="{x - tile / 2:g}" y="{y - tile / 2:g}" width="{tile}" height="{tile}" '
            f'rx="{side / 10:g}" fill="#fff"/>'
        )
        if mark := board[cell]:
            pen = (
                f'class="{mark}" fill="none" stroke="{_COLOURS[mark]}" stroke-width="{side / 10:g}"'
            )
            if mark is Mark.O:
                yield f'<circle cx="{x:g}" cy="{y:g}" r="{reach * 1.1:g}" {pen}/>'
            else:
                start, span = f"M{x - reach:g} {y - reach:g}", 2 * reach
                yield f'<path d="{start}l{span:g} {span:g}m0 {-span:g}l{-span:g} {span:g}" {pen}/>'
        if cell == last:
            yield f'<circle cx="{x + side * 0.36:g}" cy="{y - side * 0.36:g}" r="2"/>'
    for run in winning_runs(board):
        (x1, y1), (x2, y2) = map(centre, run)
        ends = f'x1="{x1:g}" y1="{y1:g}" x2="{x2:g}" y2="{y2:g}"'
        yield f'<line {ends} stroke="{_INK}" stroke-width="3"/>'
