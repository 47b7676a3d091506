"""Grading programs that nobody chose, and the kinds of game that are easily marked wrongly."""

import sys

import pytest

from noughts.grading import grade
from student_programs import FAULTS, OPENINGS, WORDINGS, Recipe, Wording, random_recipe


def graded(folder, source):
    (folder / "game.py").write_text(source, encoding="utf-8")
    (result,) = grade(folder / "game.py", run=f'"{sys.executable}" -SE {{}}')
    return result


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_program_is_graded_fairly(tmp_path, seed):
    recipe = random_recipe(seed)
    result = graded(tmp_path, recipe.source())
    assert recipe.broken_properties(result) == [], f"{recipe}\n{result}"


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(wording="both", opening="opponent"),
        Recipe(wording="loser first", opening="quoted word"),
        Recipe(wording="loser only", habit="fills the last cell"),
        Recipe(wording="Italian", board="numbered", opening="any marks"),
        Recipe(board="dots", move="two from 0", habit="board after refusal"),
        Recipe(board="underlined", move="0 to 8", habit="board after refusal"),
        Recipe(board="bare numbers", opening="menu in a line"),
        Recipe(board="above free cells", opening="two letters"),
        Recipe(move="keys", opening="width", wording="Chinese", closing="starts again"),
    ],
    ids=lambda recipe: "/".join(recipe[:6]),
)
def test_an_unusual_but_correct_game_scores_100(tmp_path, recipe):
    result = graded(tmp_path, recipe.source())
    assert result.score == 100, str(result)


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (Recipe(fault="draw after win too"), "endings cannot be told apart"),
        (Recipe(fault="win after draw too", wording="you"), "endings cannot be told apart"),
        (Recipe(fault="wrong winner", wording="praise"), "wrong player"),
        (Recipe(fault="wrong winner", wording="loser only", opening="names"), "wrong player"),
        (Recipe(fault="hides last move"), "never shown"),
        (Recipe(fault="silent draw"), "without a word"),
        (Recipe(fault="ends at eight"), "after eight moves"),
        (Recipe(fault="aliased rows"), '[["-"] * 3] * 3'),
        (Recipe(fault="forgets moves"), "forgotten"),
        (Recipe(fault="draw before win", closing="scores"), "ninth move is called a draw"),
        (
            Recipe(fault="taken is counted", closing="starts again", habit="fills the last cell"),
            "counted as one of the nine",
        ),
        (Recipe(fault="false line", closing="asks again"), "nobody has three in a row"),
    ],
    ids=lambda value: value.fault if isinstance(value, Recipe) else "",
)
def test_a_fault_is_named_under_its_own_check(tmp_path, recipe, words):
    result = graded(tmp_path, recipe.source())
    assert set(result.ids(False)) == FAULTS[recipe.fault], str(result)
    assert words in str(result)


def test_a_wrong_winner_in_unknown_words_is_left_to_a_person(tmp_path):
    result = graded(tmp_path, Recipe(wording="Italian", fault="wrong winner").source())
    assert (result.ids(None), result.ids(False)) == (["wins"], [])


@pytest.mark.parametrize(("winner", "wins"), [("{w}", True), ("{l}", None)])
def test_player_1_may_be_whoever_chose_a_mark_and_not_whoever_starts(
    tmp_path, monkeypatch, winner, wins
):
    opening = 'input("Player 1, X or O? ")\nmarks, players = "OX", ["Player 2", "Player 1"]'
    monkeypatch.setitem(OPENINGS, "second", opening)
    monkeypatch.setitem(WORDINGS, "bare", Wording("Your move", f"{winner} has won", "Draw"))
    result = graded(tmp_path, Recipe(opening="second", wording="bare").source())
    assert result.checks["wins"].passed is wins


def test_first_moves_alone_do_not_prove_that_the_board_is_shown(tmp_path):
    source = Recipe().source().replace("count += 1\n", "count += 1; assert count < 5\n")
    assert graded(tmp_path, source).checks["shows-board"].passed is None


def test_a_fault_that_comes_only_once_is_left_to_a_person(tmp_path):
    once = f"""
def is_first_time():
    try: return open({str(tmp_path / "seen")!r}, "x")
    except FileExistsError: return False
"""
    source = Recipe().source().replace('FAULT != "overwrites"', "not (col and is_first_time())")
    result = graded(tmp_path, once + source)
    assert (result.ids(None), result.ids(False), result.score) == (["taken-cell"], [], None)
    assert "not a second time" in result.note


def test_a_program_may_wait_for_the_line_ends_of_windows(tmp_path):
    windows = """
def input(prompt):
    print(prompt, end="", flush=True)
    keys = b""
    while not keys.endswith(b"\\r\\n"): keys += __import__("os").read(0, 1)
    return keys.decode().strip()
"""
    assert graded(tmp_path, windows + Recipe().source()).score == 100


def test_a_mark_may_be_joined_to_a_word(tmp_path, monkeypatch):
    monkeypatch.setitem(WORDINGS, "joined", Wording("Your move", "Player{w} has won", "Draw"))
    assert graded(tmp_path, Recipe(wording="joined").source()).score == 100


@pytest.mark.parametrize("size", [4, 5])
def test_a_larger_board_goes_to_a_person(tmp_path, size):
    source = f"""
cells, mark = [["."] * {size} for _ in range({size})], "X"
while True:
    print("\\n".join(" ".join(row) for row in cells))
    row, col = (int(n) - 1 for n in input(mark + ", row and column: ").split())
    cells[row][col], mark = mark, "O" if mark == "X" else "X"
"""
    result = graded(tmp_path, source)
    assert (result.score, result.ids(False)) == (None, [])
    assert "larger than 3×3" in result.note
