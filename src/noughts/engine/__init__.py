"""What is true of a position, and the best move within a budget."""

from noughts.engine.levels import LEVELS, choose_move

__all__ = ["LEVELS", "choose_move"]
