"""The `VariantEngine` for ultimate boards."""

from noughts.engine.ultimate.analysis import judge_moves, solve
from noughts.engine.ultimate.levels import choose_move
from noughts.engine.ultimate.scorer import UltimateScorer

__all__ = ["choose_move", "judge_moves", "move_scorer", "solve"]

move_scorer = UltimateScorer
