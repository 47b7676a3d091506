"""Moves as people list them, and text that is in no form that we read."""

import pytest

from noughts import Board, InvalidBoardError, UltimateBoard
from noughts.rules.variants import read_game

MOVES = ((4, 4), (3, 3), (1, 1), (3, 4))


@pytest.mark.parametrize(
    "text",
    [
        *[f"1. E5 D4 2. B2 E4 {result}" for result in ("0-1", "1-0", "1/2-1/2", "½–½", "1:0", "*")],
        '\ufeff[Event "Lunch"]\r\n[Result "0-1"]\r\n\r\n1. E5 D4\r\n2. B2 E4\r\n0-1\r\n',
        "[Event “Lunch”] 1.e5 1...d4 2.b2 e4",
        "1) e5! d4?! {better is f6} 2) b2 e4#",
        "4 4\n3 3\n1 1\n3 4",
        "4,4\r\n3, 3\r\n\r\n(1, 1)\r\n3;4\r\n1-0",
        "44\n33\n11\n34",
        "```text\n4,4,\n3,3,\n,\n1,1,\n3,4,\n```",
        "e5\n3 3\nb2\n3\t4",
        "1. 4 4\n2. 3 3\n3. 1 1\n4. 3 4",
        "4 4, 3 3, 1 1, 3 4",
        "4,4 3,3 1,1 3,4",
        "4 4/3 3/1 1/3 4",
        "(4, 4) (3, 3) (1, 1) (3, 4)",
        "[[4, 4], [3, 3], [1, 1], [3, 4]]",
    ],
)
def test_ways_to_list_moves(text):
    for variant, empty in (("ultimate", UltimateBoard()), ("standard", Board(15))):
        game = read_game(text, variant=variant)
        assert (game.start, game.moves) == (empty, MOVES)


def test_pairs_are_for_3x3_if_they_fit_and_no_size_is_given():
    assert str(Board.parse("1 1\n0 2")) == "..O/.X./..."
    assert read_game("1 1\n0 2", (4, 4)).start == Board(4)


@pytest.mark.parametrize(
    ("text", "size"),
    [("15", None), ("44\n33", (15, 15)), ("4 4\n3\n1 1", None), ("h8 i9 1-0 j10", None)],
)
def test_doubtful_numbers_are_refused(text, size):
    with pytest.raises(InvalidBoardError):
        read_game(text, size)


@pytest.mark.parametrize("text", ["1. h8 i9 2. oops j10", "4 4\n3 3\noops\n1 1"])
def test_the_part_that_is_no_move_is_named(text):
    with pytest.raises(InvalidBoardError, match="'oops' is not a move"):
        read_game(text)


def test_an_illegal_pair_is_refused_by_its_number():
    with pytest.raises(InvalidBoardError, match=r"Move 2.*\(4, 99\) is off the board"):
        read_game("4 4\n4 99")


def test_headers_that_may_change_the_game_are_not_dropped_in_silence():
    notes = []
    read_game('[Event "Lunch"]\n[Variant "Renju"]\n1. h8', warn=notes.append)
    assert notes == ["The moves are played as 15x15 with k=5, whatever is said under Variant."]
    with pytest.raises(InvalidBoardError, match="FEN header sets up a position"):
        read_game('[FEN "X../.../..."]\n1. b2')


@pytest.mark.parametrize("variant", ["standard", "ultimate"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("https://example.org/gomoku/#h8i9", "a web address"),
        ("example.com/@ann/games/12", "a web address"),
        ("1. g7 h9 2. j6 white 3. -- f8", "swap2"),
        ('[Black "ann"]\n\n1. g7 h9 2. j6 black 3. f8 f9 1-0', "swap2"),
        ('<?xml version="1.0"?>\n<database></database>', "RenjuNet"),
        ("openings.lib", "a file's name"),
        ("1. e4 e5 2. Nf3 Nc6", ""),
        ("who wins this one?", ""),
    ],
)
def test_an_unknown_form_is_refused_with_those_that_we_read(text, words, variant):
    with pytest.raises(InvalidBoardError, match=f"{words}.*no position that we know. We read a"):
        read_game(text, variant=variant)


@pytest.mark.parametrize("text", ["(;B[hh])", "Piskvorky 15x15, 0:0, 0\n8,8", '{"version": 1}'])
def test_a_record_in_place_of_a_position_is_pointed_to_load(text):
    with pytest.raises(InvalidBoardError, match="--load"):
        read_game(text)
