"""The clocks that time limits are measured by. Each must be read several times a second."""

import time

from noughts.processes.errors import ChildMemoryError
from noughts.processes.launching import MAX_MEMORY_BYTES
from noughts.processes.system_calls import ThreadViewer
from noughts.processes.usage import Usage, measure_usage

SUSPENDED_SECONDS = 0.25  # if we have not looked at the clock for this long, we were not running
MIN_STEP_SECONDS = 0.04  # between two measurements of a program, as each takes milliseconds
MAX_STEP_SECONDS = 0.5
STEPS_PER_LIMIT = 20
# However busy the machine, a program that wants a processor gets this share within this time.
MIN_SHARE = 0.01
MAX_STARVED_SECONDS = 1.0
MIN_CHARGED_SHARE = 0.1  # where we cannot see it queue, as it may be sleeping in short spells


class Clock:
    """Counts only while we are awake, so Ctrl-Z or a laptop's sleep costs a program nothing."""

    def __init__(self) -> None:
        self.seconds = 0.0  # as of the last reading
        self._read_at = time.monotonic()

    def read(self) -> float:
        """The seconds that have been counted since the clock was made."""
        before, self._read_at = self._read_at, time.monotonic()
        if (elapsed := self._read_at - before) < SUSPENDED_SECONDS:
            self.seconds += self._counted(elapsed)
        return self.seconds

    def _counted(self, elapsed: float) -> float:
        """How many seconds to add, now that `elapsed` more have passed."""
        return elapsed


class ProgramClock(Clock):
    """Counts the time in which a program computes or simply waits, as when it sleeps.

    The time in which it queues for a processor is left out, so a busy machine costs it nothing.
    Reading the clock raises `ChildMemoryError` if the program has outgrown its memory.
    """

    def __init__(self, pid: int, limit_seconds: float) -> None:
        """The clock moves in steps that are small beside `limit_seconds`."""
        super().__init__()
        self._pid = pid
        self._step = min(max(limit_seconds / STEPS_PER_LIMIT, MIN_STEP_SECONDS), MAX_STEP_SECONDS)
        self._unmeasured_seconds = 0.0
        self._stalled_seconds = 0.0  # for which it has had next to no processor time
        self._usage: Usage | None = None

    def _counted(self, elapsed: float) -> float:
        self._unmeasured_seconds += elapsed
        if self._unmeasured_seconds < (self._step if self._usage else MIN_STEP_SECONDS):
            return 0
        seconds, self._unmeasured_seconds = self._unmeasured_seconds, 0
        before, self._usage = self._usage, measure_usage(self._pid)
        if not self._usage:
            return seconds
        if self._usage.memory_bytes > MAX_MEMORY_BYTES:
            raise ChildMemoryError
        if not before:  # the first step is free, so that a quick answer needs no measuring
            return 0
        used = max(0, self._usage.processor_seconds - before.processor_seconds)
        idle = self._usage.idle_seconds - before.idle_seconds
        # With several threads it may use more than has passed, but is not charged for that.
        return min(max(used, self._seconds_waiting(seconds, used, idle)), seconds)

    def _seconds_waiting(self, seconds: float, used: float, idle: float) -> float:
        """For how much of the last `seconds` the program seems to have wanted no processor."""
        if (is_runnable := ThreadViewer(self._pid).is_runnable()) is not None:
            return 0 if is_runnable else seconds
        self._stalled_seconds = 0 if used > MIN_SHARE * seconds else self._stalled_seconds + seconds
        had_a_free_core = idle > seconds / 2
        if had_a_free_core or self._stalled_seconds > MAX_STARVED_SECONDS:
            return seconds
        return MIN_CHARGED_SHARE * seconds
