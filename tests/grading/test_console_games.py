"""Grading console games: correct ones pass in any dialogue, and each planted fault is named."""

import itertools
import sys

import pytest

from noughts.grading import grade
from noughts.grading.console import scenarios
from noughts.grading.console.program import ProcessRunner, Program
from noughts.rules import InvalidOptionError
from support import FIXTURES

STUDENTS = FIXTURES / "students"
CHECKS = ["runs", "shows-board", "wins", "draw", "taken-cell", "out-of-range"]
FAULTS = {
    "no-diagonal": ("wins", "never wins"),
    "empty-row-hides": ("wins", "The bottom row wins in some games"),
    "false-win": ("wins", "ends too soon"),
    "draw-first": ("wins", "ninth move is called a draw"),
    "wrong-winner": ("wins", "wrong player"),
    "no-draw": ("draw", "full board does not end the game"),
    "draw-wins": ("draw", "draw is called a win"),
    "overwrites": ("taken-cell", "changes the board"),
    "loses-turn": ("taken-cell", "costs the player their turn"),
    "counts": ("taken-cell", "counted as one of the nine"),
    "crashes": ("out-of-range", "the program crashes"),
    "wraps": ("out-of-range", "changes the board"),
}
LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


def source(language, options=""):
    return (STUDENTS / f"game.{language}").read_text().replace("@OPTIONS@", options)


def graded(folder, name, text, **options):
    (folder / name).write_text(text)
    (result,) = grade(folder / name, **options)
    return result


def passes(result):
    return [result.checks[name].passed for name in CHECKS]


@pytest.mark.parametrize(
    ("language", "options"),
    [
        ("py", "names"),
        ("py", "pairs"),
        ("py", "no-diagonal no-draw overwrites wraps"),
        ("py", "names wrong-winner false-win loses-turn crashes"),
        ("py", "pairs draw-first"),
        ("py", "draw-wins empty-row-hides"),
        *(("c", dialogue) for dialogue in ["", "menu", "prompts", "letters", "keys", "pauses"]),
        *(("c", fault) for fault in FAULTS if fault not in ("draw-wins", "empty-row-hides")),
        ("c", "prompts no-diagonal loses-turn"),
        ("java", "prompts"),
        ("java", "no-diagonal wrong-winner no-draw overwrites wraps"),
        ("java", "pairs false-win draw-first loses-turn crashes"),
    ],
)
def test_just_the_planted_faults_are_found(tmp_path, language, options):
    result = graded(tmp_path, f"game.{language}", source(language, options))
    planted = [FAULTS[option] for option in options.split() if option in FAULTS]
    assert passes(result) == [name not in dict(planted) for name in CHECKS], str(result)
    for name, hint in planted:
        assert hint in result.checks[name].evidence
    assert (result.kind, result.score) == ("console", round(100 - len(dict(planted)) * 100 / 6))


def test_feedback_shows_the_game(tmp_path):
    result = graded(tmp_path, "game.cpp", source("c", "no-diagonal"))
    assert result.checks["wins"].evidence.splitlines()[:8] == [
        "The diagonal from the top right never wins.",
        "Typed: «3» «1» «5» «2» «7»",
        "The board:",
        "    O O X",
        "    . X .",
        "    X . .",
        "Expected: the first player wins, and the game ends.",
        "The program says this, and waits for input:",
    ]


def test_a_teacher_may_state_the_dialogue(tmp_path):
    run = f'"{sys.executable}" -S {{}}'
    result = graded(tmp_path, "game.any", source("py", "words"), run=run, move=r"go\nput{number}")
    assert passes(result) == [True] * 6


GIVES_UP = """
board = {{}}
for mark in "XOXOXOXOX":
    row, col = (int(word) - {first} for word in input({prompt!r}).split())
    if (row, col) in board or -1 in (row, col):
        break
    while not (0 <= row < 3 and 0 <= col < 3):
        row, col = (int(word) - {first} for word in input("Again: ").split())
    board[row, col] = mark
    for row in range(3):
        print("|".join(board.get((row, col), ".") for col in range(3)))
"""


