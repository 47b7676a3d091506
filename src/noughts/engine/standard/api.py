"""The `VariantEngine` for standard boards."""

from noughts.engine.standard.analysis import judge_moves
from noughts.engine.standard.levels import choose_move
from noughts.engine.standard.scorer import StandardScorer
from noughts.engine.standard.solver import solve

__all__ = ["choose_move", "judge_moves", "move_scorer", "solve"]

move_scorer = StandardScorer
