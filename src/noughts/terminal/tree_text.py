"""A game tree as text, with a line for each position, and the words that its picture shares."""

from collections.abc import Iterator
from typing import NamedTuple

from noughts.engine.game_tree import Node
from noughts.engine.tree_size import tree_size
from noughts.rules import Mark
from noughts.terminal.boards import COLOURS
from noughts.terminal.console import can_draw, paint, wrap

MAX_LINES = 2_000  # enough for the whole tree of any position with six empty cells
KEY = "X maximises and O minimises: +1 is a win for X, 0 a draw, -1 a win for O."
ROLES = {Mark.X: "max", Mark.O: "min"}
RESULTS = {1: "X wins", 0: "draw", -1: "O wins"}
_PLAIN_SIGNS = str.maketrans({"├": "|", "└": "`", "│": "|", "─": "-", "≥": ">=", "≤": "<="})


class _Row(NamedTuple):
    """One line of the table. A pruned move has neither a value nor a count."""

    move: str
    position: str
    value: str
    visited: str
    note: str


def tree_text(tree: Node, depth: int) -> str:
    """The tree to `depth` moves below its root, as a table in the order of the search."""
    rows = [_Row("Move", "Position", "Value", "Visited", "How"), *_rows(tree, depth, "start", "")]
    rows = [_Row(*map(_for_terminal, row)) for row in rows]
    move, position, value, visited, _ = (max(map(len, cells)) for cells in zip(*rows, strict=True))
    lines = [wrap(KEY), ""]
    for row in rows:
        line = (
            f"{row.move:{move}}  {row.position:{position}}  {row.value:>{value}}  "
            f"{row.visited:>{visited}}  {row.note}"
        )
        lines.append(_coloured(line) if row.value else paint(line, dim=True))
    return "\n".join(lines)


def summary(tree: Node, depth: int, *, full: Node, pruned: Node) -> list[str]:
    """Sentences on a tree's value, on the work of both searches, and on how to read what is shown.

    `tree` is one of `full`, which minimax searched, and `pruned`, which alpha-beta did.
    """
    result = RESULTS[tree.value] if tree.value else "it is a draw"
    if tree.best_move is None:
        return [f"The value is {value_text(tree)}: the game is over, and {result}."]
    sentences = [
        f"The value is {value_text(tree)}: {result} with best play. "
        f"{tree.board.turn} chooses {tree.best_move}.",
        f"Minimax visits {full.visited:,} positions, and alpha-beta visits {pruned.visited:,}.",
    ]
    if tree_size(tree, depth) != tree_size(tree, depth + 1):
        sentences.append(f"The search goes to the end of the game, but is shown to depth {depth}.")
    if tree.visited < full.visited:
        sentences.append("A value after ≥ or ≤ is only a bound, as moves below it were pruned.")
    return sentences


def summary_text(sentences: list[str]) -> str:
    """The sentences of a `summary`, each on a line of its own."""
    return "\n".join(wrap(_for_terminal(sentence)) for sentence in sentences)


def value_text(node: Node) -> str:
    """A node's value, after ≥ or ≤ if pruning has left it only a bound."""
    return {"lower": "≥", "upper": "≤", None: ""}[node.bound] + number_text(node.value)


def number_text(number: float) -> str:
    """A value, an alpha or a beta, with its sign.

    >>> [number_text(number) for number in (-1, 0, 1)]
    ['-1', '0', '+1']
    """
    return f"{number:+}" if number else "0"


def _rows(node: Node, depth: int, label: str, indent: str) -> Iterator[_Row]:
    """The row of a node, and then those of the nodes below it, which begin with `indent`."""
    board = node.board
    yield _Row(label, str(board), value_text(node), f"{node.visited:,}", _how(node))
    if depth == 0:
        return
    for move in board.legal_moves():
        is_last = move == board.legal_moves()[-1]
        label = f"{indent}{'└─' if is_last else '├─'} {board.turn} {move}"
        if child := node.children.get(move):
            yield from _rows(child, depth - 1, label, indent + ("   " if is_last else "│  "))
        else:
            reason = f"pruned: alpha {number_text(node.alpha)} ≥ beta {number_text(node.beta)}"
            yield _Row(label, str(board.play(move)), "", "", reason)


def _how(node: Node) -> str:
    """Where a node's value comes from: the end of the game, or its children. A pruned one is ?."""
    if not node.children:
        return RESULTS[node.value]
    values = [value_text(child) for child in node.children.values()]
    values += ["?"] * len(node.pruned_moves)
    return f"{ROLES[node.board.turn]}({', '.join(values)})"


def _for_terminal(text: str) -> str:
    return text if can_draw() else text.translate(_PLAIN_SIGNS)


def _coloured(line: str) -> str:
    for mark, colour in COLOURS.items():
        line = line.replace(mark, paint(mark, colour))
    return line
