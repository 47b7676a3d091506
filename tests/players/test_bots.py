"""Bots in their own processes: every accident forfeits one game, and nothing is left behind."""

import json
import signal
import subprocess
import sys

import pytest

from noughts import Board
from noughts.arena import play_match
from support import ENDLESS, FIRST_FREE, NOUGHTS, eventually, processes_marked, run, write

HEAD = "def choose_move(board):\n    "
ACCIDENTS = {
    "syntax": ("x = 1\ndef choose_move(board)\n", "does not parse", 2),
    "exception": (HEAD + "return 1 / 0", "ZeroDivisionError", 2),
    "in our library": (HEAD + "return board[0][1]", "board[1, 2]", 2),
    "import": ("import no_such_module", "ModuleNotFoundError", 1),
    "recursion": (HEAD + "return choose_move(board)", "RecursionError", 2),
    "exit": ("import sys\n" + HEAD + "sys.exit()", "sys.exit", 3),
    "hard exit": ("import os\n" + HEAD + "os._exit(3)", "status 3", None),
    "killed": ("import os\n" + HEAD + "os.kill(os.getpid(), 9)", "signal 9", None),
    "input": (HEAD + "return input('move? ')", "input()", 2),
    "breakpoint": (HEAD + "breakpoint()", "called breakpoint()", 2),
    "two arguments": ("def choose_move(a, b): pass", "as choose_move(board)", None),
    "memory": (HEAD + "return bytearray(2 * 10**9)", "out of memory", 2),
    "nothing": (HEAD + "pass", "returned None", None),
    "floats": (HEAD + "return 1.0, 1.0", "whole numbers", None),
    "off the board": (HEAD + "return -1, 0", "off the board", None),
    "taken": (HEAD + "return 1, 1", "taken by X", None),
    "misnamed": ("def choosemove(board): pass", "rename choosemove to choose_move", None),
    "no function": ("def play(board): pass", "defines no choose_move", None),
    "two classes": (
        "from noughts import Player\nclass A(Player): pass\nclass B(Player): pass",
        "A and B",
        None,
    ),
}


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_forfeits_and_is_explained(tmp_path, home, accident):
    if accident == "memory" and sys.platform != "linux":
        pytest.skip("only Linux enforces the memory limit")
    source, cause, line = ACCIDENTS[accident]
    start = Board().play((1, 1))
    match = play_match("easy", write(tmp_path / "bot.py", source), games=2, board=start, jobs=1)
    ((fault, count),) = match.faults
    assert (match.x_wins, match.forfeits, count) == (2, 2, 2)
    assert (fault.name, fault.board) == ("bot.py", start)
    assert cause in fault.cause
    assert fault.where == (line and f"bot.py, line {line}")
    assert not processes_marked(home)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(
    ("source", "where"),
    [
        (ENDLESS, "bot.py, line 2"),
        ("while True: pass", "bot.py, line 1"),
        ("import time\nwhile True:\n try: time.sleep(9)\n except: pass", None),
    ],
)
def test_after_two_timeouts_the_rest_are_not_played(tmp_path, source, where, jobs):
    match = play_match(write(tmp_path / "bot.py", source), games=50, timeout=0.3, jobs=jobs)
    assert [(fault.is_timeout, count) for fault, count in match.faults] == [(True, 2), (False, 48)]
    assert (match.o_wins, match.faults[0][0].where) == (50, where)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_bot_that_is_killed_once_is_asked_again(tmp_path, how):
    source = f"""
        import os, pathlib
        def choose_move(board):
            if not (once := pathlib.Path({str(tmp_path / "killed")!r})).exists():
                once.touch()
                os.kill(os.getpid(), {int(how)})
            return board.legal_moves()[0]
    """
    match = play_match(write(tmp_path / "bot.py", source), "hard", games=2, jobs=1)
    assert (tmp_path / "killed").exists()
    assert (match.forfeits, match.o_wins) == (0, 2)


def test_a_crash_spoils_that_game_alone(tmp_path):
    source = """
        import os
        def choose_move(board):
            if not os.path.exists("crashed"):
                open("crashed", "w").close()
                os._exit(1)
            return board.legal_moves()[0]
    """
    assert play_match(write(tmp_path / "bot.py", source), games=5, jobs=1).forfeits == 1


