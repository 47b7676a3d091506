"""Keeping a child between questions."""

import threading
from collections.abc import Callable

from noughts.players.processes.child import Child, ChildError


class Keeper:
    """Starts a child when it is needed, and again after a failure, until it is closed."""

    def __init__(self, start: Callable[[], Child]) -> None:
        self._start = start
        self._lock = threading.Lock()
        self._is_closed = False
        self.running: Child | None = None

    def child(self) -> Child:
        """The running child, or a new one."""
        with self._lock:
            if self._is_closed:
                raise ChildError("was stopped")
            self.running = self.running or self._start()
            return self.running

    def stop(self, *, grace: float = 0) -> None:
        """End the running child, if there is one."""
        with self._lock:
            child, self.running = self.running, None
        if child:
            child.stop(grace=grace)

    def close(self, *, grace: float = 0) -> None:
        """Stop for good. A thread that is waiting for an answer gets `ChildError` at once."""
        self._is_closed = True
        self.stop(grace=grace)
