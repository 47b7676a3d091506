import pytest

from noughts import Board, IllegalMoveError, InvalidBoardError
from noughts.players.human import parse_move, parse_row
from noughts.rules.notation import parse_size


@pytest.mark.parametrize(
    "text",
    [
        "x.o/.x./...",
        "X-O/-X-/---",
        "X_O|_X_|___",
        "X.O\n.X.\n...\n",
        "\ufeffX.O\r\n.X.\r\n...",
        "\n    X.O\n    .X.\n    ...\n    ",
        "X.O.X....",
        "X.0/.X./...",
        "X O/ X /   ",
        "X . O / . X . / . . .",
        " X.O/.X./... ",
    ],
)
def test_ways_to_write_a_position(text):
    assert str(Board.parse(text)) == "X.O/.X./..."


def test_ways_to_give_rows():
    rows = [["X", None, "O"], ["", "X", " "], "   "]
    assert Board.from_rows(rows) == Board.from_rows(["X O", " X ", "---"])
    assert str(Board.from_rows(rows)) == "X.O/.X./..."


def test_two_lines_through_the_last_move():
    assert len(Board.parse("XOX/OXO/XOX").winning_cells()) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O.O/XXX/.O.", "O moved after X had won"),
        ("OOO/XX./XX.", "X moved after O had won"),
        ("XXX/OOO/...", "Both X and O have a line"),
        ("XX./.../...", "2 X and 0 O. X moves first"),
        ("O../.../...", "0 X and 1 O. X moves first"),
        ("XXX.O/O..O./XXX.O/O....", "No single last move"),
        ("X../../...", "Row 1 has 2 cells, but row 0 has 3"),
        ("X../.Q./...", "Row 1 holds 'Q'"),
        ("X../.\x1b./...", r"Row 1 holds '\\x1b'"),
        ("X.O", "3 cells and no /"),
        ("", "0 cells"),
        ("../..", "from 3 to 25"),
        ("/".join(["." * 26] * 3), "limit is 25"),
        pytest.param("." * 10**6, "too long", id="huge"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(InvalidBoardError, match=message):
        Board.parse(text, k=3)


@pytest.mark.parametrize("rows", [None, 3, [], [1, 2, 3], [[7] * 3] * 3, "X../.../...", [[[]]]])
def test_bad_rows(rows):
    with pytest.raises(InvalidBoardError):
        Board.from_rows(rows)


@pytest.mark.parametrize(
    ("size", "k", "message"),
    [(26, None, "3 to 25"), (0, None, "3 to 25"), (3.0, None, "whole"), (3, 7, "k must be 3,")],
)
def test_bad_sizes(size, k, message):
    with pytest.raises(InvalidBoardError, match=message):
        Board(size, k=k)


def test_sizes():
    assert {parse_size(text) for text in ("7x6", "7X6", "7×6", " 7 x 6 ")} == {(7, 6)}


@pytest.mark.parametrize("parse", [parse_move, parse_row])
@pytest.mark.parametrize(
    "text",
    [
        "1 2",
        "1,2",
        " 1 , 2 ",
        "(1, 2)",
        "[1,2]",
        "1;2",
        "1\t2",
        "1 2\r\n",
        "\ufeff1 2",
        "１ ２",
        "12",
    ],
)
def test_ways_to_type_a_move(parse, text):
    assert parse(text, Board()) == (1, 2)


def test_two_digits_are_one_number_on_a_large_board():
    assert parse_row("12", Board(10)) == (1, 2)
    assert parse_row("12", Board(15)) == 12
    with pytest.raises(IllegalMoveError, match="row and a column"):
        parse_move("12", Board(11, 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1", "row and a column are needed, such as 1 2"),
        *[(text, "starts at 0.* 0 to 2") for text in ("3 3", "-1 0", "99")],
        ("0 0", "taken by X"),
        *[(text, "such as 1 2") for text in ("abc", "1.5 2", "1 2 3", "²", "1² ", "1_0 1")],
        pytest.param("9" * 5000, "such as 1 2", id="5000 digits"),
    ],
)
def test_refused_answers(text, message):
    with pytest.raises(IllegalMoveError, match=message) as refusal:
        parse_move(text, Board().play((0, 0)))
    assert len(str(refusal.value)) <= 80