@pytest.mark.parametrize(
    ("first", "prompt", "out_of_range"),
    [
        (0, "Row and column (0-2): ", False),
        (1, "Row and column, or 0 to quit: ", True),
    ],
)
def test_only_a_number_that_is_offered_may_end_the_game(tmp_path, first, prompt, out_of_range):
    text = GIVES_UP.format(first=first, prompt=prompt)
    result = graded(tmp_path, "game.py", text, run=f'"{sys.executable}" -SE {{}}')
    assert result.checks["taken-cell"].headline == "A move on a taken cell ends the game."
    assert result.checks["out-of-range"].passed is out_of_range


def test_a_program_that_waits_in_select_is_driven_by_its_silences(tmp_path):
    code = "import select\nfor n in range(2):\n  select.select([0], [], [])\n  print(input() * 2)"
    program = Program(
        ProcessRunner(30), [sys.executable, "-c", "print('?')\n" + code], tmp_path, {}
    )
    replies = program.run(["a", "b"]).replies
    assert "".join(reply.text for reply in replies).split() == ["?", "aa", "bb"]


@pytest.mark.parametrize(
    ("name", "text", "expected", "words"),
    [
        ("game.py", source("py", "blind"), [True, False], "without ever printing the board"),
        ("game.c", source("c", "floods"), [True] * 4 + [False] * 2, "prints without end"),
        ("game.c", "int main() { getchar(); }", [True], "found no way to make a move"),
        ("game.c", "int main() { return 0 }", [False], "does not compile"),
        ("Game.java", "class Game { static void main(String[] a) { x } }", [False], "not compile"),
        ("game.py", "print(board)\ninput()", [False], "NameError"),
        ("game.py", "while True: print('X' * 999)\ninput()", [False], "prints without end"),
        ("game.py", "print 'X'\nraw_input()", [], "Python 2"),
        ("game.py", "import no_such_colours\ninput()", [], "this computer does not have"),
        ("game.py", "def main(): input()", [], "without asking for a move"),
        ("game.c", "int main() { return strcmpi(0, 0); }", [], "student's own compiler"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_cannot_be_played_says_why(tmp_path, name, text, expected, words):
    result = graded(tmp_path, name, text)
    assert passes(result) == expected + [None] * (6 - len(expected)), str(result)
    assert words in str(result)
    assert "noughts-" not in str(result)  # no temporary path


def test_a_missing_compiler_is_not_the_students_fault(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = graded(tmp_path, "game.java", source("java"))
    assert passes(result) == [None] * 6
    assert (result.score, result.note) == (
        None,
        "javac is not installed here. Install it, and grade again.",
    )


@pytest.mark.parametrize(
    "options", [{"move": "{row}"}, {"move": "{x}"}, {"move": "{"}, {"run": '"'}]
)
def test_a_bad_script_is_refused(tmp_path, options):
    with pytest.raises(InvalidOptionError):
        graded(tmp_path, "game.py", source("py"), **options)


def test_the_games_cover_every_line_and_near_miss():
    def sides(game):
        return [{3 * row + col for row, col in game[start::2]} for start in (0, 1)]

    def wins(game):
        return [(n, s) for s, side in enumerate(sides(game)) for n in range(8) if LINES[n] <= side]

    assert sorted(win for game in scenarios.line_wins() for win in wins(game)) == [
        *itertools.product(range(8), range(2))
    ]
    assert sorted(len(wins(game)) for game in scenarios.last_move_wins()) == [1, 2]
    assert not any(wins(game[:8]) for game in scenarios.last_move_wins())
    assert not any(map(wins, scenarios.draws()))
    held = [side for game in scenarios.draws() + scenarios.line_wins() for side in sides(game)]
    threes = [set(three) for three in itertools.combinations(range(9), 3)]
    assert all(any(three <= side for side in held) for three in threes)


def test_habits_from_other_systems_are_no_fault(tmp_path):
    text = source("c", "pauses").replace("#include <conio.h>", "#include <unistd.h>")
    text = text.replace("int mode = 2;", 'int mode = 2; system("cls"); sleep(1000);')
    assert passes(graded(tmp_path, "game.c", text)) == [True] * 6


def test_a_python_package_is_run_as_one(tmp_path):
    package = tmp_path / "project" / "game"
    package.mkdir(parents=True)
    (package / "rules.py").write_text(source("py"))
    (package / "main.py").write_text("import time\ntime.sleep(1000)\nfrom . import rules\n")
    (result,) = grade(package.parent)
    assert passes(result) == [True] * 6
