"""Limits count a program's own time, so a busy machine changes no mark."""

import sys
from contextlib import closing

import psutil
import pytest

from noughts import Board
from noughts.grading.console.program import ProcessRunner, Program
from noughts.grading.cs50 import Cs50Examiner
from noughts.players.bot import BotPlayer
from noughts.players.forfeit import ForfeitError
from noughts.processes import clocks, system_calls
from noughts.processes.pseudoterminal import State
from support import write

LIMIT_SECONDS = 1
# `think` takes about 1.6 s by the wall clock, but a rival on the same core leaves it under 0.4 s
# of that. The rival is an orphan, so it is no part of the program.
STARVED = """
import os, time

def think():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    stop_at = time.monotonic() + 1.6
    if not os.fork():
        if not os.fork():
            while time.monotonic() < stop_at:
                pass
        os._exit(0)
    os.wait()
    os.nice(7)
    own_limit = time.process_time() + 0.4
    while time.monotonic() < stop_at and time.process_time() < own_limit:
        pass
"""


@pytest.fixture
def busy_mac(monkeypatch, tmp_path):
    """A machine that has no /proc, and whose cores are never idle."""
    monkeypatch.setattr(system_calls, "PROC", tmp_path / "no-proc")
    times = psutil.cpu_times()
    monkeypatch.setattr(psutil, "cpu_times", lambda: times)


@pytest.fixture(params=["linux", "busy_mac"])
def any_system(request):
    if request.param != "linux":
        request.getfixturevalue(request.param)


def move_of(folder, source, timeout=LIMIT_SECONDS):
    with closing(BotPlayer(str(write(folder / "bot.py", source)), "bot", timeout)) as bot:
        return bot.choose_move(Board())


def test_a_bot_is_not_charged_for_queueing(tmp_path, any_system):
    assert move_of(tmp_path, STARVED + "def choose_move(board): think(); return 1, 1") == (1, 1)


def test_a_console_program_is_not_charged_for_queueing(tmp_path):
    command = [sys.executable, "-c", STARVED + "think(); input('Move: ')"]
    program = Program(ProcessRunner(LIMIT_SECONDS), command, tmp_path, {})
    assert program.run([]).replies == [("Move: ", State.READING)]


def test_a_cs50_file_is_not_charged_for_queueing(tmp_path):
    source = STARVED + "if not os.path.exists('loaded'): os.mkdir('loaded'); think()\n"
    source += "def initial_state(): return [[None] * 3 for _ in range(3)]"
    path = write(tmp_path / "tictactoe.py", source)
    with closing(Cs50Examiner(path, timeout=LIMIT_SECONDS)) as examiner:
        assert examiner.run().checks["runs"].passed


@pytest.mark.parametrize(
    "stall",
    [
        "time.sleep(999)",
        "[time.sleep(0.001) for _ in range(10**6)]",
        "subprocess.run([sys.executable, '-c', 'while True: pass'])",
    ],
)
def test_a_bot_that_only_waits_still_times_out(tmp_path, any_system, stall):
    source = f"import subprocess, sys, time\ndef choose_move(board): {stall}"
    with pytest.raises(ForfeitError) as raised:
        move_of(tmp_path, source, timeout=0.4)
    assert raised.value.fault.is_timeout


def test_memory_is_watched_where_the_system_sets_no_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(clocks, "MAX_MEMORY_BYTES", 100_000_000)
    source = "import time\ndef choose_move(board): hoard = b'x' * 150_000_000; time.sleep(999)"
    with pytest.raises(ForfeitError, match="ran out of memory"):
        move_of(tmp_path, source, timeout=30)
