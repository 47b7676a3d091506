"""Positions and games as people have them, given to the real commands."""

import json

import pytest

from noughts import TicTacToe, UltimateBoard
from noughts.cli.games import set_up
from support import run

MOVES = "h8 h9 i8 g8 j8 a1 k8 a2"
ULTIMATE = "--variant", "ultimate"
FOUR_MOVES = UltimateBoard().play((4, 4)).play((3, 3)).play((1, 1)).play((3, 4))
QUICKLY = "--seconds", 0.05


def solved(*args):
    done = run("solve", *args, "--json", *QUICKLY)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["position"], done.stderr


def test_short_rules_between_barred_rows():
    assert solved("X|O|-\n---\n-|X|-\n---\n-|-|O") == ("XO./.X./..O", "")


def test_the_moves_of_from_are_the_history_of_the_game(tmp_path):
    done = run("--from", MOVES, "--seconds", 0.2, typed="save a.json\nreview\nq\nq\n", cwd=tmp_path)
    game = TicTacToe.load(tmp_path / "a.json")
    assert (len(game.moves), game.start) == (8, game.board.emptied())
    assert "Move 8" in done.stdout


def test_the_window_is_given_the_same_history():
    setup = set_up(None, None, None, None, "ultimate", "e5d4", None, False)
    assert (setup.game.start, setup.game.moves) == (UltimateBoard(), ((4, 4), (3, 3)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_moves_is_reviewed(tmp_path, encoding):
    (path := tmp_path / "game.txt").write_bytes(f"{MOVES}\r\n".encode(encoding))
    done = run("review", path, "--json", "--seconds", 0.1)
    found = json.loads(done.stdout)
    assert 8 in [each["number"] for each in found["mistakes"] + found["oversights"]]
    assert "names no board" not in done.stderr


def test_a_file_of_moves_takes_its_board_from_the_flags_or_says_what_was_assumed(tmp_path):
    (tmp_path / "moves").write_text("e5 d4 b2 e4")
    done = run("--load", "moves", *ULTIMATE, typed="save a.json\nq\n", cwd=tmp_path)
    assert (TicTacToe.load(tmp_path / "a.json").board, done.stderr) == (FOUR_MOVES, "")
    assert "played on 15x15" in run("review", tmp_path / "moves", *QUICKLY).stderr


@pytest.mark.parametrize(
    "text", ['[Event "Lunch"]\n[Site "ann@school"]\n\n1. E5 D4 2. B2 E4 0-1', "4 4\n3 3\n1 1\n3 4"]
)
def test_lists_of_moves(text):
    assert solved(text, *ULTIMATE) == (str(FOUR_MOVES), "")


def test_an_ultimate_diagram_without_its_sign():
    rows = str(FOUR_MOVES).partition("@")[0].replace("/", "\n")
    said = f"{rows}\nX must play in the top middle board"
    assert solved(said, *ULTIMATE) == solved(said) == (str(FOUR_MOVES), "")
    position, note = solved(rows, *ULTIMATE)
    assert "@" not in position
    assert "free move was assumed" in note and "@N" in note


def test_an_impossible_sign_is_refused():
    done = run("solve", str(UltimateBoard().play((4, 4))).replace("@4", "@0"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "No last move sends O to the top left board" in done.stderr


def test_other_rules_and_another_result_are_told_in_one_line(tmp_path):
    (path := tmp_path / "a.sgf").write_text("(;GM[4]RU[Renju]RE[W+];B[hh];W[hi])")
    done = run("review", path, *QUICKLY)
    line = done.stderr.splitlines()[0]
    assert all(words in line for words in ("freestyle", "Renju", "gives the win to O"))
    assert "2 moves" in done.stdout


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.lib", b"\xffRenLib\xff\x03\x04", "RenLib"),
        ("a.POS", b"\x03\x70\x71\x7f", ".pos"),
        ("a.rif", b'<?xml version="1.0"?><database/>', "RenjuNet"),
        ("a.txt", b"https://example.org/game?moves=h8i9", "web address"),
        ("a.txt", b"1. g7 h9 2. j6 white 3. -- f8", "swap2"),
    ],
)
def test_a_file_of_an_unknown_form_is_refused_by_name(tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    done = run("review", name, cwd=tmp_path)
    assert done.returncode == 2
    for expected in (words, "no position that we know", "X.O/.X./...", ".psq or .sgf"):
        assert expected in done.stderr
