"""Positions as people paste them: each is read rightly or refused, never as another board."""

import json
from collections import Counter
from random import Random

import numpy as np
import pytest

from noughts import Board, InvalidBoardError, analyze, solve
from noughts.coach import sketch
from noughts.players.human import parse_column, parse_move, parse_row
from noughts.rules import compact, read_position
from noughts.terminal import boards
from noughts.terminal.coaching import analysis_text, solution_text
from noughts.terminal.sketches import draw_sketch
from support import all_positions, run


def cells_of(board, empty, x="X", o="O"):
    """`empty` is a sign, or the number of the first cell."""
    signs = {"X": x, "O": o}
    return [
        [
            signs.get(cell, empty + row * board.width + col if isinstance(empty, int) else empty)
            for col, cell in enumerate(cells)
        ]
        for row, cells in enumerate(str(board).split("/"))
    ]


def drawn(board, random):
    """A board as one of many people might draw it."""
    gap = random.choice(["|", " | ", " │ ", " ", "  ", "", ",", ", ", "\t"])
    has_bars = gap.strip() in ("|", "│")
    is_classic = board.width == board.height == 3
    empty = random.choice([*".-_+*e·", *" " * 5 * has_bars, *[0, 1] * is_classic])
    marks = random.choice(["XO", "XO", "xo", "❌⭕", "X0" if isinstance(empty, str) else "XO"])
    lines = [gap.join(map(str, row)) for row in cells_of(board, empty, *marks)]
    is_framed = has_bars and random.random() < 0.4
    if is_framed:
        lines = [f"{gap.lstrip()}{line}{gap.rstrip()}" for line in lines]
    elif gap == " | " and random.random() < 0.5:
        lines = [f" {line} " for line in lines]
    crossed = "".join("+" if sign in "|│" else "-" for sign in lines[0])
    rule = random.choice([None, crossed, "-" * len(crossed), "=" * len(crossed)]) if gap else None
    first, margin = random.choice([None, None, 0, 1, "a"]) if gap else None, ""
    if first is not None and isinstance(empty, str):
        labels = [chr(97 + n) if first == "a" else str(n + first) for n in range(25)]
        lines = [f"{label:>2} {line}" for label, line in zip(labels, lines, strict=False)]
        margin = "   "
    if rule:
        lines = [part for line in lines for part in (margin + rule, line)]
        lines = [*lines, margin + rule] if is_framed else lines[1:]
    if margin:
        lines.insert(0, margin + "   ".join(labels[: board.width]))
    indent, trim = random.choice(["", "", "    ", "\t"]), random.choice([str, str.rstrip])
    return random.choice(["\n", "\r\n"]).join(trim(indent + line) for line in lines)


def test_every_3x3_position_in_many_layouts():
    random = Random(0)
    for board in all_positions():
        for _ in range(2):
            assert Board.parse(text := drawn(board, random)) == board, text


def seeded_boards(count):
    random = Random(1)
    for _ in range(count):
        width = random.choice([3, 4, 4, 5, 6, 7, 10, 15, 19])
        board = Board(width, random.choice([width, width, random.randint(3, 8)]))
        for _ in range(random.randrange(min(board.width * board.height, 30))):
            board = board.play(random.choice(board.legal_moves())) if board.legal_moves() else board
        yield board


def test_larger_boards_are_read_rightly_or_refused():
    random, tally = Random(2), Counter()
    for board in seeded_boards(2500):
        text, size = drawn(board, random), (board.width, board.height)
        assert read_position(text, size) == board, text
        try:
            assert Board.parse(text) == board, text
        except InvalidBoardError as error:
            assert str(board) in str(error)
            tally["refused"] += 1
    assert tally["refused"] < 25


@pytest.mark.parametrize("is_fancy", [True, False])
def test_all_that_we_print_reads_back(is_fancy, monkeypatch):
    monkeypatch.setattr(boards, "can_draw", lambda: is_fancy)
    for number, board in enumerate([*seeded_boards(300), *all_positions()[::9]]):
        held = [cell for cell in np.ndindex(board.height, board.width) if board[cell]]
        texts = [str(board), compact(board), boards.draw_grid(board, last=(held or [None])[0])]
        if number % 10 == 0:
            reports = analyze(board, seconds=0.01)
            texts += [
                analysis_text(board, reports),
                solution_text(board, solve(board, seconds=0.01), 1),
            ]
            texts += [
                draw_sketch(board, sketch(board, each)) for each in reports[:1] + reports[-1:]
            ]
        for text in texts:
            assert Board.parse(text) == board, text


