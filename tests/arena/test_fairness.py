"""A bot is judged on its own play: not on the machine, its neighbours or luck."""

import errno
import json
import os
import pickle
import resource
import signal
import subprocess
import threading
import time

import numpy as np
import pytest

from noughts import Board, NoughtsError
from noughts.arena import check_bot, play_match, run_tournament
from noughts.arena.check import check_class
from noughts.arena.entrants import find_entrants
from noughts.arena.options import Interrupted
from noughts.processes import MachineError
from noughts.processes.stderr_buffer import StderrBuffer
from support import ENDLESS, FIRST_FREE, NOUGHTS, PERFECT, eventually, processes_marked, run, write

HEAD = "def choose_move(board):\n    "
LAST_MOVE = Board.parse("XOX/XOO/OX.")


def test_a_low_limit_on_open_files_costs_no_game(tmp_path):
    for number in range(6):
        write(tmp_path / f"bot{number}.py", FIRST_FREE)

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

    report = json.loads(run("tournament", tmp_path, "--jobs=16", "--json", preexec_fn=limit).stdout)
    assert (report["games"], report["faults"]) == (30, [])


@pytest.mark.parametrize("event", [play_match, check_bot])
@pytest.mark.parametrize("code", [errno.EMFILE, errno.ENOMEM, errno.EAGAIN])
def test_no_room_for_a_process_is_nobodys_fault(monkeypatch, event, code):
    def refuse(*args, **options):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(subprocess.Popen, "_execute_child", refuse)
    with pytest.raises(MachineError, match="No player is to blame"):
        event(PERFECT)


@pytest.mark.parametrize("allowed", range(3))
def test_no_room_for_a_thread_is_nobodys_fault(monkeypatch, home, allowed):
    start, permits = threading.Thread.start, iter(range(allowed))

    def start_if_allowed(thread):
        if next(permits, None) is None:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_if_allowed)
    with pytest.raises(MachineError, match="thread"):
        play_match(PERFECT, games=1, jobs=1)
    assert not processes_marked(home)


def test_a_python_that_cannot_start_is_nobodys_fault(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    with pytest.raises(MachineError, match="as it started"):
        check_bot(PERFECT)


def test_a_python_that_has_been_removed_is_nobodys_fault(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "python"))
    with pytest.raises(MachineError, match="Python could not be started"):
        check_bot(PERFECT)


@pytest.mark.parametrize("whole_machine", [False, True])
def test_time_spent_suspended_does_not_count(tmp_path, home, whole_machine):
    source = """
        import os, time
        def choose_move(board):
            open("thinking", "w").close()
            while not os.path.exists("resumed"):
                time.sleep(0.01)
            return 2, 2
    """
    args = ["match", "--x", write(tmp_path / "bot.py", source), "--from", str(LAST_MOVE)]
    args += ["--games=1", "--timeout=2", "--json"]
    with subprocess.Popen([*NOUGHTS, *args], stdout=subprocess.PIPE) as command:
        assert eventually((tmp_path / "thinking").exists)
        sleepers = processes_marked(home) if whole_machine else [command.pid]
        for pid in sleepers:
            os.kill(pid, signal.SIGSTOP)
        time.sleep(2.8)
        for pid in sleepers:
            os.kill(pid, signal.SIGCONT)
        time.sleep(0.1)
        (tmp_path / "resumed").touch()
        report = json.load(command.stdout)
    assert (report["draws"], report["faults"]) == (1, [])


def test_a_forgotten_print_earns_only_a_note(tmp_path):
    source = "print('looking at one more position\\n' * 60_000, end='')\n" + FIRST_FREE
    bot = write(tmp_path / "bot.py", source)
    for path in (bot, tmp_path):
        report = run("check", path).stdout
        assert "beaten" in report
        assert "It printed 60,000 lines in one move." in report
    shown = run("--x", bot, "--o", "hard")
    assert shown.stdout.endswith("O player won\n")
    assert "is not shown" in shown.stderr
    assert len(shown.stderr) < 1_001_000


