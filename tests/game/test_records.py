"""Other programs' records."""

import json

import pytest

from noughts import Board, NoughtsError, TicTacToe
from noughts.game import pasted_game
from support import run

MOVES = ((7, 7), (8, 7), (7, 9))
PSQ = "Piskvorky 20x15, 11:11, 0\r\n8,8,0\r\n8,9,312\r\n10,8\r\n"
PSQ += "Élan.zip\r\nbot.py\r\n-1\r\n1,Free_1\r\n"
SGF = (
    "\n\n(;GM[4]CA[gb2312]SZ[20:15]PB[Élan.zip]PW[bot.py];B[hh]C[a\\]];(;W[hi];B[jh];W[])(;W[aa]))"
)
SIX = "".join(f"{col},1\n{2 * col},9\n" for col in (1, 2, 3, 5, 6, 4))


def load(tmp_path, name, data):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return TicTacToe.load(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "text"), [("a.psq", PSQ), ("a.SGF", SGF)], ids=["psq", "sgf"])
def test_a_record_opens_with_its_names(tmp_path, name, text, encoding):
    game = load(tmp_path, name, text.encode(encoding))
    assert (game.moves, game.board.width, game.board.height) == (MOVES, 20, 15)
    assert game.players == {"X": "Élan.zip", "O": "bot.py"}


def test_names_in_other_encodings_never_cost_the_game(tmp_path):
    assert load(tmp_path, "a.sgf", "(;CA[gbk]PB[五昞];B[hh])".encode("gbk")).players["X"] == "五昞"
    for named in (b"UTF-8", b"nonsense", b"hex"):
        assert load(tmp_path, "a.sgf", b"(;CA[%s]PB[\xff\xe9];B[hh])" % named).moves == MOVES[:1]


def test_set_up_marks_and_several_games(tmp_path):
    with pytest.warns(UserWarning, match="2 games. This is the first"):
        game = load(tmp_path, "a.sgf", "(;SZ[4]AB[aa:ba]AW[dd];W[ca])(;B[aa])")
    assert (str(game.start), game.moves) == ("XX../..../..../...O", ((0, 2),))
    done = run("review", tmp_path / "a.sgf", "--json")
    assert "This is the first" in done.stderr
    assert "mistakes" in json.loads(done.stdout)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.psq", "8,8,0\n", "Line 1"),
        ("a.psq", "Piskvorky 40x40, 0:0, 0", "3 to 25"),
        ("a.psq", PSQ.replace("10,8", "8,8"), "Move 3, on line 4, is illegal.*taken"),
        ("a.psq", PSQ.replace("8,9,312", "8,x,312"), "Line 3 is not a move"),
        ("a.psq", "Piskvorky 15x15, 0:0, 0\n" + SIX, "Move 12.*6 in a row at move 11.*exactly 5"),
        pytest.param("a.psq", PSQ + " " * 10**6, "over 1 MB", id="huge"),
        ("a.sgf", "(;B[hh];W[", "cut short"),
        ("a.sgf", "(;B[hh];B[hi])", "Move 2 is by X, but it is O's turn"),
        ("a.sgf", "(;B[hh];W[];B[hi])", "Move 2 is '', not two letters"),
        ("a.sgf", "(;B[hh];W[zz])", "Move 2 is illegal.*off the board"),
        ("a.sgf", "(;B[hh];AW[aa])", "after move 1"),
        ("a.sgf", "(;AB[zz])", "off the board"),
    ],
)
def test_a_bad_record_is_refused_by_its_line_or_move(tmp_path, name, text, cause):
    with pytest.raises(NoughtsError, match=f"{name}: .*{cause}"):
        load(tmp_path, name, text)


def test_a_record_is_only_ever_read(tmp_path):
    game = load(tmp_path, "a.psq", PSQ)
    with pytest.raises(NoughtsError, match="another program's record"):
        game.save(tmp_path / "a.psq")
    shown = run("--load", "a.psq", typed="a1\nsave a.psq\ny\nq\n", cwd=tmp_path).stdout
    assert "Enter a row for player O" in shown
    assert (tmp_path / "a.psq").read_bytes() == PSQ.encode()
    game.save(tmp_path / "ours.sgf")
    assert TicTacToe.load(tmp_path / "ours.sgf").moves == MOVES


def test_the_names_follow_whoever_began(tmp_path):
    assert load(tmp_path, "a.psq", PSQ.replace("11, 0", "11, 1")).players["X"] == "bot.py"


X_WINS = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]"


def notes_on(text):
    notes = []
    pasted_game(text, Board(), warn=notes.append)
    return notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(;RU[Renju];B[hh])", "Renju rules, which forbid X six in a row"),
        ("(;RU[Standard Gomoku];B[hh])", "only exactly five win"),
        ("(;RU[Pente];B[hh])", "names the rules 'Pente'"),
        (f"(;RE[W+F]{X_WINS})", "gives the win to O, but X has 5 in a row"),
        (f"(;RE[0]{X_WINS})", "calls the game a draw, but X has 5 in a row"),
        ("(;RE[B+1];B[hh])", "gives the win to X, but nobody has 5 in a row"),
        ("(;GM[1]SZ[15];B[hh])", "marked as a game of Go"),
        (f"(;GM[1]SZ[19]{X_WINS})", "marked as a game of Go"),
        (PSQ.replace("Free_1", "Renju_1"), "Renju rules"),
    ],
)
def test_a_record_that_differs_from_our_rules_says_where(text, words):
    (note,) = notes_on(text)
    assert note.startswith("We judge by freestyle rules")
    assert words in note


@pytest.mark.parametrize(
    "text",
    [
        f"(;GM[4]RU[Free-style]RE[B+]{X_WINS})",
        *[f"(;RE[{result}];B[hh])" for result in ("W+R", "B+Time", "0", "Void", "?")],
        "(;PL[B];B[hh])",
        "(;AB[hh]PL[W];W[hi])",
        PSQ,
    ],
)
def test_a_record_that_agrees_needs_no_note(text):
    assert notes_on(text) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;GM[2]SZ[8];B[dc])", r"Othello \(GM\[2\]\)"),
        ("(;GM[1]SZ[19];B[pd];W[dp])", r"Go \(GM\[1\]\)"),
        ("(;GM[37]SZ[40])", "another game"),
        ("(;PL[W])", r"PL\[W\] gives the move to O.*X's turn"),
        ("(;AB[hh]AW[hi]PL[W])", r"PL\[W\] gives the move to O.*X's turn"),
        ("(;B[hh];PL[B])", r"PL\[B\] gives the move to X.*O's turn"),
    ],
)
def test_another_game_or_side_to_move_is_refused(tmp_path, text, cause):
    with pytest.raises(NoughtsError, match=cause):
        load(tmp_path, "a.sgf", text)


@pytest.mark.parametrize("text", [PSQ, SGF, "h8 h9 j8", "7 7\n8 7\n7 9"])
def test_a_file_is_known_by_what_it_holds(tmp_path, text):
    assert load(tmp_path, "game.txt", text).moves == MOVES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('// mine\n{"version": 1}', "not JSON .line 1"),
        ("row,col\n7,7\n8,7", "'row,col' is not a move"),
    ],
)
def test_a_damaged_file_is_refused_as_what_it_nearly_is(tmp_path, text, cause):
    with pytest.raises(NoughtsError, match=cause):
        load(tmp_path, "a.txt", text)


def test_a_file_of_one_position_is_no_game(tmp_path):
    with pytest.raises(NoughtsError, match="a position, but no moves"):
        load(tmp_path, "a.txt", "X.O/.X./...")
