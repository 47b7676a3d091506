"""Slow work. The session says what is to be done, and a front end's runner says where."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from noughts.rules import Board, NoughtsError

# How long a computer's move is held back, so that the eye can follow.
REPLY_DELAY_SECONDS, WATCHING_DELAY_SECONDS = 0.35, 0.7


class Job:
    """Work, and what to do with its value or its error. The kinds are:

    - "search": it computes for long, and can be pickled and sent to another process;
    - "wait": it is quick, or only waits for a bot's process;
    - "save": it writes to the disk, and must be done in order.

    `board` is the position that it is about, by which a runner can tell how slow it will be. An
    answer that comes within `delay_seconds` may be held back until then. A job that `is_background`
    is one short step of a long task, so a runner may let moves and hints go before it.
    """

    def __init__(
        self,
        kind: Literal["search", "wait", "save"],
        board: Board,
        work: Callable[[], Any],
        deliver: Callable[[Any], None],
        *,
        delay_seconds: float = 0,
        is_background: bool = False,
    ) -> None:
        self.kind, self.board, self.delay_seconds = kind, board, delay_seconds
        self.work, self.deliver, self.is_background = work, deliver, is_background


class Runner(Protocol):
    """Does jobs, and delivers each one's `attempt` on the session's own thread."""

    def start(self, job: Job) -> None:
        """Have a job done."""

    def stop(self, job: Job) -> None:
        """Save the effort if that is possible. The session ignores a late answer anyway."""


def attempt(work: Callable[[], Any]) -> Any:
    """The work's value or, if it fails in a way that we know, its error."""
    try:
        return work()
    except NoughtsError as error:
        return error


class InlineRunner:
    """For a front end that can afford to block. It saves at once, and thinks when it is told."""

    def __init__(self) -> None:
        self.waiting: list[Job] = []

    def start(self, job: Job) -> None:
        self.waiting.append(job)
        if job.kind == "save":
            self.run_newest()

    def stop(self, job: Job) -> None:
        if job in self.waiting:
            self.waiting.remove(job)

    def run_all(self) -> None:
        """Do all the work that is waiting."""
        while self.waiting:
            self.run_newest()

    def run_newest(self) -> None:
        """Do the job that was asked for last."""
        job = self.waiting.pop()
        job.deliver(attempt(job.work))


class LatestJob:
    """Runs at most one job at a time. Only the answer to the newest is delivered."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._job: Job | None = None

    def is_busy(self) -> bool:
        """Whether an answer is awaited."""
        return self._job is not None

    def start(self, job: Job) -> None:
        """Start a job in place of the last."""
        self.cancel()
        self._job, deliver = job, job.deliver

        def deliver_unless_late(answer: object) -> None:
            if self._job is job:
                self._job = None
                deliver(answer)

        job.deliver = deliver_unless_late
        self._runner.start(job)

    def cancel(self) -> bool:
        """Give up on the awaited answer, and say whether there was one."""
        job, self._job = self._job, None
        if job:
            self._runner.stop(job)
        return job is not None
