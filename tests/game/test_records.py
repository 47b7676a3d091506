"""Other programs' records."""

import json

import pytest

from noughts import NoughtsError, TicTacToe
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
