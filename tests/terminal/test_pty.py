"""The game on a real pseudo-terminal."""

import pytest

from noughts import TicTacToe
from support import finish, spawn


def answer(child, *lines):
    for line in lines:
        child.expect(r"Enter a row for player .: |Play again\? \[.*\] ")
        child.sendline(line)


def test_the_last_move_and_the_winning_line_show_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    child = spawn()
    answer(child, "00", "10", "01", "11")
    child.expect_exact("│ O │[O]│   │")
    answer(child, "02")
    child.expect_exact("│*X*│*X*│*X*│")
    child.expect_exact("X player won")
    assert "\x1b[3" not in child.before
    answer(child, "n")
    assert finish(child)[0] == 0


def test_colour_and_line_editing():
    child = spawn()
    answer(child, "2\x011 ")  # Ctrl-A goes to the start of the line
    child.expect(r"\x1b\[31m\S*\[X\]")
    answer(child, "12")
    child.expect_exact("(1, 2) is taken by X")
    answer(child, "q")
    assert finish(child)[0] == 0


def test_an_ascii_terminal_gets_a_plain_board(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    child = spawn()
    answer(child, "11")
    child.expect_exact("1 |   | X |   |")
    answer(child, "q")
    assert finish(child)[1].isascii()


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 1)])
def test_leaving_says_how_to_resume_and_resuming_goes_on(home, key, status):
    child = spawn("--o", "hard")
    answer(child, "00")
    child.expect("Enter a row")
    child.delaybeforesend = 0.2  # readline misses a signal that comes as it starts to wait
    child.sendcontrol(key)
    ended, shown = finish(child)
    assert ended == status
    assert "noughts --resume" in shown

    child = spawn("--resume")
    answer(child, "01")
    child.expect_exact("O (hard) plays (0, 2).")
    answer(child, "quit")
    finish(child)
    (path,) = home.rglob("*.json")
    assert TicTacToe.load(path).moves == ((0, 0), (1, 1), (0, 1), (0, 2))


def test_a_rematch_swaps_sides_and_the_score_follows_the_player(home):
    child = spawn("--o", "hard", "--from", "XX./OO./...")
    answer(child, "02")
    child.expect_exact("Score: you 1, hard 0, draws 0")
    answer(child, "undo", "02")
    child.expect_exact("Score: you 1, hard 0, draws 0")
    answer(child, "y")
    child.expect_exact("X (hard) plays (0, 2).")
    child.expect_exact("Score: you 1, hard 1, draws 0")
    answer(child, "n")
    assert finish(child)[0] == 0
    assert sorted(TicTacToe.load(p).players["X"] for p in home.rglob("*.json")) == ["hard", "human"]


def test_a_data_folder_that_cannot_be_written_warns_once(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NOUGHTS_HOME", str(tmp_path / "file" / "games"))
    status, shown = finish(spawn("--x", "hard", "--o", "hard"))
    assert (status, shown.count("Warning")) == (0, 1)
    assert "No winner" in shown


def test_two_friends_by_name_and_enter_plays_again():
    child = spawn("--x", "human:Ann", "--o", "human:hard", "--from", "XX./OO./...")
    child.expect_exact("Ann is X and hard is O.")
    answer(child, "02")
    child.expect_exact("Score: Ann 1, hard 0, draws 0")
    answer(child, "")
    child.expect_exact("Sides are swapped: hard is X and Ann is O.")
    answer(child, "22", "q")
    finish(child)
    child = spawn("--resume")
    child.expect_exact("Ann to move.")
    answer(child, "undo")
    child.expect_exact("hard to move.")
    answer(child, "q")
    assert finish(child)[0] == 0


def test_quitting_a_second_terminal_keeps_the_first_ones_moves(home):
    child = spawn()
    answer(child, "00", "q")
    finish(child)
    first, second = spawn("--resume"), spawn("--resume")
    second.expect("Enter a row")
    answer(first, "11", "01", "02", "q")
    finish(first)
    second.sendline("quit")
    finish(second)
    assert [len(TicTacToe.load(path).moves) for path in home.rglob("*.json")] == [4]
