"""Who waits for whom on a busy server. Processes and the clock are stood in for."""

import asyncio
import selectors
import socket
import threading
import time
from contextlib import ExitStack
from functools import partial

import pytest

from noughts.rules import Board
from noughts.session.runner import Job
from noughts.web import limits, runner
from noughts.web.batching import BatchingSelector
from serving import TIMEOUT_SECONDS


class WorkerInThisProcess:
    def call(self, work):
        return work()


def test_reviews_take_turns_and_a_hint_or_a_move_waits_for_none_of_them(monkeypatch):
    monkeypatch.setattr(runner, "Worker", WorkerInThisProcess)
    monkeypatch.setattr(limits, "SEARCH_PROCESSES", dict.fromkeys(limits.SEARCH_PROCESSES, 1))
    may_review, board = threading.Event(), Board(15)

    async def delivered():
        jobs, answers = runner.AsyncRunner(), asyncio.Queue()

        def review(pupil, steps_left):
            def deliver(_):
                answers.put_nowait(pupil)
                if steps_left > 1:
                    review(pupil, steps_left - 1)

            work = partial(may_review.wait, TIMEOUT_SECONDS)
            jobs.start(Job("search", board, work, deliver, is_background=True))

        for pupil in "ABC":
            review(pupil, 3)
        jobs.start(Job("search", board, lambda: "hint", answers.put_nowait))
        jobs.start(Job("search", board, lambda: "move", answers.put_nowait, delay_seconds=0.001))
        first = {await answers.get(), await answers.get()}
        may_review.set()
        return first, "".join([await answers.get() for _ in range(9)])

    assert asyncio.run(delivered()) == ({"hint", "move"}, "ABCABCABC")


@pytest.mark.parametrize(
    ("connections", "timeout", "pauses"), [(3, None, [0, 0.25]), (3, 0, []), (2, None, [])]
)
def test_only_a_crowds_messages_wait_for_a_batch(monkeypatch, connections, timeout, pauses):
    slept = []
    monkeypatch.setattr(limits, "CROWD", 3)
    monkeypatch.setattr(limits, "BATCH_SECONDS", 0.25)
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    monkeypatch.setattr(time, "sleep", slept.append)
    with ExitStack() as stack, BatchingSelector() as selector:
        for _ in range(connections):
            ours, theirs = map(stack.enter_context, socket.socketpair())
            selector.register(ours, selectors.EVENT_READ)
            theirs.send(b"a move")
        assert [len(selector.select(timeout)) for _ in range(2)] == [connections] * 2
    assert slept == pauses
