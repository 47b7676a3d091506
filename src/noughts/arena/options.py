"""What every event in the arena is given, checked before it starts."""

import os
from collections.abc import Callable
from numbers import Integral, Real
from random import Random
from typing import Any

from noughts.engine import Clock
from noughts.players.specs import PlayerSpec, Settings, check_spec, is_person
from noughts.rules import Board, InvalidOptionError, check_board, refuse_if_over
from noughts.text import brief

MAX_GAMES = 10**10
MAX_JOBS = 64
MAX_TIMEOUT = 1_000_000

Progress = Callable[[int], None]  # told how many games or bots are done


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of the games or the checks that were finished."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.partial,)


def computer_spec(spec: PlayerSpec) -> str:
    """A checked PLAYER that needs no person."""
    if is_person(checked := check_spec(spec)):
        raise InvalidOptionError("The arena is for programs. A human can play in a game instead.")
    return checked


def starting_board(board: Board | None) -> Board:
    """The position that every game starts from."""
    check_board(board := Board() if board is None else board)
    refuse_if_over(board)
    return board


def checked_settings(seconds: float | None, timeout: float) -> Settings:
    """The two time limits."""
    Clock(seconds)
    if not (isinstance(timeout, Real) and 0 < timeout <= MAX_TIMEOUT):
        raise InvalidOptionError(f"timeout must be above 0, up to {MAX_TIMEOUT:,} seconds.")
    return Settings(None if seconds is None else float(seconds), float(timeout))


def event_seed(seed: object) -> int:
    """The number that all of an event's random numbers come from."""
    if isinstance(seed, Real):  # `Random` refuses NumPy's numbers
        seed = int(seed) if isinstance(seed, Integral) else float(seed)
    if not isinstance(seed, int | float | str | bytes | None):
        raise InvalidOptionError(f"seed must be a whole number, not {brief(seed)}.")
    return Random(seed).getrandbits(64)


def whole_number(name: str, value: object, most: int) -> int:
    """A count from 1 to `most`."""
    if isinstance(value, Integral) and 1 <= int(value) <= most:
        return int(value)
    raise InvalidOptionError(f"{name} must be from 1 to {most:,}, not {brief(value)}.")


def job_count(jobs: int | None) -> int:
    """How many games may run at once: by default, one for each core that we may use."""
    if jobs is not None:
        return whole_number("jobs", jobs, MAX_JOBS)
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MAX_JOBS)
