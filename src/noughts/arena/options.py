"""Checking the options of an event, which is a match, a bot check or a tournament."""

import os
from collections.abc import Callable
from numbers import Integral, Real
from random import Random
from typing import Any

from noughts.engine import Clock
from noughts.players.specs import Settings
from noughts.rules import Board, InvalidOptionError, check_board, refuse_if_over
from noughts.text import brief

MAX_GAMES = 10**10
MAX_JOBS = 64
MAX_TIMEOUT_SECONDS = 1_000_000

Progress = Callable[[int], None]  # told how many games or bots are done


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of the games or the checks that were finished."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.partial,)


def checked_board(board: Board | None) -> Board:
    """The position that every game starts from, 3×3 by default. A finished one is refused."""
    board = Board() if board is None else board
    check_board(board)
    refuse_if_over(board)
    return board


def checked_settings(seconds: float | None, timeout: float) -> Settings:
    """The time limits for hard and for a bot, or `InvalidOptionError` if one is bad."""
    Clock(seconds)  # which refuses a bad number of seconds
    if not (isinstance(timeout, Real) and 0 < timeout <= MAX_TIMEOUT_SECONDS):
        raise InvalidOptionError(f"timeout must be above 0, up to {MAX_TIMEOUT_SECONDS:,} seconds.")
    return Settings(None if seconds is None else float(seconds), float(timeout))


def event_seed(seed: object) -> int:
    """The number that all of an event's random numbers come from."""
    if isinstance(seed, Real):  # `Random` refuses NumPy's numbers
        seed = int(seed) if isinstance(seed, Integral) else float(seed)
    if not isinstance(seed, int | float | str | bytes | None):
        raise InvalidOptionError(f"seed must be a whole number, not {brief(seed)}.")
    return Random(seed).getrandbits(64)


def checked_count(name: str, value: object, maximum: int) -> int:
    """The option `name` as a whole number from 1 to `maximum`, or `InvalidOptionError`."""
    if isinstance(value, Integral) and 1 <= int(value) <= maximum:
        return int(value)
    raise InvalidOptionError(f"{name} must be from 1 to {maximum:,}, not {brief(value)}.")


def job_count(jobs: int | None) -> int:
    """How many games may run at once: by default, one for each core that we may use."""
    if jobs is not None:
        return checked_count("jobs", jobs, MAX_JOBS)
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MAX_JOBS)
