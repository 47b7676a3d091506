"""Forwards `Position` from `noughts.engine.standard.position`."""

from noughts.engine.standard.position import Position

__all__ = ["Position"]
