"""What happens in a sitting: the one game flow, with no Qt, console, web or sentence in it.

A `Session` plays games, and a `Practice` poses puzzles. Each gives a `Snapshot` of itself, and has
its slow work done by a front end's `Runner`. `sitting.Sitting` holds all that one table has going
on, and `storage` writes that down and reads it back.
"""

from noughts.session.runner import InlineRunner, Job, Runner
from noughts.session.session import Session
from noughts.session.snapshot import Snapshot

__all__ = ["InlineRunner", "Job", "Runner", "Session", "Snapshot"]