KINDS = {
    "player class": """
        from __future__ import annotations
        from dataclasses import dataclass
        from noughts import Player, RandomPlayer
        class Base(Player): pass
        @dataclass
        class Mine(Base):
            last: int = -1
            def choose_move(self, board): return board.legal_moves()[self.last]
    """,
    "CS50": """
        def minimax(board):
            assert type(board) is list and {type(row) for row in board} == {list}
            assert {cell for row in board for cell in row} <= {"X", "O", None}
            return max((i, j) for i in range(3) for j in range(3) if board[i][j] is None)
        if __name__ == "__main__":
            input()
    """,
    "NumPy and a helper": """
        import numpy
        from helper import LAST
        def choose_move(board):
            print("thinking é", end="")
            return numpy.array(board.legal_moves())[LAST]
    """,
}


@pytest.mark.parametrize("kind", KINDS)
def test_kinds_of_bot_play_in_the_terminal(tmp_path, kind):
    write(tmp_path / "helper.py", "LAST = -1")
    bot = write(tmp_path / "random.py", KINDS[kind])
    done = run("--x", bot, "--o", write(tmp_path / "first.py", FIRST_FREE))
    assert "X (random.py) plays (2, 2)." in done.stdout
    assert done.stdout.endswith("X player won\n")
    assert ("thinking" in done.stderr) == (kind == "NumPy and a helper")
    assert not list(tmp_path.glob("__pycache__"))


def test_a_bots_text_stays_text(tmp_path):
    bot = write(tmp_path / "[red]\x1b.py", HEAD + r"print('\x1b[2Jhi'); raise OSError('\x1b[5m')")
    for args in (["--x", bot], ["match", "--x", bot], ["check", bot], ["tournament", bot, "easy"]):
        done = run(*args)
        assert "\x1b" not in done.stdout + done.stderr
        assert r"[red]\x1b.py" in done.stdout
        assert r"\x1b[2Jhi" in done.stdout + done.stderr


def test_a_process_is_kept_between_moves_and_games(tmp_path):
    bot = write(tmp_path / "bot.py", "print('imported', file=open('log', 'a'))\n" + FIRST_FREE)
    play_match(bot, games=10, jobs=1)
    assert (tmp_path / "log").read_text() == "imported\n"


@pytest.mark.parametrize("rival", ["hard", "random"])
@pytest.mark.parametrize("is_bot", [True, False])
def test_a_seed_gives_the_same_totals_for_any_jobs(tmp_path, is_bot, rival):
    source = "import random\n" + HEAD + "return random.choice(board.legal_moves())"
    x = write(tmp_path / "bot.py", source) if is_bot else "easy"
    first, second = (play_match(x, rival, games=90, seed=4, jobs=jobs) for jobs in (1, 3))
    assert first == second
    assert min(first.o_wins, first.draws) > 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("command", ["match --x", "check", "tournament easy", "play --x"])
def test_no_process_outlives_the_command(tmp_path, home, command, how):
    source = "import subprocess\nsubprocess.Popen(['sleep', '100'])\nopen('up', 'w')\n" + ENDLESS
    args = [*NOUGHTS, *command.split(), write(tmp_path / "bot.py", source)]
    with subprocess.Popen(args, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        assert eventually((tmp_path / "up").exists)
        child.send_signal(how)
        assert b"Traceback" not in child.stdout.read()
    assert child.returncode == (130 if how == signal.SIGINT else -how)
    assert eventually(lambda: not processes_marked(home))


def test_ctrl_c_keeps_the_finished_games(tmp_path):
    write(tmp_path / "z.py", "open('up', 'w')\n" + ENDLESS)
    args = [*NOUGHTS, "tournament", "easy", "hard", "z.py", "--jobs=1", "--json", "--out=out"]
    with subprocess.Popen(args, stdout=subprocess.PIPE, cwd=tmp_path) as child:
        assert eventually((tmp_path / "up").exists)
        child.send_signal(signal.SIGINT)
        report = json.load(child.stdout)
    assert (child.returncode, report["games"], report["faults"]) == (130, 2, [])
    assert len(list((tmp_path / "out" / "games").iterdir())) == 2


def test_a_bots_process_starts_without_the_code_for_finding_submissions():
    code = "import sys, noughts.players.bot_host; print('noughts.submissions' in sys.modules)"
    assert run(command=[sys.executable, "-c", code]).stdout == "False\n"
