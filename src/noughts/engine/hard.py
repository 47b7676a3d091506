"""Forwards `hard_move` from `noughts.engine.standard.hard`."""

from noughts.engine.standard.hard import hard_move

__all__ = ["hard_move"]
