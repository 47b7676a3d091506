"""Reasons, reviews and puzzles. They are worked out as facts, and `wording` makes the sentences.

Each name's module is loaded when the name is first used, so that a game starts without the coach.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Analysis",
    "Badge",
    "Fact",
    "Ghost",
    "Mistake",
    "MoveReport",
    "Puzzle",
    "Reader",
    "Review",
    "ReviewDraft",
    "Sketch",
    "Stroke",
    "analyze",
    "badges",
    "estimate_of",
    "explainer_for",
    "first_sketch",
    "ghosts",
    "in_the_past",
    "result_of",
    "review",
    "review_step",
    "sketch",
    "warning",
]
_MODULES = (
    "facts",
    "wording",
    "variants",
    "analysis",
    "sketches",
    "puzzles",
    "mistakes",
    "reviews",
)

if TYPE_CHECKING:
    from noughts.coach.analysis import (
        Analysis,
        MoveReport,
        analyze,
        estimate_of,
        result_of,
        warning,
    )
    from noughts.coach.facts import Fact, Stroke
    from noughts.coach.mistakes import Mistake, Review
    from noughts.coach.puzzles import Puzzle
    from noughts.coach.reviews import ReviewDraft, review, review_step
    from noughts.coach.sketches import Badge, Ghost, Sketch, badges, first_sketch, ghosts, sketch
    from noughts.coach.variants import explainer_for
    from noughts.coach.wording import Reader, in_the_past
else:

    def __getattr__(name: str) -> object:
        """Find a name of `__all__` in `_MODULES`. Python calls this for any name that we lack."""
        for module_name in _MODULES if name in __all__ else ():
            if hasattr(module := import_module(f"{__name__}.{module_name}"), name):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
