"""Grading games against the computer: just the planted faults are found, in any dialogue."""

import sys

import pytest

from computer_programs import computer_program
from noughts.grading import grade
from student_programs import Recipe

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
WEAK = {"computer-blocks", "never-loses"}


def graded(folder, source):
    (folder / "game.py").write_text(source, encoding="utf-8")
    (result,) = grade(folder / "game.py", run=f'"{sys.executable}" -SE {{}}')
    return result


def all_checks(result):
    return {**result.checks, **result.advice}


def failed(result):
    assert None not in [check.passed for check in all_checks(result).values()], all_checks(result)
    return {name for name, check in all_checks(result).items() if not check.passed}


def test_every_line_is_tried_against_a_computer_that_repeats(tmp_path):
    result = graded(tmp_path, computer_program("minimax", "computer starts", marks="OX"))
    assert (failed(result), result.score) == (set(), 100)
    assert list(result.checks)[-1] == "computer-moves"
    assert result.advice["never-loses"].evidence.startswith("Every line of play was tried")
    assert "a win for the computer" in result.checks["wins"].evidence
    assert "a win for the person" not in result.checks["wins"].evidence


def test_the_game_that_beats_a_computer_is_shown_with_the_reason(tmp_path):
    result = graded(tmp_path, computer_program("rules", "board between", board="numbered"))
    assert (failed(result), result.score) == ({"never-loses"}, 100)
    check = result.advice["never-loses"]
    assert sum(map(bool, check.board)) == 7  # a fork is the quickest way past one that blocks
    assert any({check.board[cell] for cell in line} == {"X"} for line in LINES)
    assert "Why: " in check.evidence


def test_the_hardest_level_is_played_and_named(tmp_path):
    result = graded(tmp_path, computer_program("levels", "wrong flag"))
    assert "never-loses" in failed(result) <= WEAK
    assert result.advice["never-loses"].evidence.endswith("answered «2»: Hard")


@pytest.mark.parametrize(
    ("options", "style", "faults"),
    [
        ([], {"board": "dots", "move": "two prompts", "marks": "X0"}, set()),
        (
            ["coin"],
            {"board": "coloured keypad", "words": ("Bravo", "Peccato", "Pari")},
            {"x-starts"},
        ),
        (["tenth move"], {}, {"draw", "wins"}),
        (["win and tie"], {}, {"wins"}),
        (["asks", "swapped"], {}, {"wins"}),
        (["person never wins"], {}, {"wins", "computer-moves"}),
        (["empty line hides", "board between"], {}, {"wins", "computer-moves"}),
        (["costs turn"], {}, {"taken-cell", "out-of-range", "bad-text"}),
        (["hides its win"], {}, {"shows-board"}),
        (["skips"], {}, {"computer-moves"}),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_just_the_planted_faults_are_found_in_random_play(tmp_path, options, style, faults):
    result = graded(tmp_path, computer_program("random", *options, **style))
    assert failed(result) == faults | WEAK, all_checks(result)


def test_a_new_game_that_begins_unasked_is_not_the_old_one_going_on(tmp_path):
    game = computer_program("rules").replace("show(cells)\nwhile", "print('Welcome')\nwhile")
    assert failed(graded(tmp_path, f"while True: exec({game!r})")) == {"never-loses"}


def test_a_board_before_each_reply_and_a_line_for_the_computer_are_no_obstacle(tmp_path):
    source = computer_program("rules", "board between", board="boxes")
    source = source.replace("The computer is thinking", "AI (O)")
    assert failed(graded(tmp_path, source)) == {"never-loses"}


def test_cells_that_are_empty_strings_are_read_from_the_board_before_the_reply(tmp_path):
    style = {"board": "lists", "move": "row column", "words": ("You win!", "You've lost", "Draw")}
    source = computer_program("rules", "board between", **style)
    source = source.replace("c or None", "c").replace(".split()", ".split('-')")
    assert failed(graded(tmp_path, source)) == {"never-loses"}


def test_a_draw_is_not_blamed_for_a_win_that_is_called_one(tmp_path):
    words = [f"{each}\nThe computer says goodbye" for each in ("Draw", "I win!", "Draw")]
    result = graded(tmp_path, computer_program("rules", words=words))
    assert failed(result) == {"wins", "never-loses"}


@pytest.mark.parametrize(("then", "runs"), [("input()", None), ("", False)])
def test_a_long_think_before_the_first_question_may_be_no_fault(tmp_path, then, runs):
    (tmp_path / "game.py").write_text(f"for _ in range(10**12): pass\n{then}")
    (result,) = grade(tmp_path / "game.py", timeout=0.3)
    assert result.checks["runs"].passed is runs


@pytest.mark.parametrize(("when", "wins"), [("True", None), ("has_won(cells, THEIRS)", False)])
def test_idling_after_every_result_may_only_keep_a_window_open(tmp_path, when, wins):
    (tmp_path / "game.py").write_text(computer_program("rules") + f"while {when}: pass")
    (result,) = grade(tmp_path / "game.py", timeout=0.5)
    assert result.checks["wins"].passed is wins


def test_a_computer_too_slow_to_reply_goes_to_a_person_with_that_reason(tmp_path):
    (tmp_path / "game.py").write_text("input('Your move: ')\nfor _ in range(10**12): pass")
    (result,) = grade(tmp_path / "game.py", timeout=0.5)
    assert (result.score, result.ids(False)) == (None, [])
    assert result.note.startswith("It takes too long to answer")


def test_the_portuguese_for_the_is_not_taken_for_the_persons_mark(tmp_path):
    words = "Você ganhou!", "O Computador ganhou!", "Empate"
    source = computer_program("rules", "computer starts", marks="OX", words=words)
    assert graded(tmp_path, source).checks["wins"].passed is True


def test_a_menu_with_both_games_has_both_graded(tmp_path):
    source = f"""
choice = input("1. Against the computer\\n2. Two players\\nChoice: ")
exec({computer_program("rules")!r} if choice == "1" else {Recipe(fault="no draw").source()!r})
"""
    result = graded(tmp_path, source)
    assert failed(result) == {"draw", "never-loses"}
    assert "computer-moves" in result.advice


@pytest.mark.parametrize(
    ("source", "faults"),
    [
        (Recipe().source(), set()),
        (Recipe(opening="o starts").source(), {"x-starts"}),
        (Recipe().source().replace("(ValueError, IndexError)", "IndexError"), {"bad-text"}),
    ],
    ids=["correct", "x-starts", "bad-text"],
)
def test_advice_for_two_people_costs_no_marks(tmp_path, source, faults):
    result = graded(tmp_path, source)
    assert (failed(result), result.score) == (faults, 100)
    assert list(result.advice) == ["bad-text", "x-starts"]