@pytest.mark.parametrize(
    ("position", "texts"),
    {
        "XX./OO./...": [
            " X | X |   \n O | O |   \n   |   |   ",
            "x|x|-\no|o|-\n-|-|-",
            "XX./OO./.../",
            "[X][X][ ]\n[O][O][ ]\n[ ][ ][ ]",
            "_X_|_X_|___\n_O_|_O_|___\n   |   |",
            "   |   |\n X | X | 3\n___|___|___\n   |   |\n O | O | 6\n___|___|___"
            "\n 7 | 8 | 9\n   |   |",
            "XX\nOO\n \n",
            "❌❌⬜\n⭕️⭕️⬜\n⬜⬜⬜",
            "Here is my board:\n```\nX X .\nO O .\n. . .\n```\nWho wins?",
            "X,X,,O,O,,,,",
            "XX3OO6789",
            "XX9/OO6/123",
            "[['X', 'X', None], ['O', 'O', None], [None, None, None]]",
            '[["X","X",null],["O","O",""],[" ",null,null]]',
            "board = [“XX ”, “OO ”, “   ”]",
            "['X', 'X', ' ']\n['O', 'O', ' ']\n[' ', ' ', ' ']",
            "[[X, X,  ], [O, O,  ], [ ,  ,  ]]",
            "[1, 1, 0, -1, -1, 0, 0, 0, 0]",
            "[[1. 1. 0.]\n [2. 2. 0.]\n [0. 0. 0.]]",
            "array([[ 1,  1,  0],\n       [-1, -1,  0],\n       [ 0,  0,  0]], dtype=int8)",
            "1 1 0\n2 2 0\n0 0 0",
        ],
        "X../.O./...": [
            "X..\n---\n.O.\n---\n...",
            "X  \n---\n O \n---\n   ",
            "| X |   |   |\n|---|---|---|\n|   | O |   |\n|   |   |   |",
            "|   |   |   |\n|:-:|:-:|:-:|\n| X |   |   |\n|   | O |   |\n|   |   |   |",
            "|   | A | B | C |\n|---|---|---|---|\n| 1 | X |   |   |\n"
            "| 2 |   | O |   |\n| 3 |   |   |   |",
            ":x: :white_large_square: .\n. :o: .\n. . .",
            "3 X . . 3\n2 . O . 2\n1 . . . 1\n  a b c",
        ],
        "XOX/XOO/OXX": ["X O X/X O O/O X X", "X,O,X/X,O,O/O,X,X", "X|O|X|X|O|O|O|X|X"],
    }.items(),
)
def test_layouts(position, texts):
    for text in texts:
        assert str(Board.parse(text)) == position, text


@pytest.mark.parametrize("rule", ["---", "___", "- - -", "***", "+++", "...", "~~~~~", "-", "———"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "/"])
def test_where_rows_have_bars_a_line_without_them_is_a_rule(rule, end):
    for board in [Board(), *all_positions()[::400], Board.parse("X.../..../..O./....")]:
        for empty in "-_.":
            rows = ["|".join(row) for row in cells_of(board, empty)]
            for lines in (rows, [f"|{row}|" for row in rows]):
                text = f"{end}{rule}{end}".join(lines)
                assert Board.parse(text) == board, text


def test_short_rules_between_spaced_rows_and_in_a_board_that_is_cut_short():
    for gap in (" ", ",", "\t"):
        text = "X O -\n---\n- X -\n---\n- - O".replace(" ", gap)
        assert str(Board.parse(text)) == "XO./.X./..O"
    assert str(Board.parse("XO-\n---\n-X-\n---\n--O")) == "XO./.../.X./.../..O"  # as we print it
    with pytest.raises(InvalidBoardError, match="3x2"):
        Board.parse("X|O|-\n---\n-|X|-")


@pytest.mark.timeout(10)
def test_a_very_long_rule_is_refused_at_once():
    with pytest.raises(InvalidBoardError):
        Board.parse("|\n" + "-" * 19_990 + "a\n|")


def test_a_row_in_small_letters_is_no_web_address():
    assert str(Board.parse("x.ox/..../....")) == "X.OX/..../...."


@pytest.mark.parametrize(
    "text", ["|cross|a|b|\n|---|---|---|\n|none|a|b|", "X..\n.O.\n...\nand then\nX..\n.O.\n..X"]
)
def test_a_part_of_the_text_is_never_taken_for_the_whole(text):
    with pytest.raises(InvalidBoardError):
        Board.parse(text)


def test_a_size_settles_a_doubt():
    assert str(read_position("X O X/X O O/O X X", (5, 3), k=4)) == "X.O.X/X.O.O/O.X.X"
    with pytest.raises(
        InvalidBoardError, match=r"X\.\.\./\S+ \(4x3\) or X\.\./\S+ \(3x3\)\. .*--size"
    ):
        Board.parse("X| | |\n |O| |\n | | |")


def test_when_o_began_the_swapped_position_is_offered():
    with pytest.raises(InvalidBoardError, match=r"swap the marks: X\.\./\.O\./\.\.X$"):
        Board.parse("O../.X./..O")


@pytest.mark.parametrize("o", [-1, 2])
@pytest.mark.parametrize("form", [list, np.array, np.ravel, np.float32])
def test_rows_of_numbers(o, form):
    assert str(Board.from_rows(form([[1, 0, o], [0, 1, 0], [0, 0, 0]]))) == "X.O/.X./..."


def test_move_strings():
    board = Board(15).play((7, 7)).play((8, 8)).play((8, 7))
    for text in ("h8i9h9", "H8 I9 H9", "h8_i9_h9\n", "1. h8 2. i9 3. h9"):
        assert Board.parse(text) == board
    assert str(read_position("b2a1", (3, 3))) == "O../.X./..."
    with pytest.raises(InvalidBoardError, match=r"Move 3, h8: .* is taken"):
        Board.parse("h8i9h8")


@pytest.mark.parametrize("parse", [parse_move, parse_row, parse_column])
def test_a_letter_and_a_number_at_a_prompt(parse):
    assert (parse("C1", Board()), parse("h8", Board(15))) == ((0, 2), (7, 7))
    for text in ("d1", "a0", "a4"):
        with pytest.raises(ValueError, match="from a1 to c3"):
            parse(text, Board())


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_the_commands_read_standard_input_and_say_what_they_read(command):
    text = "-------\n|X|X| |\n|O|O| |\n| | | |\n-------"
    for done in (
        run(command, "-", "--json", typed=text.encode("utf-16")),
        run(command, text, "--json"),
    ):
        assert json.loads(done.stdout)["position"] == "XX./OO./..."
    assert run(command, "-", typed="." * 10**6).returncode == 2


@pytest.mark.parametrize("function", [solve, analyze])
def test_text_in_place_of_a_board_is_pointed_to_parse(function):
    with pytest.raises(InvalidBoardError, match=r"Board\.parse"):
        function("X../.../...")
