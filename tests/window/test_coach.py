"""The coach in the window: what it draws and says, the review, practice and warnings."""

from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFileDialog, QLabel

from noughts import Board, Mark, TicTacToe
from noughts.players.specs import Settings
from noughts.window.move_list import FLAG_ROLE, MoveList
from noughts.window.theme import LIGHT
from noughts.window.window import GameWindow
from support import game_of
from window.driver import WindowDriver

CELLS = list(product(range(3), repeat=2))
# O's second move allows a fork, and its third blocks neither line.
LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1)]


@pytest.fixture
def visit(qtbot, quick_replies):
    people = dict.fromkeys(Mark, "human")
    return lambda game=None: WindowDriver(
        qtbot, GameWindow(game or TicTacToe(), people, Settings(1))
    )


def written(you, cells=CELLS):
    return {cell: words for cell in cells if (words := you.reads_cell(cell))}


def test_a_fork_is_two_lines_and_its_win_can_be_stepped_through(visit, heard):
    you = visit(game_of(*LOST_BY_O[:4]))
    you.press("Hint")
    you.wait(lambda: you.reads("coach").startswith("Try the bottom left corner. "))
    assert "hint" in you.sees((2, 0))
    for threat in (you.colour_at((1, 0), 0.5, 0.08), you.colour_at((2, 1), 0.92, 0.5)):
        assert threat.hue() == pytest.approx(QColor(LIGHT.x).hue(), abs=5)
    assert you.colour_at((1, 2), 0.5, 0.08) == QColor(LIGHT.card)
    assert (written(you), you.reads("step")) == ({(2, 0): "1"}, "1 of 3")
    you.type(".")
    assert (len(written(you)), you.reads("step")) == (2, "2 of 3")
    you.press("Show next")
    numbers = written(you)
    assert numbers.pop((2, 0)) == "1"
    assert (set(numbers), set(numbers.values())) == ({(1, 0), (2, 1)}, {"2", "3"})
    assert heard[-1].startswith("3 of 3: X plays ")
    you.type(",", ",")
    assert (written(you), you.moves) == ({(2, 0): "1"}, LOST_BY_O[:4])
    assert heard[-1] == "1 of 3: X plays the bottom left corner."


def test_pointing_at_an_outcome_shows_why(visit):
    you = visit(game_of(*LOST_BY_O[:3]))
    you.press("Outcomes")
    you.wait(lambda: "Point at" in you.reads("coach"))
    assert [you.reads_cell((0, col)) for col in range(3)] == ["", "Draw", "Loss in 2"]
    you.type("Up", "Right")
    assert you.reads("coach").startswith("Top right: X must block in the bottom left corner")
    assert "X must block" in you.board.accessibleDescription()
    assert (you.reads_cell((0, 2)), you.reads_cell((2, 0))) == ("1", "2")
    you.type(",")
    assert (you.reads_cell((0, 2)), you.reads_cell((2, 0))) == ("1", "Loss in 2")


@pytest.mark.parametrize(
    ("played", "signs"), [(2, ["1", "2", "3", "4", "5"]), (5, ["!", "!"])], ids=["quiet", "three"]
)
def test_a_large_board_marks_only_the_moves_worth_a_look(visit, played, signs):
    moves = [(7, 7), (0, 0), (7, 8), (0, 14), (7, 9)][:played]
    you = visit(game_of(*moves, board=Board(15)))
    you.press("Outcomes")
    you.wait(lambda: "Point at" in you.reads("coach"))
    assert sorted(you.reads_board()) == signs
    if "!" in signs:
        assert written(you, [(7, 6), (7, 10)]) == {(7, 6): "!", (7, 10): "!"}


def test_long_words_are_not_cut_off(visit):
    you = visit()
    view = you.window._view
    coach = replace(view.coach, words="A reason that goes on and on. " * 20)
    you.window.centralWidget().show_view(replace(view, coach=coach))
    words = you.window.findChild(QLabel, "coach")
    you.wait(lambda: words.height() >= words.heightForWidth(words.width()) > 100)


