"""Ultimate at the terminal: the flag, the picture and the dialogue."""

import json
import re
from functools import reduce
from random import Random

import pytest

from noughts import InvalidBoardError, TicTacToe, UltimateBoard
from noughts.coach.wording import SENTENCES
from noughts.players.human import compact_text
from noughts.terminal.boards import draw_grid
from support import finish, game_of, run, spawn

ULTIMATE = "--variant", "ultimate"
SENT = str(UltimateBoard().play((4, 3)))
WHERE = "O must play in the middle left board: rows 3 to 5, columns 0 to 2."
# X has two boards of the top row, and wins the third at (0, 8).
ENDGAME = (
    "XXXXXXXX./........./........./OO.OO.OO./........./........./O.O....../........./.........@2"
)
CENTRE_WON = [(4, 4), (3, 3), (1, 1), (3, 4), (1, 4), (3, 5)]


def positions(seed):
    random, board = Random(seed), UltimateBoard()
    while not board.is_over():
        yield board
        board = board.play(random.choice(board.legal_moves()))


def test_an_illegal_move_says_where_to_play_and_costs_no_turn():
    shown = run(*ULTIMATE, typed="4 3\n0\n0\n9 9\n3 0\nhelp\nquit\n").stdout
    assert shown.isascii()
    assert shown.count(SENTENCES["sending-rule"]) == 1
    assert f"(0, 0) is in the top left board. {WHERE}" in shown
    assert f"That is off the board. {WHERE}" in shown
    assert "X must play in the top left board" in shown
    assert "three small boards in a row win the game" in shown


def test_only_the_board_to_play_in_stands_out():
    lines = draw_grid(UltimateBoard.parse(SENT)).splitlines()
    framed = [(n, line.index("+=")) for n, line in enumerate(lines) if "=" in line]
    assert framed == [(6, 2), (10, 2)]
    assert lines[8] == "4 | .  .  . | | X  .  . | | .  .  . |"
    assert draw_grid(UltimateBoard()).count("+=========+") == 18


def test_a_won_board_shows_its_big_mark():
    board = reduce(UltimateBoard.play, CENTRE_WON, UltimateBoard())
    assert [line[15:24] for line in draw_grid(board).splitlines()[7:10]] == [
        "  #####  ",
        " ##   ## ",
        "  #####  ",
    ]
    assert [line[5:8] for line in compact_text(board).splitlines()[4:7]] == ["/-\\", "|O|", "\\-/"]


@pytest.mark.parametrize("fancy", [False, True])
@pytest.mark.parametrize("draw", [draw_grid, compact_text])
def test_a_picture_pastes_back_or_is_refused_but_is_never_misread(draw, fancy, monkeypatch):
    for module in ("boards", "small_boards"):
        monkeypatch.setattr(f"noughts.terminal.{module}.can_draw", lambda: fancy)
    for board in (board for seed in range(3) for board in positions(seed)):
        if any(board.small_winner(*divmod(small, 3)) for small in range(9)):
            with pytest.raises(InvalidBoardError):
                UltimateBoard.parse(draw(board))
        else:
            assert UltimateBoard.parse(draw(board)) == board


def test_ranks_are_not_written_like_ghost_marks_and_paste_back():
    shown = run("analyze", SENT, "--seconds", 0.1).stdout
    assert WHERE in shown
    assert re.findall(r"^\(\d, \d\)  (\S+)", shown, re.M) == [f"#{n}" for n in range(1, 10)]
    picture = shown.partition(WHERE)[0]
    assert (picture.count("*"), picture.count("?")) == (1, 8)
    assert str(UltimateBoard.parse(picture)) == SENT


def test_an_at_implies_ultimate_and_solve_shows_the_win():
    shown = run("solve", ENDGAME).stdout
    assert "| X  X 1x |" in shown
    assert "X wins" in shown
    assert "in a row to win" not in shown


def test_a_saved_game_implies_ultimate(tmp_path):
    game_of((4, 3), board=UltimateBoard()).save(tmp_path / "game.json")
    assert WHERE in run("--load", "game.json", typed="q\n", cwd=tmp_path).stdout
    done = run("--load", "game.json", "--variant", "standard", cwd=tmp_path)
    assert done.returncode == 2
    assert "The saved game is ultimate, but --variant says standard." in done.stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("puzzle", *ULTIMATE), "Puzzles are for standard boards only"),
        (("gui", *ULTIMATE, "--size", 15), "Ultimate takes no size or k"),
        (("solve", SENT, "--variant", "standard"), "but --variant says standard"),
        (("--from", "X../.../...", *ULTIMATE), "An ultimate board is 9x9"),
    ],
)
def test_a_disagreement_is_refused(args, message):
    done = run(*args)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize("command", ["match --games 2", "tournament random easy"])
def test_contests_take_the_flag(command):
    done = run(*command.split(), *ULTIMATE, "--jobs", 1, "--json")
    assert json.loads(done.stdout)["games"] == 2


def test_a_game_and_its_rematch_at_a_terminal_without_colour(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    child = spawn("--from", ENDGAME, "--o", "hard", "--seconds", 0.1, dimensions=(24, 80))
    child.expect_exact("Enter a row for player X: ")
    screen = child.before.splitlines()
    assert len(screen) <= 24
    assert max(map(len, screen)) <= 80
    assert screen[2] == "  ┌─────────┐ ┌─────────┐ ╔═════════╗"
    assert SENTENCES["sending-rule"] in screen
    child.sendline("0 8")
    child.expect_exact("1 ║   ███   ║ ║   ███   ║ ║   ███   ║")
    child.expect_exact("Play again?")
    child.sendline("y")
    child.expect_exact("X (hard) plays (0, 8).")
    child.expect_exact("Score: you 1, hard 1, draws 0")
    child.sendline("n")
    assert finish(child)[0] == 0
    assert [TicTacToe.load(path).board.variant for path in home.rglob("*.json")] == ["ultimate"] * 2


def test_resuming_keeps_the_variant():
    child = spawn(*ULTIMATE)
    for line in ("4 3", "quit"):
        child.expect("Enter a row")
        child.sendline(line)
    assert "--resume" in finish(child)[1]
    assert WHERE in run("--resume", typed="quit\n").stdout


def test_a_retry_in_a_loaded_game_is_not_interrupted_by_the_rules(tmp_path):
    before_o_goes_wrong = UltimateBoard.parse(ENDGAME).play((2, 6))
    game_of((6, 1), (0, 8), board=before_o_goes_wrong).save(path := tmp_path / "game.json")
    child = spawn("--load", path)
    child.expect_exact("[y/n/review]")
    child.sendline("review")
    while child.expect(["Type a better move for O", r"marked \^"]):
        child.sendline("")
    child.sendline("7 1")
    child.expect_exact("You tried (7, 1).")
    assert SENTENCES["ultimate-goal"] not in child.before
    child.sendline("quit")
    assert finish(child)[0] == 0
