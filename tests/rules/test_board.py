import copy
import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from noughts import Board, IllegalMoveError, InvalidBoardError, Mark, Move, NoughtsError
from support import all_positions


def test_the_number_of_games():
    ends = Counter()

    def walk(board):
        if board.is_over():
            ends[board.winner()] += 1
        for move in board.legal_moves():
            walk(board.play(move))

    walk(Board())
    assert ends == {"X": 131_184, "O": 77_904, None: 46_080}
    assert ends.total() == 255_168


def test_of_all_fillings_exactly_the_reachable_are_accepted():
    accepted = set()
    for cells in itertools.product("XO.", repeat=9):
        try:
            accepted.add(Board.parse("".join(cells)))
        except InvalidBoardError:
            continue
    assert len(all_positions()) == 5_478
    assert accepted == set(all_positions())


def assert_agrees_with_oracle(board):
    rows = oracle.rows_of(board)
    won = {mark: oracle.winning_cells(rows, board.k, mark) for mark in "XO"}
    winner = "X" if won["X"] else "O" if won["O"] else None
    assert board.winner() == winner
    assert [board.is_won(mark) for mark in "XO"] == [winner == "X", winner == "O"]
    assert list(board.winning_cells()) == sorted(won["X"] | won["O"])
    assert list(board.legal_moves()) == ([] if winner else oracle.empty_cells(rows))
    assert board.is_draw() == (not winner and not oracle.empty_cells(rows))
    assert board.is_over() == (bool(winner) or board.is_draw())
    assert board.turn == "XO"[str(board).count("X") - str(board).count("O")]


def test_every_3x3_position_against_the_oracle():
    for board in all_positions():
        assert_agrees_with_oracle(board)
        assert_agrees_with_oracle(Board.parse(str(board)))


@given(st.integers(3, 10), st.integers(3, 8), st.integers(3, 6), st.randoms(use_true_random=True))
def test_random_games_against_the_oracle(width, height, k, random):
    board = Board(width, height, k=min(k, max(width, height)))
    while not board.is_over():
        move, mark = random.choice(board.legal_moves()), board.turn
        board = board.play(move)
        assert board[move] == mark
        assert_agrees_with_oracle(board)
    assert Board.parse(str(board), k=board.k) == board


@pytest.mark.parametrize(("width", "height", "k"), [(10, 8, 5), (3, 7, 5), (25, 3, 3)])
def test_equally_spaced_marks_win_only_if_they_do_not_wrap(width, height, k):
    true_lines = {tuple(line) for line in oracle.lines(width, height, k)}
    wins = 0
    for first, step in itertools.product(range(width * height), (1, width - 1, width, width + 1)):
        cells = tuple(divmod(first + step * i, width) for i in range(k))
        if cells[-1][0] < height:
            board = Board(width, height, k=k).play(cells[0])
            for cell in cells[1:]:
                board = board.play(next(m for m in board.legal_moves() if m not in cells))
                board = board.play(cell)
            assert board.is_won("X") == (cells in true_lines)
            wins += board.is_won("X")
    assert wins == len(true_lines)


def test_filling_the_gap_of_an_overline_wins():
    board = Board.parse("XXX.XX/OO.OO./O...../....../......", k=5).play((0, 3))
    assert board.winner() == "X"
    assert len(board.winning_cells()) == 6


def test_a_win_on_the_ninth_move_is_no_draw():
    board = Board.parse("XOX/OXO/OX.").play((2, 2))
    assert (board.winner(), board.is_draw()) == ("X", False)


@pytest.mark.parametrize("move", [[1, 1], Move(1, 1), (np.int8(1), np.int64(1)), np.array([1, 1])])
def test_forms_of_a_move(move):
    assert str(Board().play(move)) == ".../.X./..."


@pytest.mark.parametrize("size", [3, 15])
@pytest.mark.parametrize(
    "move",
    [(1.0, 1.0), Move(1.0, 1.0), (True, True), "11", b"\1\1", 4, None, (1,), (1, 1, 1), {0, 1}],
)
def test_a_malformed_move_is_shown_the_right_form(size, move):
    board = Board(size)
    board.play((1, 1))  # warm any cache
    with pytest.raises(IllegalMoveError, match=r"board\.play\(\(1, 2\)\)"):
        board.play(move)


def test_indexing_twice_is_shown_the_right_form():
    with pytest.raises(NoughtsError, match=r"board\[1, 2\]"):
        Board()[0][1]


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        (".../.../...", (-1, 2), "from 0 to 2"),
        (".../.../...", (0, 3), "Counting starts at 0"),
        ("..../..../....", (3, 0), "rows go from 0 to 2, columns from 0 to 3"),
        pytest.param(".../.../...", (10**5000, 0), "off the board", id="huge"),
        ("XO./.../...", (0, 1), r"\(0, 1\) is taken by O"),
        ("XXX/OO./...", (2, 2), "over: X has won"),
        ("XOX/XOO/OXX", (2, 2), "over: it is a draw"),
    ],
)
def test_illegal_moves(position, move, message):
    with pytest.raises(IllegalMoveError, match=message):
        Board.parse(position).play(move)


def test_a_board_is_a_value():
    board = Board(5, 4, k=3).play((1, 2))
    for twin in (pickle.loads(pickle.dumps(board)), copy.deepcopy(board), eval(repr(board))):
        assert twin == board
        assert hash(twin) == hash(board)
    assert len({Board(4), Board(4, k=3), Board(4, 3), Board(3, 4)}) == 4
    for name in ("turn", "width", "k", "anything"):
        with pytest.raises(AttributeError):
            setattr(board, name, 3)


def test_defaults():
    assert [Board(*size).k for size in [(3,), (7, 4), (6,), (25,)]] == [3, 4, 5, 5]
    assert (Board(7, 6).width, Board(7, 6).height) == (7, 6)
    assert Mark.O.other is Mark.X
    assert issubclass(IllegalMoveError, ValueError)
    assert issubclass(InvalidBoardError, ValueError)


def test_to_rows_is_the_inverse_of_from_rows():
    for board in [*all_positions(), Board(7, 4, k=3).play((3, 6))]:
        assert Board.from_rows(board.to_rows(), k=board.k) == board
    board.to_rows()[3][6] = None
    assert board.to_rows()[3] == [None] * 6 + ["X"]
