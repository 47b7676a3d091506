"""Waiting in short slices, so as to notice what happens meanwhile.

A clock is read between two slices. And on Windows, Ctrl-C cannot interrupt a wait for a lock, so it
too is only seen between them.
"""

import math
from collections.abc import Callable, Iterator

from noughts.processes.clocks import Clock

SLICE_SECONDS = 0.05


class Deadline:
    """A time limit, by the given clock or else by one that runs whenever we are awake.

    >>> list(Deadline(0).slices())
    []
    """

    def __init__(self, seconds: float = math.inf, clock: Clock | None = None) -> None:
        self._clock = clock or Clock()
        self._ends_at = self._clock.read() + seconds

    def slices(self) -> Iterator[float]:
        """Yield how long to wait next, until the time is up."""
        while self._clock.read() < self._ends_at:
            yield SLICE_SECONDS

    def wait_until(self, happens: Callable[[float], object]) -> bool:
        """Whether something happens in time. `happens` waits for it, as `Event.wait` does."""
        return any(happens(seconds) for seconds in self.slices())
