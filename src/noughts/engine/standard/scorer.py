"""The `MoveScorer` for standard boards."""

import math
from random import Random

from noughts.engine.clock import Clock
from noughts.engine.estimates import Curve
from noughts.engine.standard.alpha_beta import WIN_SCORE, AlphaBetaSearch
from noughts.engine.standard.evaluation import evaluate
from noughts.engine.standard.hard import ROOT_WIDTH
from noughts.engine.standard.move_ordering import candidate_cells
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.policy import promising_cells
from noughts.engine.standard.position import Position
from noughts.rules import Board, Move, winning_moves
from noughts.rules.grid import members


class StandardScorer:
    """Scores the moves of one position, in the points of `evaluation.py`."""

    curve = Curve(slope=0.00427, bias=-0.07)  # by benchmarks/fit_estimates.py, on 15×15 with k=5
    first_depth = 0  # the evaluation alone, as even a quiescence search can take long

    def __init__(self, board: Board, clock: Clock) -> None:
        self._board, self._position = board, Position.of(board)
        self._root, self._search = PatternPosition.of(self._position), AlphaBetaSearch(clock)
        self._wins = winning_moves(board)

    def candidates(self) -> list[Move]:
        cells = promising_cells(self._root)[:ROOT_WIDTH]
        cells = cells or candidate_cells(self._position, Random(0))[:ROOT_WIDTH]
        forced = [*self._wins, *map(self._move_at, members(self._root.threats))]
        return list(dict.fromkeys([*forced, *map(self._move_at, cells)]))

    def score(self, move: Move, depth: int, rank: int = 0, to_beat: float = -math.inf) -> float:
        cell = move.row * self._board.width + move.col
        if move in self._wins:
            return WIN_SCORE
        if self._root.threats & ~(1 << cell):  # the search takes every block for granted
            return -WIN_SCORE
        after, alpha = self._root.play(cell), int(max(to_beat, -WIN_SCORE))
        if depth == 0:
            return -evaluate(*after.cell_codes())
        return self._search.score_move(after, rank, depth - 1, alpha, WIN_SCORE)

    def _move_at(self, cell: int) -> Move:
        return self._position.tables.grid.moves[cell]
