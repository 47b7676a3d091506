"""Forwards `puzzle_positions` from `noughts.engine.standard.puzzle_positions`."""

from noughts.engine.standard.puzzle_positions import puzzle_positions as races

__all__ = ["races"]
