"""The `VariantEngine` for ultimate boards."""

from noughts.engine.ultimate.analysis import judge_moves, solve
from noughts.engine.ultimate.levels import choose_move

__all__ = ["choose_move", "judge_moves", "solve"]
