"""Verdicts turned into reasons, and the review of a game. Data and sentences, no printing."""

from noughts.coach.analysis import MoveReport, analyze, hint, outcome_for
from noughts.coach.reasons import winners_moves
from noughts.coach.review import Mistake, Review, review

__all__ = [
    "Mistake",
    "MoveReport",
    "Review",
    "analyze",
    "hint",
    "outcome_for",
    "review",
    "winners_moves",
]
