"""Waiting for slow work without freezing the window."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from noughts.rules import NoughtsError

Value = TypeVar("Value")


class Background(QObject):
    """Runs one piece of work at a time, on a thread that never touches Qt.

    Work that computes for long must do so in another process, and only wait on this thread:
    Python's threads take turns, and painting would have to wait for its turn at every stroke.
    """

    def __init__(self, parent: QObject, on_error: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._on_error = on_error
        self._job: tuple[Future[Any], Callable[[Any], None], float] | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(10)
        self._timer.timeout.connect(self._poll)

    def is_busy(self) -> bool:
        """Whether an answer is awaited."""
        return self._job is not None

    def start(
        self, work: Callable[[], Value], then: Callable[[Value], None], *, at_least: float = 0
    ) -> None:
        """Do `work`, and give its value to `then` no sooner than `at_least` seconds from now."""
        future: Future[Value] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        self._job = future, then, time.monotonic() + at_least
        threading.Thread(target=run, daemon=True).start()
        self._timer.start()

    def drop(self) -> bool:
        """Forget the awaited answer, and say whether its work is still running."""
        job, self._job = self._job, None
        self._timer.stop()
        return job is not None and not job[0].done()

    def _poll(self) -> None:
        if self._job is None:
            return
        future, then, due = self._job
        if future.done() and time.monotonic() >= due:
            self.drop()
            try:
                value = future.result()
            except NoughtsError as error:
                self._on_error(str(error))
            else:
                then(value)
