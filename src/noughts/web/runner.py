"""The sittings' slow work, done without holding up the server."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from noughts.engine.minimax import is_classic
from noughts.processes import Worker
from noughts.rules import NoughtsError
from noughts.session.runner import Job, attempt
from noughts.web import limits

TOO_BUSY = "The server is too busy to think. Try again in a moment."


class ProcessPool:
    """A bounded pool of processes, which start as they are needed.

    There are more than there are cores: a search keeps to its clock, so sharing makes it weaker
    and not later.
    """

    def __init__(self, size: int) -> None:
        self._free_processes, self._threads = asyncio.Semaphore(size), ThreadPoolExecutor(size)
        self._free_places = size + limits.WAITING_SEARCHES
        self._idle: list[Worker] = []

    async def call(self, work: Callable[[], Any]) -> Any:
        """The work's value or its error. Cancelling this ends the process."""
        if not self._free_places:
            return limits.RefusedError(TOO_BUSY)
        self._free_places -= 1
        try:
            async with self._free_processes:
                return await self._call(self._idle.pop() if self._idle else Worker(), work)
        finally:
            self._free_places += 1

    async def _call(self, worker: Worker, work: Callable[[], Any]) -> Any:
        loop = asyncio.get_running_loop()
        future = loop.run_in_executor(self._threads, _attempt, lambda: worker.call(work))
        try:
            async with asyncio.timeout(limits.JOB_SECONDS):
                answer = await future
        except TimeoutError:
            return limits.RefusedError("That takes more thought than this server allows.")
        finally:
            if future.cancelled():  # on busy cores even dying takes time, so a thread waits for it
                await asyncio.shield(loop.run_in_executor(None, worker.close))
        self._idle.append(worker)
        return answer


class AsyncRunner:
    """Every table's runner. What is quick, as all is on 3×3, is done at once and waits for nobody.

    Moves, hints and reviews have a pool each, so that none waits for another. A review is a chain
    of short jobs, and each joins the end of the queue, so reviews take turns.
    """

    def __init__(self) -> None:
        self._pools = {kind: ProcessPool(size) for kind, size in limits.SEARCH_PROCESSES.items()}
        self._tasks: dict[Job, asyncio.Task[None]] = {}

    def start(self, job: Job) -> None:
        self._tasks[job] = asyncio.create_task(self._run(job))

    def stop(self, job: Job) -> None:
        if task := self._tasks.pop(job, None):
            task.cancel()

    async def _run(self, job: Job) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + job.delay_seconds
        answer: Any | NoughtsError
        if job.kind == "search" and not is_classic(job.board):
            pool = "review" if job.is_background else "move" if job.delay_seconds else "coach"
            answer = await self._pools[pool].call(job.work)
        else:
            answer = _attempt(job.work)
        await asyncio.sleep(due - loop.time())
        del self._tasks[job]
        job.deliver(answer)


def _attempt(work: Callable[[], Any]) -> Any:
    """The work's value or its error. With no file left to open, even an import can fail."""
    try:
        return attempt(work)
    except OSError:
        return limits.RefusedError(TOO_BUSY)
