"""Estimates: X's expected score, from 0 to 1, where a win counts 1 and a draw a half.

A search gives a score in its own units, and a curve that is fitted to self-play turns that into an
estimate. Only a proven result is ever exactly 0, 0.5 or 1.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from noughts.engine.clock import Clock
from noughts.engine.results import Result
from noughts.engine.variants import engine_for
from noughts.rules import Board, Mark, Move

PROVEN_ESTIMATES: dict[Result, float] = {Mark.X: 1.0, "draw": 0.5, Mark.O: 0.0}
LEAST_DOUBT = 0.01  # how far an unproven estimate stays from 0 and 1
LEAST_WIDTH = 5  # the moves that `estimate_moves` searches to its full depth


class Curve(NamedTuple):
    """A logistic curve from a search's score to the mover's expected score.

    >>> Curve(slope=1, bias=0).expected_score(0)
    0.5
    """

    slope: float
    bias: float

    def expected_score(self, score: float) -> float:
        """The mover's expected score. `tanh` is the logistic function, and cannot overflow."""
        return (1 + math.tanh((self.slope * score + self.bias) / 2)) / 2


class MoveScorer(Protocol):
    """A variant's alpha-beta search of one position. Scores are for the side to move."""

    curve: Curve
    first_depth: int  # in plies

    def candidates(self) -> list[Move]:
        """The moves that are worth a search, the most promising first."""

    def score(self, move: Move, depth: int, rank: int = 0, to_beat: float = -math.inf) -> float:
        """A legal move's score. One that is no more than `to_beat` is only an upper bound."""


class BestMove(NamedTuple):
    """The move that a search likes best, its score, and the estimate after it."""

    move: Move
    score: float
    estimate: float


def share_of(mark: Mark, estimate: float) -> float:
    """One side's expected score, from X's. It also turns that side's back into X's."""
    return estimate if mark is Mark.X else 1 - estimate


def unproven(estimate: float) -> float:
    """An estimate to three places, moved so that it cannot be taken for a proven result.

    >>> unproven(1), unproven(0.5), unproven(0.1234)
    (0.99, 0.501, 0.123)
    """
    estimate = round(min(max(estimate, LEAST_DOUBT), 1 - LEAST_DOUBT), 3)
    return 0.501 if estimate == 0.5 else estimate


def is_proven(estimate: float) -> bool:
    """Whether an estimate is that of a proven result."""
    return estimate in PROVEN_ESTIMATES.values()


def best_move(board: Board, clock: Clock, *, other_than: Move | None = None) -> BestMove | None:
    """The best move by iterative deepening, or None if there is no move to choose."""
    scorer = engine_for(board).move_scorer(board, clock)
    moves = [move for move in scorer.candidates() if move != other_than]
    scores: list[float] = []  # the best, at each depth

    def search(depth: int) -> None:
        best_score = -math.inf
        for rank, move in enumerate(moves.copy()):
            if (score := scorer.score(move, depth, rank, best_score)) > best_score:
                best_score = score
                moves.insert(0, moves.pop(rank))
        scores.append(best_score)

    if not moves:
        return None
    with clock.unlimited():
        search(scorer.first_depth)
    with clock.budget():
        for depth in _later_depths(board, scorer):
            search(depth)
    return BestMove(moves[0], _steadied(scores), _estimate(board, scorer, scores))


def estimate_moves(
    board: Board, moves: Iterable[Move], clock: Clock, *, keep: Move | None = None
) -> dict[Move, float]:
    """The estimate after each of some legal moves, the best first.

    After each depth the worse half of the moves is searched no further, except for `keep`.
    """
    scorer = engine_for(board).move_scorer(board, clock)
    with clock.unlimited():
        scores = {move: [scorer.score(move, scorer.first_depth)] for move in moves}
    ranked, width = list(scores), len(scores)

    def sort_the_searched() -> None:
        ranked[:width] = sorted(ranked[:width], key=lambda move: -_steadied(scores[move]))

    sort_the_searched()
    with clock.budget():
        for depth in _later_depths(board, scorer):
            next_width = min(width, max(LEAST_WIDTH, min(width // 2, 4 * LEAST_WIDTH)))
            if keep in ranked[next_width:]:
                ranked.insert(next_width - 1, ranked.pop(ranked.index(keep)))
            found = {move: scorer.score(move, depth) for move in ranked[:next_width]}
            for move, score in found.items():
                scores[move].append(score)
            width = next_width
            sort_the_searched()
    # A move that was dropped has only a shallow score, which may not outrank the best deep one.
    best_score = _steadied(scores[ranked[0]]) if ranked else 0
    steady = {move: min(_steadied(scores[move]), best_score) for move in ranked}
    ranked.sort(key=lambda move: -steady[move])
    return {move: _estimate(board, scorer, [steady[move]]) for move in ranked}


def _later_depths(board: Board, scorer: MoveScorer) -> range:
    empty_cells = sum(board[move] is None for move in board.emptied().legal_moves())
    return range(scorer.first_depth + 1, empty_cells + 1)


def _steadied(scores: Sequence[float]) -> float:
    """The mean of the last two depths' scores, as each favours the side that has moved last."""
    return sum(scores[-2:]) / len(scores[-2:])


def _estimate(board: Board, scorer: MoveScorer, scores: Sequence[float]) -> float:
    return unproven(share_of(board.turn, scorer.curve.expected_score(_steadied(scores))))
