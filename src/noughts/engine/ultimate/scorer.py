"""The `MoveScorer` for ultimate."""

import math

from noughts.engine.clock import Clock
from noughts.engine.estimates import Curve
from noughts.engine.ultimate.alpha_beta import INFINITE_SCORE, AlphaBetaSearch
from noughts.engine.ultimate.position import Position
from noughts.rules import Board, Move


class UltimateScorer:
    """Scores the moves of one position, in the units of `evaluation.py`."""

    curve = Curve(slope=5.12, bias=-0.02)  # by benchmarks/fit_estimates.py
    first_depth = 2

    def __init__(self, board: Board, clock: Clock) -> None:
        self._position, self._search = Position.of(board), AlphaBetaSearch(clock)
        self._moves = {move.as_move(): move for move in self._position.moves_best_first()}

    def candidates(self) -> list[Move]:
        return list(self._moves)

    def score(self, move: Move, depth: int, rank: int = 0, to_beat: float = -math.inf) -> float:
        scored, alpha = self._moves[move], max(to_beat, -INFINITE_SCORE)
        return self._search.score_move(self._position, scored, rank, depth, alpha, INFINITE_SCORE)
