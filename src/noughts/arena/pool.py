"""The threads that play games, and the processes that are lent to them."""

import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from noughts.processes import ChildStoppedError, Deadline, MachineError
from noughts.processes.errors import NO_THREAD

MAX_IDLE_PROCESSES = 60
# macOS allows a process only 256 file descriptors.
_RESERVED_DESCRIPTORS = 32  # for the rest of the program
_DESCRIPTORS_PER_PROCESS = 3
_DESCRIPTORS_PER_JOB = 2 * _DESCRIPTORS_PER_PROCESS + 5  # two players, and more while one starts


class Closable(Protocol):
    """A worker, or a player with a process."""

    def close(self) -> None: ...


Borrowed = TypeVar("Borrowed", bound=Closable)
Value = TypeVar("Value")


class Pool:
    """Runs `jobs` tasks at a time, or as many as the system's limit on open files allows.

    It lends a task an idle process of the kind that is asked for, or else a new one.
    """

    def __init__(self, jobs: int) -> None:
        spare = _descriptor_limit() - _RESERVED_DESCRIPTORS
        jobs = max(1, min(jobs, spare // 2 // _DESCRIPTORS_PER_JOB))
        self._max_idle = max(
            2,
            min(
                MAX_IDLE_PROCESSES,
                (spare - jobs * _DESCRIPTORS_PER_JOB) // _DESCRIPTORS_PER_PROCESS,
            ),
        )
        self._threads = ThreadPoolExecutor(jobs)
        self._lock = threading.Lock()
        self._idle: list[tuple[Hashable, Any]] = []  # the longest idle first
        self._all: set[Closable] = set()
        self.is_closed = False

    def submit(self, task: Callable[..., Value], *args: object) -> Future[Value]:
        """Queue a task, to be run when a thread is free."""
        try:
            return self._threads.submit(task, *args)
        except (RuntimeError, MemoryError):
            raise MachineError(NO_THREAD) from None

    @contextmanager
    def borrow(
        self, kind: Hashable, make: Callable[[], Borrowed], *, keep: bool = True
    ) -> Iterator[Borrowed]:
        """Take an idle process of this kind, or `make` one, for the length of a `with` block.

        Afterwards it waits to be borrowed again if `keep` is true, and is closed otherwise.
        """
        with self._lock:
            if self.is_closed:
                raise ChildStoppedError
            places = [at for at, (other, _) in enumerate(self._idle) if other == kind]
            borrowed: Borrowed = self._idle.pop(places[-1])[1] if places else make()
            self._all.add(borrowed)
        try:
            yield borrowed
        finally:
            unwanted = self._put_back(kind, borrowed) if keep else borrowed
            if unwanted:
                unwanted.close()
                self._all.discard(unwanted)

    def _put_back(self, kind: Hashable, borrowed: Closable) -> Closable | None:
        """Add a process to the idle ones. If they are now too many, return the one to close."""
        with self._lock:
            self._idle.append((kind, borrowed))
            return self._idle.pop(0)[1] if len(self._idle) > self._max_idle else None

    def close(self) -> None:
        """End every process, in use or idle, and then the threads that were waiting on them."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self.is_closed = True
            everything = list(self._all)
        for each in everything:
            each.close()
        self._threads.shutdown()


def wait_for_result(future: Future[Value]) -> Value:
    """Wait for a task's value, in such a way that Ctrl-C works on every system."""
    Deadline().wait_until(lambda seconds: future.done() or wait([future], seconds).done)
    return future.result()


def has_result(future: Future[Value]) -> bool:
    """Whether a task has run to its end."""
    return future.done() and not future.cancelled() and future.exception() is None


def _descriptor_limit() -> int:
    """How many files this process may have open."""
    if sys.platform == "win32":
        return 8192  # the C library's
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit
