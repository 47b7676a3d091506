"""What is true of a position, and the best move within a budget. docs/engine.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING

from noughts.engine.clock import Clock
from noughts.engine.variants import LEVELS, choose_move, judge_moves, prove_moves, solve

__all__ = [
    "LEVELS",
    "Clock",
    "Result",
    "Solution",
    "Tactics",
    "Verdict",
    "choose_move",
    "judge_moves",
    "prove_moves",
    "solve",
]

# A game's first prompt needs none of these names, so each one's module is loaded on first use.
_LAZY_NAMES = {
    "Result": "results",
    "Solution": "results",
    "Verdict": "results",
    "Tactics": "tactics",
}

if TYPE_CHECKING:
    from noughts.engine.results import Result, Solution, Verdict
    from noughts.engine.tactics import Tactics
else:

    def __getattr__(name: str) -> object:
        """Load one of `_LAZY_NAMES`. Python calls this for any name that the module lacks."""
        if name not in _LAZY_NAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY_NAMES[name]}"), name)