def test_endless_printing_is_a_timeout(tmp_path):
    bot = write(tmp_path / "bot.py", HEAD + "while True: print('x' * 1000)")
    assert check_bot(bot, timeout=0.5).fault.is_timeout


@pytest.mark.parametrize("fault", ["1 / 0", "return 0, 0", "__import__('os')._exit(1)"])
def test_last_lines_survive_a_slow_reader(tmp_path, monkeypatch, fault):
    add = StderrBuffer.add
    monkeypatch.setattr(StderrBuffer, "add", lambda *args: (time.sleep(0.3), add(*args)))
    bot = write(tmp_path / "bot.py", f"{HEAD}print('last words'); {fault}")
    ((found, _),) = play_match(bot, games=1, board=LAST_MOVE).faults
    assert found.output == "last words\n"


@pytest.mark.parametrize("seed", range(4))
def test_a_slow_import_does_not_hide_a_rare_bad_opening(tmp_path, seed):
    source = """
        import random, time
        time.sleep(0.1)
        def choose_move(board):
            moves = board.legal_moves()
            return (3, 3) if len(moves) == 9 and random.random() < 0.1 else moves[0]
    """
    check = check_bot(write(tmp_path / "bot.py", source), seed=seed)
    assert (check.verdict, check.fault.board) == ("faulty", Board())


def test_a_classmates_file_hides_no_module_and_no_entrant(tmp_path):
    cs50 = "def minimax(board):\n    return 2, 2\n"
    for name in ("statistics", "numpy", "max"):
        write(tmp_path / f"{name}.py", cs50)
    source = '"""Goes\nfrom max to min, and would\nimport max\n"""\nimport numpy.random\n'
    ann = write(tmp_path / "ann.py", source + "from statistics import mean\n" + cs50)
    names = {entrant.name for entrant in find_entrants([tmp_path]).entrants}
    assert names >= {"ann.py", "max.py", "statistics.py"}
    assert play_match(ann, games=1, board=LAST_MOVE).faults == ()


def test_a_helper_called_choose_move_is_not_the_bot(tmp_path):
    source = """
        def choose_move(a, b): return a, b
        def minimax(board): return choose_move(2, 2)
    """
    assert play_match(write(tmp_path / "bot.py", source), games=1, board=LAST_MOVE).draws == 1


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np\nN = np.random.rand()\n" + HEAD + "raise OSError(N)",
        HEAD + "import numpy as np; raise OSError(np.random.rand())",
        "from numpy.random import *\nrng = default_rng()\n" + HEAD + "raise OSError(rng.random())",
    ],
    ids=["at import", "in a move", "a generator"],
)
def test_a_seed_reaches_numpy(tmp_path, source):
    bot = write(tmp_path / "bot.py", source)
    first, again, other = (check_bot(bot, seed=seed).fault.cause for seed in (1, 1, 2))
    assert first == again != other


def test_ctrl_c_keeps_the_finished_checks(tmp_path, home):
    write(tmp_path / "a.py", FIRST_FREE)
    write(tmp_path / "b.py", ENDLESS)

    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        check_class(find_entrants([tmp_path]).entrants, jobs=2, progress=interrupt)
    assert [(check.name, check.verdict) for check in stop.value.partial] == [("a.py", "beaten")]
    assert pickle.loads(pickle.dumps(stop.value)).partial == stop.value.partial
    assert not processes_marked(home)


def test_numpy_numbers_serve_as_options(tmp_path):
    bot = write(tmp_path / "bot.py", FIRST_FREE)
    numbers = {"seed": np.int64(3), "timeout": np.float32(30)}
    assert play_match(games=50, **numbers) == play_match(games=50, seed=3)
    assert run_tournament([bot, "easy"], **numbers) == run_tournament([bot, "easy"], seed=3)
    assert check_bot(bot, **numbers).verdict == "beaten"
    with pytest.raises(NoughtsError, match="seed must be"):
        play_match(seed=[3])
