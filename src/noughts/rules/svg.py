"""A board as SVG, for notebooks. It brings its own background, so it suits dark pages too."""

from collections.abc import Iterator
from html import escape
from itertools import product

from noughts.rules.board import Board
from noughts.rules.marks import Mark, Move
from noughts.rules.ultimate import board_of
from noughts.text import printable

_MARGIN = 22
_GUTTER = 12  # between ultimate's small boards
_COLOURS = {Mark.X: "#e0523c", Mark.O: "#0e8aa6"}
_INK = "#1f2533"


def svg(board: Board, last: Move | None, caption: str) -> str:
    """Draw a board, with a dot by the `last` move, and a caption that stays plain text."""
    drawing, caption = _Drawing(board), printable(caption, 90)
    across, down = drawing.length(board.width), drawing.length(board.height)
    width = max(across + _MARGIN + 10, 7 * len(caption) + 20)
    left = (width - across + _MARGIN - 10) / 2
    height = down + _MARGIN + (30 if caption else 10)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle" stroke-linecap="round" fill="{_INK}">',
        f"<title>{board}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#e3e6ee"/>',
        f'<g transform="translate({left:g} {_MARGIN})">',
        *drawing.numbers(),
        *drawing.cells(last),
        *drawing.small_boards(),
        *drawing.strikes(),
        "</g>",
        f'<text x="{width / 2:g}" y="{height - 11}">{escape(caption)}</text>' if caption else "",
        "</svg>",
    ]
    return "".join(parts)


class _Drawing:
    """The layers of one board's picture."""

    def __init__(self, board: Board) -> None:
        self._board, self._smalls = board, board.small_boards()
        self._side = max(24, min(56, 420 // max(board.width, board.height)))
        self._gutter = _GUTTER if self._smalls else 0

    def length(self, cells: int) -> int:
        return cells * self._side + (cells - 1) // 3 * self._gutter

    def numbers(self) -> Iterator[str]:
        for col in range(self._board.width):
            yield f'<text x="{self._middle(col):g}" y="-6">{col}</text>'
        for row in range(self._board.height):
            yield f'<text x="-11" y="{self._middle(row) + 4:g}">{row}</text>'

    def cells(self, last: Move | None) -> Iterator[str]:
        board, side = self._board, self._side
        for cell in map(Move._make, product(range(board.height), range(board.width))):
            y, x = map(self._middle, cell)
            is_idle = self._smalls and not self._smalls[board_of(cell)].is_due
            yield _square(x, y, side - 2, side / 10, f'fill="{"#f1f3f7" if is_idle else "#fff"}"')
            if mark := board[cell]:
                yield _mark(mark, x, y, side, mark)
            if cell == last:
                yield f'<circle cx="{x + side * 0.36:g}" cy="{y - side * 0.36:g}" r="2"/>'

    def small_boards(self) -> Iterator[str]:
        """Rim the boards to play in, veil the closed ones, and put a big mark on those won."""
        side = 3 * self._side
        for small in self._smalls:
            y, x = (self._middle(start + 1) for start in small.corner)
            if small.is_due:
                pen = f'fill="none" stroke="{_COLOURS[self._board.turn]}" stroke-width="2.5"'
                yield _square(x, y, side + 3, 7, f'class="due" {pen}')
            elif small.is_closed:
                veil = "#fff" if small.winner else "#c9ceda"
                yield _square(x, y, side, 6, f'class="closed" fill="{veil}" fill-opacity="0.8"')
            if small.winner:
                yield _mark(small.winner, x, y, side * 1.15, f"big-{small.winner}")

    def strikes(self) -> Iterator[str]:
        for run in self._board.winning_runs():
            (y1, x1), (y2, x2) = (map(self._middle, cell) for cell in run)
            ends = f'x1="{x1:g}" y1="{y1:g}" x2="{x2:g}" y2="{y2:g}"'
            yield f'<line {ends} stroke="{_INK}" stroke-width="{7 if self._smalls else 3}"/>'

    def _middle(self, line: int) -> float:
        return self.length(line + 1) - self._side / 2


def _square(x: float, y: float, side: int, radius: float, style: str) -> str:
    return (
        f'<rect x="{x - side / 2:g}" y="{y - side / 2:g}" width="{side}" height="{side}" '
        f'rx="{radius:g}" {style}/>'
    )


def _mark(mark: Mark, x: float, y: float, side: float, name: str) -> str:
    pen = f'class="{name}" fill="none" stroke="{_COLOURS[mark]}" stroke-width="{side / 10:g}"'
    reach = side * 0.23
    if mark is Mark.O:
        return f'<circle cx="{x:g}" cy="{y:g}" r="{reach * 1.1:g}" {pen}/>'
    start, span = f"M{x - reach:g} {y - reach:g}", 2 * reach
    return f'<path d="{start}l{span:g} {span:g}m0 {-span:g}l{-span:g} {span:g}" {pen}/>'
