"""A sitting of games: the one game flow, with no Qt, console or web in it.

A front end sends intents to a `Session`, draws its `Snapshot`, and lends it a `Runner`.
"""

from noughts.session.practice import Practice
from noughts.session.runner import InlineRunner, Job, Runner
from noughts.session.session import Session
from noughts.session.snapshot import Advice, Scoresheet, Seat, Snapshot

__all__ = [
    "Advice",
    "InlineRunner",
    "Job",
    "Practice",
    "Runner",
    "Scoresheet",
    "Seat",
    "Session",
    "Snapshot",
]
