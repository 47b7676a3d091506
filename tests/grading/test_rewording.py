"""No verdict or score depends on how Noughts words anything.

These tests run a copy of Noughts in which every sentence about users' programs is the same word.
"""

import ast
import json
import os
import re
import shutil

import pytest

from support import ENDLESS, FIRST_FREE, FIXTURES, ROOT, run, write

PACKAGES = ("processes", "submissions", "players", "arena", "grading")
NOT_PROSE = ("file_names.py", "sources.py", "launching.py")  # code and lists of names
HEAD = "def choose_move(board):\n    "
BOTS = {
    "weak": FIRST_FREE,
    "illegal": HEAD + "return 3, 3",
    "silent": HEAD + "pass",
    "wordy": HEAD + "return 'centre'",
    "crashing": HEAD + "return 1 / 0",
    "needy": "import gone\n" + FIRST_FREE,
    "asking": HEAD + "return board.legal_moves()[int(input())]",
    "endless": ENDLESS,
}


class Reworder(ast.NodeTransformer):
    """Replaces each string that has two words in a row, unless it is a regular expression."""

    def visit_Constant(self, node):
        is_prose = isinstance(node.value, str) and re.search(r"[a-zA-Z] [a-z]{2}", node.value)
        if is_prose and not re.search(r"[|\\]", node.value):
            return ast.Constant("blah")
        return node


@pytest.fixture(scope="module")
def reworded(tmp_path_factory):
    """The folder that holds the reworded copy of the package."""
    root = tmp_path_factory.mktemp("reworded")
    package = root / "noughts"
    shutil.copytree(ROOT / "src" / "noughts", package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in PACKAGES:
        for path in (package / name).rglob("*.py"):
            if path.name not in NOT_PROSE:
                tree = Reworder().visit(ast.parse(path.read_bytes()))
                path.write_text(ast.unparse(tree), encoding="utf-8")
    return root


@pytest.fixture
def both_reports(reworded):
    """A function that gives a command's JSON from the real Noughts, and from the reworded one."""

    def both_reports(*args):
        usual = run(*args, "--json")
        other = run(*args, "--json", env=os.environ | {"PYTHONPATH": str(reworded)})
        assert ("blah" in usual.stdout, "blah" in other.stdout) == (False, True)
        assert usual.returncode == other.returncode
        return json.loads(usual.stdout), json.loads(other.stdout)

    return both_reports


def write_bots(folder):
    for name, source in BOTS.items():
        write(folder / name / "bot.py", source)
    return folder


def marks(report):
    return {
        each["name"]: (each["score"], [check["passed"] for check in each["checks"].values()])
        for each in report["submissions"]
    }


def test_bots_get_the_same_grades(tmp_path, both_reports):
    usual, other = map(marks, both_reports("grade", write_bots(tmp_path), "--timeout", 3))
    assert usual == other
    assert usual["illegal"] == usual["silent"] == (None, [True, False, None, None])
    assert (usual["crashing"][0], usual["needy"][0]) == (0, None)


def test_cs50_files_and_console_games_get_the_same_grades(tmp_path, both_reports):
    cs50 = (FIXTURES / "cs50.py").read_text()
    unfinished = "def minimax(board):\n    raise NotImplementedError\n"
    write(tmp_path / "ann" / "tictactoe.py", cs50.replace(" != EMPTY:", ":") + unfinished)
    write(tmp_path / "ben" / "tictactoe.py", cs50 + "def minimax(board):\n    import gone\n")
    console = (FIXTURES / "students" / "game.c").read_text()
    for name, faults in {"cai": "no-diagonal no-draw", "dev": "overwrites crashes"}.items():
        write(tmp_path / name / "game.c", console.replace("@OPTIONS@", faults))
    write(tmp_path / "eli" / "game.py", "print 'X'\nraw_input()")
    usual, other = map(marks, both_reports("grade", tmp_path))
    assert usual == other
    assert [score for score, _ in usual.values()] == [50, None, 67, 67, None]


def test_a_tournament_counts_the_same_faults(tmp_path, both_reports):
    reports = both_reports("tournament", write_bots(tmp_path), "--timeout", 3, "--seed", 1)
    usual, other = ([(each["name"], each["count"]) for each in r["faults"]] for r in reports)
    assert usual == other
    assert reports[0]["standings"] == reports[1]["standings"]


def test_a_bot_that_asks_for_input_is_still_sent_to_grade(tmp_path, reworded):
    bot = write(tmp_path / "bot.py", BOTS["asking"])
    shown = run("check", bot, env=os.environ | {"PYTHONPATH": str(reworded)}).stdout
    assert "blah" in shown and "grade instead" in shown
