"""Slow work in a browser. It goes to a second worker, so that the first can always answer."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from noughts.engine.minimax import is_classic
from noughts.rules import NoughtsError
from noughts.session.runner import Job, attempt

CANNOT_THINK = "The computer could not start thinking. Check the connection, and try again."


class Browser(Protocol):
    """What `page/table-worker.js` does for Python."""

    def search(self, work: str) -> Awaitable[str]:
        """The answer of `search` in the second worker, or "" if that worker has failed."""

    def wake(self) -> None:
        """Have `WorkerRunner.deliver` called, at a moment when its effects can be stored."""


def search(work: str) -> str:
    """Do a job in the second worker. The work and its answer travel pickled, in hexadecimal."""
    return pickle.dumps(attempt(pickle.loads(bytes.fromhex(work)))).hex()


class WorkerRunner:
    """What is quick, as all is on 3×3, is done in this worker.

    A worker cannot be interrupted, so a search that is given up runs to its end, unheard.
    """

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._tasks: dict[Job, asyncio.Task[None]] = {}
        self._answers: list[tuple[Job, Any]] = []
        self._turn_to_search = asyncio.Lock()

    def start(self, job: Job) -> None:
        self._tasks[job] = asyncio.create_task(self._run(job))

    def stop(self, job: Job) -> None:
        if task := self._tasks.pop(job, None):
            task.cancel()

    def deliver(self) -> None:
        """Hand over the answers that have come."""
        answers, self._answers = self._answers, []
        for job, answer in answers:
            job.deliver(answer)

    async def _run(self, job: Job) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + job.delay_seconds
        if job.kind == "search" and not is_classic(job.board):
            answer = await self._search(job.work)
        else:
            await asyncio.sleep(0.01)  # so that the move before it is stored and shown first
            answer = attempt(job.work)
        await asyncio.sleep(due - loop.time())
        del self._tasks[job]
        self._answers.append((job, answer))
        self._browser.wake()

    async def _search(self, work: Callable[[], Any]) -> Any:
        """Send one search at a time, so that none piles up behind one that was given up."""
        await self._turn_to_search.acquire()
        sent = asyncio.ensure_future(self._browser.search(pickle.dumps(work).hex()))
        sent.add_done_callback(lambda _: self._turn_to_search.release())
        answer = await asyncio.shield(sent)
        return pickle.loads(bytes.fromhex(answer)) if answer else NoughtsError(CANNOT_THINK)
