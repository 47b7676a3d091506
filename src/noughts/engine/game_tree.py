"""Minimax and alpha-beta as a textbook has them, keeping the tree that each one searches.

X maximises, O minimises, and moves are tried in reading order. This is for `noughts tree`; the
computer plays by `minimax.py`. `@cache` only saves time: a subtree that is reached twice is built
once and shared, but it is still shown and counted twice.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, cached_property
from math import inf
from typing import Literal

from noughts.rules import Board, Mark, Move

UTILITY = {Mark.X: 1, None: 0, Mark.O: -1}  # of a finished game, by its winner
BEST_FOR = {Mark.X: max, Mark.O: min}


@cache
def minimax(board: Board) -> Node:
    """Search every move to the end of the game, and back the values up.

    >>> tree = minimax(Board.parse("XOX/OX./..O"))
    >>> tree.value, [child.value for child in tree.children.values()], tree.visited
    (1, [0, 1, 0], 12)
    """
    if board.is_over():
        return Node(board, UTILITY[board.winner()])
    children = {move: minimax(board.play(move)) for move in board.legal_moves()}
    value = BEST_FOR[board.turn](child.value for child in children.values())
    return Node(board, value, children)


@cache
def alpha_beta(board: Board, alpha: float = -inf, beta: float = inf) -> Node:
    """Find minimax's value, but prune the moves that cannot change it.

    On the way to this position, X could already make sure of `alpha`, and O of `beta`.
    """
    if board.is_over():
        return Node(board, UTILITY[board.winner()])
    children = {}
    for move in board.legal_moves():
        child = children[move] = alpha_beta(board.play(move), alpha, beta)
        if board.turn is Mark.X:
            alpha = max(alpha, child.value)
        else:
            beta = min(beta, child.value)
        if alpha >= beta:
            break  # the other side has as good a choice earlier, so it need never come here
    value = BEST_FOR[board.turn](child.value for child in children.values())
    return Node(board, value, children, alpha, beta)


@dataclass(frozen=True, eq=False)
class Node:
    """A position that a search visited, with the value that the search returned for it."""

    board: Board
    value: int
    children: dict[Move, Node] = field(default_factory=dict, repr=False)  # those that it visited
    alpha: float = -inf  # as they stood when alpha-beta left this position
    beta: float = inf

    @property
    def pruned_moves(self) -> tuple[Move, ...]:
        """The legal moves that the search did not try."""
        return tuple(self.board.legal_moves()[len(self.children) :])

    @property
    def best_move(self) -> Move | None:
        """The first move whose value was backed up to here, or None if the game is over."""
        return next((move for move, it in self.children.items() if it.value == self.value), None)

    @property
    def bound(self) -> Literal["lower", "upper"] | None:
        """Which bound `value` is on the true value, or None if the search proved it exact."""
        lowest, highest = self._possible_values
        if lowest == highest:
            return None
        return "lower" if self.value == lowest else "upper"

    @cached_property
    def visited(self) -> int:
        """How many times the search function was called: once for here, and once for each below."""
        return 1 + sum(child.visited for child in self.children.values())

    @cached_property
    def _possible_values(self) -> tuple[int, int]:
        """The lowest and highest that the true value can be, if a pruned move could have any."""
        if not self.children:
            return self.value, self.value
        ranges = [child._possible_values for child in self.children.values()]
        if self.pruned_moves:
            ranges.append((-1, 1))
        best = BEST_FOR[self.board.turn]
        return best(lowest for lowest, _ in ranges), best(highest for _, highest in ranges)
