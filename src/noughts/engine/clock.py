"""A search's budget, in seconds and in steps. A step is about one position that is searched."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from time import monotonic

from noughts.rules import InvalidOptionError
from noughts.text import brief


class OutOfTime(Exception):  # noqa: N818  (how a search is meant to end, not an error)
    """Unwinds a search whose budget is spent. It never leaves the engine."""


class Clock:
    """Stops a search when its budget is spent. The search calls `tick` at every step.

    >>> clock, steps = Clock(None), 0
    >>> with clock.budget(steps=3):
    ...     while True:
    ...         clock.tick()
    ...         steps += 1
    >>> steps, clock.is_out()
    (3, False)
    """

    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise InvalidOptionError(f"seconds must be 0 or more, or None, not {brief(seconds)}.")
        self._deadline = math.inf if seconds is None else monotonic() + float(seconds)
        self._step_limit = math.inf
        self._steps = 0
        self._cancelled = False

    def cancel(self) -> None:
        """End the whole budget now. Any thread may call this."""
        self._cancelled = True

    def is_out(self) -> bool:
        """Whether the present budget is spent."""
        return self._steps >= self._step_limit or monotonic() >= self._deadline or self._cancelled

    def has_no_time_limit(self) -> bool:
        """Whether only steps, or `cancel`, can end the search."""
        return self._deadline == math.inf

    def tick(self) -> None:
        """Count one step, or raise `OutOfTime` if the budget is spent."""
        if self.is_out():
            raise OutOfTime
        self._steps += 1

    @contextmanager
    def budget(self, share: float = 1.0, *, steps: float = math.inf) -> Iterator[None]:
        """Give a block a share, from 0 to 1, of the time that is left, and at most `steps` steps.

        When they are spent the block is left quietly, and the code after it goes on.
        """
        outer_limits = self._deadline, self._step_limit
        now = monotonic()
        self._deadline = min(self._deadline, now + (self._deadline - now) * share)
        self._step_limit = min(self._step_limit, self._steps + steps)
        try:
            yield
        except OutOfTime:
            pass
        finally:
            self._deadline, self._step_limit = outer_limits

    @contextmanager
    def unlimited(self) -> Iterator[None]:
        """Let a block finish though the time is up. It is for retracing what is already proven."""
        outer_limits = self._deadline, self._step_limit
        self._deadline = self._step_limit = math.inf
        try:
            yield
        finally:
            self._deadline, self._step_limit = outer_limits