def test_the_review_marks_each_mistake_and_goes_to_it(visit, heard):
    you = visit(game_of(*LOST_BY_O))
    you.press("Review")
    you.wait(lambda: you.reads("coach").startswith("Move 4: O played the top right corner and"))
    assert (you.moves, you.reads("mistakes")) == (LOST_BY_O[:3], "Mistake 1 of 2")
    assert "Not here" in you.reads_cell((0, 2))
    moves = you.window.findChild(MoveList)
    flags = {row: flag for row in range(8) if (flag := moves.item(row).data(FLAG_ROLE))}
    assert flags == {4: "??", 6: "?"}
    assert "missed a block" in moves.item(6).data(Qt.ItemDataRole.AccessibleTextRole)
    you.press("Next mistake")
    assert (you.moves, heard[-1]) == (LOST_BY_O[:5], you.reads("coach"))
    you.type("P")
    assert you.moves == LOST_BY_O[:3]
    moves.setCurrentRow(1)
    heard.clear()
    moves.setCurrentRow(4)
    assert (you.moves, you.reads("status")) == (LOST_BY_O[:3], "Find a better move for O")
    assert not any("Move 6" in words for words in heard)


def test_a_save_during_a_review_holds_the_whole_game(visit, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    you = visit(game_of(*LOST_BY_O))
    you.press("Review")
    you.wait(lambda: you.moves == LOST_BY_O[:3])
    you.type("Ctrl+S")
    assert list(TicTacToe.load(path).moves) == LOST_BY_O
    assert you.reads("coach").startswith("Saved to ")


def test_trying_again_plays_only_a_better_move(visit):
    you = visit(game_of(*LOST_BY_O))
    you.type("Ctrl+T")
    you.wait(lambda: you.reads("status") == "Find a better move for O")
    you.press("Try again")
    assert written(you) == {}
    you.press("Outcomes")
    you.click((2, 0))  # the answer comes before the outcome of the cell that is pointed at
    assert you.reads("coach").startswith("Not that one.")
    you.click((0, 1))
    assert (you.moves, you.reads("coach")[:4]) == ([*LOST_BY_O[:3], (0, 1)], "Yes!")


def test_practice_to_the_end_leaves_the_game_as_it_was(visit, home, heard):
    you = visit()
    you.click((0, 0), (1, 1))
    size = you.window.size()
    you.press("Practice")
    you.wait(lambda: you.reads("puzzle") == "Puzzle 1 of 8")
    assert heard[-1].startswith("Puzzle 1 of 8. X has the ")
    you.type("Ctrl+Z", "Ctrl+N", "PgUp")
    while "right first time" not in you.reads("status"):
        if you.reads("status") == "Solved!":
            you.type("Return")
        else:
            you.press("Hint")
            you.click(next(cell for cell in CELLS if "hint" in you.sees(cell)))
        you.wait(lambda: you.reads("status") != "Thinking…")
    assert (you.reads("status"), you.window.size()) == ("0 of 8 right first time", size)
    you.type("Esc")
    assert (you.moves, you.reads("status")) == ([(0, 0), (1, 1)], "X to move")
    you.window.close()
    assert len(list(home.rglob("*.json"))) == 1


def test_practising_my_mistakes(visit, home):
    you = visit()
    you.type("Ctrl+Shift+L")
    you.wait(lambda: "Play some more first" in you.reads("coach"))
    you.press("Back to the game")
    lost = game_of(*LOST_BY_O)
    lost.players = {Mark.X: "hard", Mark.O: "human"}
    (home / "finished").mkdir()
    lost.save(home / "finished" / "lost.json")
    you.press("Practice")
    you.press("Practise my mistakes")
    you.wait(lambda: you.reads("status") == "Find a better move for O")
    assert [you.sees(cell)[0] for cell in LOST_BY_O[:3]] == ["X", "O", "X"]


def test_warn_me_holds_a_move_back_and_is_remembered(visit):
    first = visit()
    first.pick("Warn me")
    first.window.close()
    you = visit(game_of((0, 0), (1, 1), (0, 1)))
    you.click((2, 2))
    assert you.reads("coach").startswith("Careful! Then X can win in the top right corner.")
    assert (len(you.moves), you.reads_cell((0, 2))) == (3, "2")
    you.click((2, 2))
    assert len(you.moves) == 3
    you.press("Take it back")
    assert (you.reads("coach"), you.reads_cell((0, 2))) == ("", "")
    you.click((2, 2))
    you.press("Play anyway")
    assert you.moves[-1] == (2, 2)
