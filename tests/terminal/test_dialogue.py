"""The game in a pipe."""

import re
import subprocess
import sys

import pytest

from noughts import TicTacToe
from support import NOUGHTS, game_of, run

X_WINS = "0 0\n1 0\n0 1\n1 1\n0 2\n"
O_WINS = "0 0\n1 0\n0 1\n1 1\n2 2\n1 2\n"
DRAW = "0 0\n1 1\n0 1\n0 2\n2 0\n1 0\n1 2\n2 1\n2 2\n"
COMPACT = ("--style", "compact")


@pytest.mark.parametrize(
    ("moves", "grid", "compact"),
    [
        (X_WINS, "X player won", "Player X wins!"),
        (O_WINS, "O player won", "Player O wins!"),
        (DRAW, "No winner", "TIE!"),
    ],
)
def test_whole_games(moves, grid, compact, home):
    for done, closing in (
        (run(typed=moves.replace(" ", "\n")), grid),
        (run(*COMPACT, typed=moves), compact),
    ):
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.endswith(f"\n{closing}\n")
        assert done.stdout.isascii()
        assert "\x1b" not in done.stdout
    assert not list(home.iterdir())


def test_the_grid_dialogue_to_the_letter():
    opening, dialogue = run(typed="1\n2\nquit\n").stdout.split("\n", 1)
    assert "--o" in opening
    assert "help" in opening
    rule = "  -------------\n"
    empty = f"    0   1   2\n{rule}" + "".join(f"{row} |   |   |   |\n{rule}" for row in range(3))
    assert dialogue == (
        f"{empty}Enter a row for player X: \nEnter a column for player X: \n"
        + empty.replace("1 |   |   |   |", "1 |   |   | X |")
        + "Enter a row for player O: \n"
    )


def test_the_compact_dialogue_to_the_letter():
    dialogue = run(*COMPACT, typed="0 0\nq\n").stdout.split("\n", 1)[1]
    assert dialogue == "---\n---\n---\n\nPlayer X: \nX--\n---\n---\n\nPlayer O: \n"


def test_awkward_lines_get_one_short_message_each_and_the_same_player():
    junk = [b"abc", b"\xff\xfe", "²".encode(), b"9" * 5000, b"1 " * 500_000, b"\0", b"3 3"]
    done = run(*COMPACT, typed=b"\n".join([*junk, b"", "\ufeff１ ２\r".encode(), b"q"]))
    assert done.stdout.count("Player X: ") == len(junk) + 2
    assert len(done.stdout.splitlines()) == 2 * len(junk) + 12
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "---\n--X\n---" in done.stdout


def test_a_bad_row_is_refused_before_the_column_is_asked_for():
    shown = run(typed="3\nq\n").stdout
    assert "from 0 to 2" in shown
    assert "Enter a column" not in shown


def test_a_bad_column_is_asked_again_and_a_taken_cell_starts_over():
    shown = run(typed="1\n7\n1\n1\n1\nq\n").stdout
    assert shown.count("Enter a column for player X") == 2
    assert "(1, 1) is taken by X.\nEnter a row for player O" in shown


def test_commands_work_in_any_case_at_either_prompt():
    done = run(typed="HELP\n1 1\n0\n?\n Undo \nREDO\nredo\n2\nexit\n")
    assert done.returncode == 0
    assert done.stdout.count("save FILE") == 2
    assert done.stdout.count("| X |") == 2
    assert "nothing to redo" in done.stdout


def test_undo_against_the_computer(tmp_path):
    done = run("--x", "hard", "--o", "human", "--from", "X../.O./...", typed="undo\nq\n")
    assert "X (hard) plays" in done.stdout
    assert "nothing to undo" in done.stdout
    run("--o", "hard", typed="1 1\nundo\nsave g.json\nq\n", cwd=tmp_path)
    assert TicTacToe.load(tmp_path / "g.json").moves == ()


def test_save_asks_before_replacing_another_file_but_not_its_own(tmp_path):
    (other := tmp_path / "My Notes.txt").write_text("mine")
    shown = run(typed="save My Notes.txt\nn\nsave a\n1 1\nsave a\nsave no/a\nq\n", cwd=tmp_path)
    assert shown.stdout.count("Replace it?") == 1
    assert "Cannot save" in shown.stdout
    assert other.read_text() == "mine"
    assert TicTacToe.load(tmp_path / "a").moves == ((1, 1),)
    run(typed='save "My Notes.txt"\ny\nq\n', cwd=tmp_path)
    assert TicTacToe.load(other).moves == ()


def test_a_loaded_game_keeps_its_opponent(tmp_path):
    game = game_of((0, 0), (1, 1), (0, 1))
    game.players["O"] = "hard"
    game.save(tmp_path / "g.json")
    assert "O (hard) plays (0, 2)." in run("--load", tmp_path / "g.json", typed="q\n").stdout


@pytest.mark.parametrize("name", ["bot.py", "engine:touch ran"])
def test_a_saved_game_never_runs_a_program(tmp_path, name):
    (tmp_path / "bot.py").write_text("open('ran', 'w')")
    game = TicTacToe()
    game.players["X"] = name
    game.save(tmp_path / "g.json")
    done = run("--load", "g.json", typed="q\n", cwd=tmp_path)
    assert "Enter a row for player X" in done.stdout
    assert "--x" in done.stderr
    assert not (tmp_path / "ran").exists()


def test_a_seed_repeats_a_game():
    first, second = (run("--x", "hard", "--o", "easy", "--seed", 7).stdout for _ in range(2))
    assert first == second
    assert "X (hard) plays" in first


def test_the_end_of_input_is_status_1():
    done = run(typed="1 1\n")
    assert done.returncode == 1
    assert done.stdout.endswith("The input ended before the game did.\n")


def test_a_closed_pipe_is_a_quiet_exit():
    command = [*NOUGHTS, "--x", "random", "--o", "random", "--size", "25", "-k", "25"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*NOUGHTS, "solve"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: [Errno 28] No space left on device\n")


def test_gomoku_fits_a_standard_terminal():
    lines = run("--size", 15, typed="q\n").stdout.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--size", "26"], "3 to 25"),
        (["--size", "big"], "7x6"),
        (["-k", "7"], "k must be 3"),
        (["--from", "---/-X-/---", "--size", "4"], "3x3, but --size says 4x4"),
        (["--o", "expert"], "medium"),
        (["--seconds", "nan"], "above 0"),
        (["--load", "missing.json"], "missing.json"),
        (["--load", "a", "--resume"], "not both"),
        (["--resume"], "no unfinished game"),
    ],
)
def test_bad_flags(args, message):
    done = run(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    ("code", "allowed"),
    [("import noughts", set()), ("import noughts.cli as c; c.main()", {"click"})],
)
def test_heavy_libraries_stay_unloaded(code, allowed):
    report = "import sys, atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    loaded = run(command=[sys.executable, "-c", report + code], typed="q\n").stderr.split()
    heavy = {"click", "platformdirs", "rich", "numpy", "PySide6", "pettingzoo"}
    assert heavy & set(loaded) == allowed


def test_a_seed_gives_the_game_that_it_always_has():
    shown = run("--x", "easy", "--o", "medium", "--seed", 7).stdout
    assert (
        " ".join(map("".join, re.findall(r"plays \((\d), (\d)", shown)))
        == "00 11 21 10 12 20 02 01 22"
    )
