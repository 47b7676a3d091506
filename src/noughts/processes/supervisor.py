"""Keeping one child process available, and replacing it after it has been stopped."""

import threading
from collections.abc import Callable

from noughts.processes.child import Child
from noughts.processes.errors import ChildStoppedError


class ProcessSupervisor:
    """Starts a child when one is needed, and again after each `stop`, until it is closed."""

    def __init__(self, start: Callable[[], Child]) -> None:
        self._start = start
        self._lock = threading.Lock()
        self._is_closed = False
        self.running: Child | None = None

    def child(self) -> Child:
        """The running child, or a new one."""
        with self._lock:
            if self._is_closed:
                raise ChildStoppedError
            self.running = self.running or self._start()
            return self.running

    def stop(self) -> None:
        """End the running child, if there is one."""
        with self._lock:
            child, self.running = self.running, None
        if child:
            child.stop()

    def close(self) -> None:
        """End the child, and start no more. A thread that is waiting for it gets `ChildError`."""
        self._is_closed = True
        self.stop()
