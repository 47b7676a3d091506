"""Whether a game tree is small enough to search, and how large it is when cut to a depth."""

from functools import cache
from typing import NamedTuple

from noughts.engine.game_tree import Node
from noughts.rules import Board

MAX_POSITIONS = 20_000  # different ones. No more than 17,303 can follow from ten empty cells.


class TreeSize(NamedTuple):
    """How much there is to draw. A pruned move counts as a node and as a leaf."""

    nodes: int
    leaves: int


def is_searchable(board: Board) -> bool:
    """Whether so few different positions can follow that minimax will take only a moment."""
    seen, waiting = {board}, [board]
    while waiting and len(seen) <= MAX_POSITIONS:
        position = waiting.pop()
        new = {position.play(move) for move in position.legal_moves()} - seen
        seen |= new
        waiting += new
    return len(seen) <= MAX_POSITIONS


@cache
def tree_size(node: Node, depth: int) -> TreeSize:
    """The size of a tree that is shown to `depth` moves below this node."""
    if depth == 0 or not node.children:
        return TreeSize(nodes=1, leaves=1)
    sizes = [tree_size(child, depth - 1) for child in node.children.values()]
    pruned = len(node.pruned_moves)
    return TreeSize(
        nodes=1 + pruned + sum(size.nodes for size in sizes),
        leaves=pruned + sum(size.leaves for size in sizes),
    )
