"""A game tree as SVG: small boards in rows, each with its value. It uses no style sheet."""

from collections.abc import Sequence

from noughts.engine.game_tree import Node
from noughts.engine.tree_size import tree_size
from noughts.rules import Board, Mark, Move
from noughts.rules.svg import COLOURS, INK, draw_thumbnail
from noughts.terminal.tree_text import KEY, ROLES, number_text, value_text

MAX_LEAVES = 120  # enough for the whole tree of any position with five empty cells
SLIDE_LEAVES = 24  # with more, the boards are too small to read on a slide
_CELL_PX = 22
_GAP_PX = 18  # between two boards in a row
_ROW_GAP_PX = 84  # between two rows, for the values and the edges
_VALUE_PX = 24  # the height of a value's label
_MARGIN_PX = 28
_ROLES_PX = 84  # the width of the column that says MAX and MIN
_LINE_PX = 24  # the height of a line of the caption
_MIN_WIDTH_PX = 780  # so that the caption fits
_GREY = "#667085"
_EDGE = 'stroke="#aab1c0" stroke-width="1.5"'
_BEST_EDGE = f'stroke="{INK}" stroke-width="3"'
_PRUNED_EDGE = f'{_EDGE} stroke-dasharray="2 5"'
_VALUE_COLOURS = {1: COLOURS[Mark.X], 0: _GREY, -1: COLOURS[Mark.O]}


def tree_svg(tree: Node, depth: int, summary: Sequence[str]) -> str:
    """Draw the tree to `depth` moves below its root, above the sentences of a `summary`."""
    picture = _Picture(tree.board)
    tree_width = tree_size(tree, depth).leaves * picture.column_px
    width = max(tree_width + _ROLES_PX + 2 * _MARGIN_PX, _MIN_WIDTH_PX)
    picture.add_subtree(tree, None, depth, (width + _ROLES_PX - tree_width) / 2, level=0)
    top = picture.top_of(picture.levels) - _ROW_GAP_PX / 4
    caption = [_text(_MARGIN_PX, top + _LINE_PX / 2, summary[0], 'font-weight="bold"')]
    for number, sentence in enumerate([*summary[1:], KEY], 1):
        caption.append(_text(_MARGIN_PX, top + (number + 0.5) * _LINE_PX, sentence))
    height = top + len(caption) * _LINE_PX + _MARGIN_PX / 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:g}" '
        f'viewBox="0 0 {width} {height:g}" role="img" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="16" stroke-linecap="round" fill="{INK}">',
        f"<title>The game tree of {tree.board}</title>",
        f'<rect width="{width}" height="{height:g}" fill="#fff"/>',
        *picture.roles(),
        *picture.edges,
        *picture.boards,
        *caption,
        "</svg>\n",
    ]
    return "\n".join(parts)


class _Picture:
    """The shapes of a tree. Each leaf has a column, and a parent is centred over its children."""

    def __init__(self, root: Board) -> None:
        self._root = root
        self._board_height_px = root.height * _CELL_PX
        self._deciding_levels: set[int] = set()  # those in which somebody is to move
        self.column_px = root.width * _CELL_PX + _GAP_PX
        self.levels = 0
        self.edges: list[str] = []
        self.boards: list[str] = []

    def top_of(self, level: int) -> int:
        """The y of the top of the boards that are `level` moves below the root."""
        return _MARGIN_PX + level * (self._board_height_px + _ROW_GAP_PX)

    def add_subtree(
        self, node: Node, move: Move | None, depth: int, left: float, level: int
    ) -> float:
        """Draw a node and all below it in the columns from `left` on, and return its own x."""
        self.levels = max(self.levels, level + 1)
        if node.children:
            self._deciding_levels.add(level)
        x, y = left + self.column_px / 2, self.top_of(level)
        if node.children and depth > 0:
            x = self._add_children(node, depth, left, level)
        self.boards.append(draw_thumbnail(node.board, x, y, _CELL_PX, last=move))
        self.boards.append(_value_label(node, x, y + self._board_height_px + 4))
        return x

    def roles(self) -> list[str]:
        """The labels at the left, which say who moves in each row."""
        shapes = []
        for level in sorted(self._deciding_levels):
            mark = self._root.turn.other if level % 2 else self._root.turn
            middle = self.top_of(level) + self._board_height_px / 2
            pen = f'font-weight="bold" font-size="20" fill="{COLOURS[mark]}"'
            shapes.append(_text(_MARGIN_PX, middle, ROLES[mark].upper(), pen))
            pen = f'font-size="14" fill="{_GREY}"'
            shapes.append(_text(_MARGIN_PX, middle + 19, f"{mark} to move", pen))
        return shapes

    def _add_children(self, node: Node, depth: int, left: float, level: int) -> float:
        """Draw what is below a node, with the edges to it, and return the x of their middle."""
        top = self.top_of(level + 1)
        ends: list[tuple[float, str]] = []  # the x and the pen of each edge
        for move, child in node.children.items():
            x = self.add_subtree(child, move, depth - 1, left, level + 1)
            ends.append((x, _BEST_EDGE if move == node.best_move else _EDGE))
            left += tree_size(child, depth - 1).leaves * self.column_px
        for move in node.pruned_moves:
            x = left + self.column_px / 2
            ends.append((x, _PRUNED_EDGE))
            board = draw_thumbnail(node.board.play(move), x, top, _CELL_PX, last=move)
            self.boards.append(f'<g class="pruned" opacity="0.35">{board}</g>')
            self.boards.append(_pruned_label(node, x, top + self._board_height_px))
            left += self.column_px
        middle = (ends[0][0] + ends[-1][0]) / 2
        start = top - _ROW_GAP_PX + 4 + _VALUE_PX
        for x, pen in sorted(ends, key=lambda end: end[1] == _BEST_EDGE):  # the best on top
            self.edges.append(f'<path d="M{middle:g} {start}L{x:g} {top - 3}" {pen}/>')
        return middle


def _value_label(node: Node, x: float, top: float) -> str:
    """A node's value in a pill, which is filled if the value is exact and hollow for a bound."""
    colour = _VALUE_COLOURS[node.value]
    fill, ink = ("#fff", colour) if node.bound else (colour, "#fff")
    pill = (
        f'<rect x="{x - 23:g}" y="{top + 2:g}" width="46" height="{_VALUE_PX - 2}" rx="11" '
        f'fill="{fill}" stroke="{colour}" stroke-width="1.5"/>'
    )
    pen = f'text-anchor="middle" font-weight="bold" fill="{ink}"'
    return pill + _text(x, top + 18.5, value_text(node), pen)


def _pruned_label(parent: Node, x: float, top: float) -> str:
    """The words under a pruned board: the alpha and the beta that let the search skip it."""
    pen = f'text-anchor="middle" font-size="12" fill="{_GREY}"'
    reason = f"α={number_text(parent.alpha)} ≥ β={number_text(parent.beta)}"
    return _text(x, top + 17, "pruned", pen) + _text(x, top + 31, reason, pen)


def _text(x: float, y: float, words: str, pen: str = "") -> str:
    with_minus_signs = words.replace("-1", "−1")
    return f'<text x="{x:g}" y="{y:g}" {pen}>{with_minus_signs}</text>'
