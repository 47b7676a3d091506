"""Waiting in short slices, so as to notice what happens to us meanwhile.

A slice that overruns shows that we were suspended. And on Windows, Ctrl-C cannot interrupt a wait
for a lock, so it is only seen between two slices.
"""

import math
import time
from collections.abc import Callable, Iterator

SLICE_SECONDS = 0.05
SUSPENDED_SECONDS = 0.25  # if we have not looked at the clock for this long, we were not running


class Deadline:
    """A time limit that counts down only while we are awake and waiting.

    So Ctrl-Z, or a laptop's sleep, costs the program that we wait for nothing.

    >>> list(Deadline(0).slices())
    []
    """

    def __init__(self, seconds: float = math.inf) -> None:
        self._seconds_left = seconds
        self._checked_at = time.monotonic()

    def slices(self) -> Iterator[float]:
        """Yield how long to wait next, until the time is up."""
        while (left := self._count_down()) > 0:
            yield min(left, SLICE_SECONDS)

    def wait_until(self, happens: Callable[[float], object]) -> bool:
        """Whether something happens in time. `happens` waits for it, as `Event.wait` does."""
        return any(happens(seconds) for seconds in self.slices())

    def _count_down(self) -> float:
        """Take off the time since the last call, unless we were suspended. Return what is left."""
        now = time.monotonic()
        elapsed = now - self._checked_at
        self._checked_at = now
        if elapsed < SUSPENDED_SECONDS:
            self._seconds_left -= elapsed
        return self._seconds_left
