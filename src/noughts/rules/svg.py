"""A board as SVG, for notebooks. It brings its own background, so it suits dark pages too."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import product
from typing import Protocol

from noughts.rules.marks import Mark, Move
from noughts.rules.small_board import SmallBoard
from noughts.text import printable

_MARGIN_PX = 22  # above and to the left, for the row and column numbers
_GUTTER_PX = 12  # between small boards
COLOURS = {Mark.X: "#e0523c", Mark.O: "#0e8aa6"}
INK = "#1f2533"


class Drawable(Protocol):
    """What a drawing needs of a `Board`, which imports this module and so cannot be named here."""

    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def turn(self) -> Mark: ...
    def __getitem__(self, move: Move) -> Mark | None: ...
    def small_boards(self) -> Sequence[SmallBoard]: ...
    def winning_runs(self) -> list[tuple[Move, Move]]: ...


def draw_svg(board: Drawable, *, last: Move | None = None, caption: str = "") -> str:
    """Draw a board, with a dot by the `last` move, and a caption that stays plain text."""
    drawing = _Drawing(board)
    caption = printable(caption, 90).replace("\ufffe", "").replace("\uffff", "")  # not XML
    across, down = drawing.length(board.width), drawing.length(board.height)
    width = max(across + _MARGIN_PX + 10, 7 * len(caption) + 20)
    left = (width - across + _MARGIN_PX - 10) / 2
    height = down + _MARGIN_PX + (30 if caption else 10)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle" stroke-linecap="round" fill="{INK}">',
        f"<title>{board}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#e3e6ee"/>',
        f'<g transform="translate({left:g} {_MARGIN_PX})">',
        *drawing.numbers(),
        *drawing.cells(dotted=last),
        *drawing.small_boards(),
        *drawing.winning_lines(thickness=7 if board.small_boards() else 3),
        "</g>",
        f'<text x="{width / 2:g}" y="{height - 11}">{escape(caption)}</text>' if caption else "",
        "</svg>",
    ]
    return "".join(parts)


def draw_thumbnail(
    board: Drawable, x: float, top: float, cell_px: int, *, last: Move | None
) -> str:
    """A small board to put in a larger picture, centred on `x`, with the `last` move shaded."""
    drawing = _Drawing(board)
    across, down = drawing.length(board.width), drawing.length(board.height)
    scale = board.width * cell_px / across
    parts = [
        f'<g transform="translate({x - across * scale / 2:g} {top:g}) scale({scale:g})">',
        f'<rect x="-3" y="-3" width="{across + 6}" height="{down + 6}" rx="9" fill="#aab1c0"/>',
        *drawing.cells(shaded=last),
        *drawing.small_boards(),
        *drawing.winning_lines(thickness=7),
        "</g>",
    ]
    return "".join(parts)


class _Drawing:
    """The layers of one board's picture."""

    def __init__(self, board: Drawable) -> None:
        self._board = board
        self._small_boards = board.small_boards()
        self._cell_px = max(24, min(56, 420 // max(board.width, board.height)))
        self._gutter_px = _GUTTER_PX if self._small_boards else 0

    def length(self, cells: int) -> int:
        """The pixels that this many cells take, with the gutters between them."""
        return cells * self._cell_px + (cells - 1) // 3 * self._gutter_px

    def numbers(self) -> Iterator[str]:
        for col in range(self._board.width):
            yield f'<text x="{self._middle(col):g}" y="-6">{col}</text>'
        for row in range(self._board.height):
            yield f'<text x="-11" y="{self._middle(row) + 4:g}">{row}</text>'

    def cells(self, *, dotted: Move | None = None, shaded: Move | None = None) -> Iterator[str]:
        board, side = self._board, self._cell_px
        idle = {cell for small in self._small_boards if not small.is_due for cell in small.cells}
        for cell in map(Move._make, product(range(board.height), range(board.width))):
            y, x = map(self._middle, cell)
            fill = "#f1f3f7" if cell in idle else "#fff"
            if cell == shaded:
                fill = "#ffeeb0"
            yield _square(x, y, side - 2, side / 10, f'fill="{fill}"')
            if mark := board[cell]:
                yield _mark(mark, x, y, side, mark)
            if cell == dotted:
                yield f'<circle cx="{x + side * 0.36:g}" cy="{y - side * 0.36:g}" r="2"/>'

    def small_boards(self) -> Iterator[str]:
        """Outline the boards to play in, fade the closed ones, and put a big mark on those won."""
        side = 3 * self._cell_px
        for small in self._small_boards:
            y, x = (self._middle(start + 1) for start in small.corner)
            if small.is_due:
                pen = f'fill="none" stroke="{COLOURS[self._board.turn]}" stroke-width="2.5"'
                yield _square(x, y, side + 3, 7, f'class="due" {pen}')
            elif small.is_closed:
                cover = "#fff" if small.winner else "#c9ceda"
                yield _square(x, y, side, 6, f'class="closed" fill="{cover}" fill-opacity="0.8"')
            if small.winner:
                yield _mark(small.winner, x, y, side * 1.15, f"big-{small.winner}")

    def winning_lines(self, thickness: int) -> Iterator[str]:
        for run in self._board.winning_runs():
            (y1, x1), (y2, x2) = (map(self._middle, cell) for cell in run)
            ends = f'x1="{x1:g}" y1="{y1:g}" x2="{x2:g}" y2="{y2:g}"'
            yield f'<line {ends} stroke="{INK}" stroke-width="{thickness}"/>'

    def _middle(self, index: int) -> float:
        """The pixel in the middle of the row or column with this number."""
        return self.length(index + 1) - self._cell_px / 2


def _square(x: float, y: float, side: int, radius: float, style: str) -> str:
    return (
        f'<rect x="{x - side / 2:g}" y="{y - side / 2:g}" width="{side}" height="{side}" '
        f'rx="{radius:g}" {style}/>'
    )


def _mark(mark: Mark, x: float, y: float, side: float, css_class: str) -> str:
    pen = f'class="{css_class}" fill="none" stroke="{COLOURS[mark]}" stroke-width="{side / 10:g}"'
    reach = side * 0.23
    if mark is Mark.O:
        return f'<circle cx="{x:g}" cy="{y:g}" r="{reach * 1.1:g}" {pen}/>'
    start, span = f"M{x - reach:g} {y - reach:g}", 2 * reach
    return f'<path d="{start}l{span:g} {span:g}m0 {-span:g}l{-span:g} {span:g}" {pen}/>'
