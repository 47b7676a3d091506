"""Random and mutated input to every reader: only our own clear errors may come out."""

import json
import re
from contextlib import contextmanager

from hypothesis import given, settings
from hypothesis import strategies as st

from noughts import Board, NoughtsError, TicTacToe, UltimateBoard
from noughts.adapters.gomocup import Brain
from noughts.game import pasted_game
from noughts.players.human import parse_column, parse_move, parse_row
from noughts.rules.notation import parse_size
from support import FIXTURES, run

SAMPLE = (FIXTURES / "version-1.json").read_text(encoding="utf-8")
PIECES = st.text(max_size=2) | st.sampled_from(
    [*'0123459XxOo./|-_ ,;()[]{}":\t\r\n\0\x1b\x85²１٣×é\ufeff\u2028', "9" * 5000, "-1", "1e9"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("X./", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("XOk"), inner, max_size=2),
)
thorough = settings(max_examples=400)


@st.composite
def damaged(draw, *samples):
    """One of the samples, with a few slices replaced."""
    text = draw(st.sampled_from(samples))
    for piece in draw(st.lists(PIECES, max_size=4)):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + piece + text[at + draw(st.integers(0, 2)) :]
    return text


@contextmanager
def only_clear_errors():
    try:
        yield
    except NoughtsError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 400


@thorough
@given(st.sampled_from([parse_move, parse_row, parse_column]), damaged("1 2", "(1, 2)", "12", "0"))
def test_the_move_parsers(parse, text):
    with only_clear_errors():
        assert parse(text, Board()) in (0, 1, 2, *Board().legal_moves())


@thorough
@given(damaged("7x6", "15"))
def test_the_size_parser(text):
    with only_clear_errors():
        assert 3 <= Board(*parse_size(text)).width <= 25


@thorough
@given(
    damaged(
        "X.O/.X./...",
        "XOXOXOXOX",
        "X  \n O \n   ",
        "h8i9",
        "[[1,0,0],[0,2,0],[0,0,0]]",
        " 1 2 3\n1|X| |O|\n-----\n2| | | |\n-----\n3| | | |",
    )
)
def test_the_position_parser(text):
    with only_clear_errors():
        board = Board.parse(text)
        assert Board.parse(str(board)) == board


@thorough
@given(
    damaged(
        '[Event "Lunch"]\n1. E5 D4 {good} 2. B2! E4 0-1',
        "4 4\n3 3\n1 1",
        "[[4, 4], [3, 3]]",
        "1. g7 h9 2. j6 white 3. -- f8",
        f"{UltimateBoard().play((4, 3))}\nO must play in the middle left board",
        "(;GM[4]RU[Renju]RE[B+R]PL[B];B[hh])",
    ),
    st.sampled_from([Board(), Board(15), UltimateBoard()]),
)
def test_the_paste_reader(text, like):
    notes = []
    with only_clear_errors():
        board = pasted_game(text, like, warn=notes.append).board
        assert type(board).parse(str(board), k=board.k) == board
    assert all(note.isprintable() for note in notes)


@st.composite
def with_a_wrong_value(draw):
    fields = json.loads(SAMPLE)
    holder = draw(st.sampled_from([fields, fields["board"], fields["players"], fields["moves"]]))
    holder[draw(st.sampled_from(list(holder) if isinstance(holder, dict) else [0, 1]))] = draw(
        VALUES
    )
    return json.dumps(fields)


@thorough
@given(
    damaged(SAMPLE) | with_a_wrong_value(),
    st.sampled_from(["utf-8", "utf-16"]),
    st.sampled_from([None, None, -1]),
)
def test_the_saved_game_reader(tmp_path, text, encoding, end):
    (tmp_path / "g.json").write_bytes(text.encode(encoding)[:end])
    with only_clear_errors():
        assert set(TicTacToe.load(tmp_path / "g.json").players) == {"X", "O"}


@thorough
@given(
    st.tuples(st.just("g.psq"), damaged("Piskvorky 9x9, 1:1, 0\n1,2,3\n4,5\na\nb\n-1"))
    | st.tuples(st.just("g.sgf"), damaged("(;SZ[9]CA[gbk]AB[aa]PB[é];W[bb](;B[cc])(;B[dd]))"))
)
def test_the_record_readers(tmp_path, file):
    (tmp_path / file[0]).write_bytes(file[1].encode())
    with only_clear_errors():
        assert set(TicTacToe.load(tmp_path / file[0]).players) == {"X", "O"}


GOMOCUP = "START 4;RECTSTART 3,5;BEGIN;TURN 1,2;BOARD;0,1,2;DONE;TAKEBACK 1,2;RESTART;INFO k 3"


@given(st.lists(damaged(*GOMOCUP.split(";")), min_size=10))
def test_the_gomocup_reader(lines):
    brain = Brain()
    for line in ["INFO timeout_turn 0", "START 4", *lines]:
        if reply := brain.answer(line):
            assert re.fullmatch(r"OK|\d+,\d+|(ERROR|UNKNOWN) .{1,200}", reply)
            assert reply.isprintable()


@settings(thorough, max_examples=4)
@given(st.lists(damaged("1 2", "2", "undo", "redo", "help", "save x\0"), min_size=60))
def test_the_prompt(tmp_path, lines):
    typed = "\n".join(re.sub("[/~]", "", line) for line in lines)  # saves stay in this folder
    done = run("--size", 9, "-k", 9, typed=typed.encode() + b"\n\xff\n", cwd=tmp_path)
    assert done.returncode in (0, 1)
    assert done.stdout.isascii()
    assert done.stdout.replace("\n", "").isprintable()
