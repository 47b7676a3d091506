"""The engine's entry points. Each passes a board on to the engine for its variant.

A variant's engine is imported when it is first needed, so that a game starts at once.
"""

from __future__ import annotations

from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Protocol, cast

from noughts.engine.clock import Clock
from noughts.rules import Board, Move, check_board, refuse_if_over

if TYPE_CHECKING:
    from noughts.engine.estimates import MoveScorer
    from noughts.engine.results import Solution, Verdict

LEVELS = ("easy", "medium", "hard")

# For each `board.variant`, the module that is its `VariantEngine`.
ENGINE_MODULES = {
    "standard": "noughts.engine.standard.api",
    "ultimate": "noughts.engine.ultimate.api",
}


class VariantEngine(Protocol):
    """The functions that every variant's module offers. None is given a finished game."""

    def choose_move(self, board: Board, level: str, clock: Clock, random: Random) -> Move:
        """The move that one of `LEVELS` plays."""

    def judge_moves(self, board: Board, clock: Clock) -> list[Verdict]:
        """A verdict on every legal move, the best first."""

    def solve(self, board: Board, clock: Clock) -> Solution:
        """Who wins with best play, or "unknown" if that is not proven in time."""

    def move_scorer(self, board: Board, clock: Clock) -> MoveScorer:
        """A search of the position, from which estimates are made."""


def engine_for(board: Board) -> VariantEngine:
    """The engine for this board's variant."""
    return cast(VariantEngine, import_module(ENGINE_MODULES[board.variant]))


def choose_move(board: Board, level: str, clock: Clock, random: Random) -> Move:
    """The move that one of `LEVELS` plays. `random` picks among equal moves."""
    refuse_if_over(board)
    return engine_for(board).choose_move(board, level, clock, random)


def judge_moves(board: Board, clock: Clock) -> list[Verdict]:
    """Every legal move, best first: wins, draws and unproven moves by estimate, then losses."""
    if board.is_over():
        return []
    return engine_for(board).judge_moves(board, clock)


def solve(board: Board, *, seconds: float | None = 10.0) -> Solution:
    """Prove who wins with best play. Out of time, the result is "unknown".

    >>> solve(Board()).result
    'draw'
    >>> print(solve(Board(4, 3)).result)
    X
    """
    from noughts.engine.results import Solution

    check_board(board)
    engine = engine_for(board)  # before the clock starts, as loading it takes time
    clock = Clock(seconds)
    if board.is_over():
        return Solution(board.winner() or "draw", None)
    return engine.solve(board, clock)


def prove_moves(board: Board, steps: int) -> list[Verdict] | None:
    """A proven verdict on every legal move, or None if that takes more than `steps` steps.

    It is for puzzles, which only standard boards have: any other board is refused.
    """
    from noughts.engine.standard import analysis

    return analysis.prove_moves(board, steps)
