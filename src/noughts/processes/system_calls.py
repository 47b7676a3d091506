"""What each thread of a program is doing, as Linux shows it. Other systems show nothing.

This only makes things quicker or more exact: every caller can do without it.
"""

import contextlib
import sys
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from pathlib import Path
from platform import machine

PROC = Path("/proc")
MAX_PAUSE_SECONDS = 3  # an event loop's longer timers are housekeeping, and no pause in a game
_EPOLL_CALLS = {"x86_64": ("232", "281"), "aarch64": ("22",)}  # epoll_wait and epoll_pwait


class Activity(Enum):
    """What a thread is doing."""

    READING = auto()  # its standard input
    RUNNING = auto()  # or ready to run, as soon as it is given a processor
    PAUSING = auto()  # in an event loop, such as Node's, that has a timer set
    IDLE = auto()  # in its process's main event loop, with no timer set
    BLOCKED = auto()  # in any other way


class ThreadViewer:
    """Looks at the threads of a process, and of all that it has started."""

    def __init__(self, pid: int) -> None:
        self._folder = PROC / str(pid)
        self._last_reader: Path | None = None

    def activities(self) -> set[Activity]:
        """What the threads are doing. The set is empty if the system does not say.

        Once a thread is found reading, the others are not looked at.
        """
        if self._last_reader and _activity(self._last_reader) is Activity.READING:
            return {Activity.READING}
        found = set()
        for thread in _threads(self._folder):
            if activity := _activity(thread):
                found.add(activity)
            if activity is Activity.READING:
                self._last_reader = thread
                break
        return found

    def is_runnable(self) -> bool | None:
        """Whether any thread has a processor or wants one. None if the system does not say."""
        found = {_activity(thread) for thread in _threads(self._folder)} - {None}
        return Activity.RUNNING in found if found else None


def _threads(process: Path) -> Iterator[Path]:
    """The folder of each thread, in a process and its descendants."""
    if sys.platform != "linux":  # Wine shows its host's /proc, where the pids are other processes'
        return
    with contextlib.suppress(OSError):
        for thread in (process / "task").iterdir():
            yield thread
            with contextlib.suppress(OSError):  # this thread may just have ended
                for child in (thread / "children").read_text().split():
                    yield from _threads(PROC / child)


def _activity(thread: Path) -> Activity | None:
    match _current_call(thread):
        case []:
            return None
        case ["running"]:
            return Activity.RUNNING
        case [number, "0x0", *_] if number == _read_call():
            return Activity.READING
        case [number, _, _, _, timeout_ms, *_] if number in _EPOLL_CALLS.get(machine(), ()):
            if int(timeout_ms, 16) <= 1000 * MAX_PAUSE_SECONDS:
                return Activity.PAUSING
            if thread.name == thread.parent.parent.name:  # the main thread has the process's id
                return Activity.IDLE
    return Activity.BLOCKED


def _current_call(thread: Path) -> list[str]:
    """The number of the system call that a thread is blocked in, and then its arguments."""
    try:
        return (thread / "syscall").read_text().split()
    except OSError:
        return []


@cache
def _read_call() -> str:
    """The number of `read`. It differs by processor, so we look at the call that reads our own."""
    return "".join(_current_call(PROC / "thread-self")[:1])
