"""Helpers that several test files use."""

import contextlib
import importlib.util
import signal
import subprocess
import sys
import textwrap
import time
from functools import cache
from pathlib import Path

import pexpect

import oracle
from noughts import Board, TicTacToe

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
NOUGHTS = [sys.executable, "-m", "noughts"]


# Ultimate. O has two in a row in the centre board, and X's last move sends O there.
WASTED_MOVE = [(1, 1), (4, 4), (5, 5), (7, 7), (3, 5), (0, 8), (1, 7), (3, 4), (1, 4)]


def run(*args, typed="", command=NOUGHTS, **options):
    """Run the real command with its input in a pipe."""
    done = subprocess.run(
        [*command, *map(str, args)],
        input=typed if isinstance(typed, bytes) else typed.encode(),
        capture_output=True,
        timeout=120,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stdout + done.stderr, done.stderr
    return done


def spawn(*args, **options):
    """Start the real command on a real pseudo-terminal. It hears a hang-up, even under nohup."""
    options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    child = pexpect.spawn(
        NOUGHTS[0], [*NOUGHTS[1:], *map(str, args)], encoding="utf-8", timeout=30, **options
    )
    child.delaybeforesend = 0.01
    return child


def finish(child):
    """Wait for a spawned command; return its status and the rest of its output."""
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus, child.before


def example(name):
    spec = importlib.util.spec_from_file_location(name, ROOT / "examples" / f"{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def game_of(*moves, board=None):
    game = TicTacToe(board)
    for move in moves:
        game.put_mark(*move)
    return game


@cache
def all_positions():
    """Every 3×3 position that a game reaches."""
    found, layer = [], [Board()]
    while layer:
        found += layer
        layer = list({board.play(move): 0 for board in layer for move in board.legal_moves()})
    return found


def open_positions():
    return [board for board in all_positions() if not board.is_over()]


def keeping(board):
    """The moves that keep a position's result, by the oracle."""
    return [m for m in board.legal_moves() if oracle.verdict(board, m)[0] == oracle.result(board)]


def check_answers(puzzle):
    assert list(puzzle.answers) == keeping(puzzle.board) != list(puzzle.board.legal_moves())


def careful_position(random, width, height, k, marks):
    """A seeded position with no win in one for either side, or None if the game ran into one."""
    board = Board(width, height, k=k)
    for _ in range(marks):
        rows = oracle.rows_of(board)
        for move in random.sample(board.legal_moves(), len(board.legal_moves())):
            after = oracle.put(rows, move, str(board.turn))
            if not oracle.threats(after, k, board.turn):
                board = board.play(move)
                break
        else:
            return None
    return board


def gomoku(x, o):
    """A 15×15 position from its marks."""
    rows = [["."] * 15 for _ in range(15)]
    for mark, cells in (("X", x), ("O", o)):
        for row, col in cells:
            rows[row][col] = mark
    return Board.from_rows(rows)


def processes_marked(mark):
    """The living processes, other than this one, that inherited an environment with this text."""
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            is_marked = str(mark).encode() in path.read_bytes()
            command = path.with_name("cmdline").read_bytes()  # empty if it has just ended
            if is_marked and command and b"reaper.py" not in command:
                found.append(int(path.parent.name))
    return found


def eventually(condition):
    """Wait for something that another process does, and return whether it came true."""
    deadline = time.monotonic() + 20
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


FIRST_FREE = "def choose_move(board):\n    return board.legal_moves()[0]\n"
ENDLESS = "def choose_move(board):\n    while True: pass\n"
PERFECT = ROOT / "examples" / "bots" / "perfect.py"
CAREFUL = ROOT / "examples" / "bots" / "careful.py"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path
