"""The session's slow work, done without freezing the window."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from noughts.processes import Worker
from noughts.session.runner import Job, attempt

SAVE_WAIT_SECONDS = 0.008  # enough for an idle disk, so that a move is saved before it is shown


class QtRunner(QObject):
    """Runs each job on a thread, which hands its answer back by a signal.

    A search runs in a worker process, and its thread only waits for it. On a thread, the search
    would hold Python's global interpreter lock, and painting would stutter.
    """

    _answered = Signal(object, object, float)  # a job, its answer, and when that is due

    def __init__(self) -> None:
        super().__init__()
        self._save_thread = ThreadPoolExecutor(1)
        self._idle_workers: list[Worker] = []
        self._busy_workers: dict[Job, Worker] = {}
        self._is_closed = False
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, job: Job) -> None:
        if self._is_closed:
            return
        work, due = job.work, time.monotonic() + job.delay_seconds
        if job.kind == "search":
            self._busy_workers[job] = self._idle_workers.pop() if self._idle_workers else Worker()
            work = partial(self._busy_workers[job].call, job.work)

        def run() -> None:
            answer = attempt(work)
            if not self._is_closed:
                self._answered.emit(job, answer, due)

        if job.kind == "save":
            wait([self._save_thread.submit(run)], SAVE_WAIT_SECONDS)
        else:
            threading.Thread(target=run, daemon=True).start()

    def stop(self, job: Job) -> None:
        if worker := self._busy_workers.pop(job, None):
            worker.close()

    def close(self) -> None:
        """End the workers, and wait until everything has been saved."""
        self._is_closed = True
        for worker in (*self._idle_workers, *self._busy_workers.values()):
            worker.close()
        self._save_thread.shutdown()

    def _deliver(self, job: Job, answer: object, due: float) -> None:
        if worker := self._busy_workers.pop(job, None):
            self._idle_workers.append(worker)
        delay_ms = max(0, round(1000 * (due - time.monotonic())))
        QTimer.singleShot(delay_ms, self, partial(job.deliver, answer))
