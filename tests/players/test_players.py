import io
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise

import numpy as np
import pytest

import oracle
from noughts import (
    AIPlayer,
    Board,
    HumanPlayer,
    IllegalMoveError,
    NoughtsError,
    RandomPlayer,
    TicTacToe,
)
from noughts.engine.minimax import best_moves
from noughts.players.specs import Settings, make_player
from support import open_positions

COMPUTERS = ["random", "easy", "medium", "hard"]


@pytest.mark.parametrize("name", COMPUTERS)
@pytest.mark.parametrize("board", [Board(), Board(5, 3, k=4), Board(3, 9), Board(25)], ids=str)
def test_every_player_moves_legally_and_refuses_after_the_end(name, board):
    game, player = TicTacToe(board), make_player(name, Settings(seconds=0.002), 1)
    game.play_game(player, RandomPlayer(seed=1))
    with pytest.raises(IllegalMoveError, match="over"):
        player.choose_move(game.board)
    with pytest.raises(IllegalMoveError, match="over"):
        player.make_move(game)


@pytest.mark.parametrize("name", COMPUTERS)
def test_a_seed_repeats_a_game_and_other_seeds_vary_it(name):
    def moves(seed):
        game = TicTacToe()
        game.play_game(*(make_player(name, Settings(), seed) for _ in "XO"))
        return game.moves

    assert moves(5) == moves(5)
    assert len({moves(seed) for seed in range(10)}) > 3


def test_random_is_uniform():
    player = RandomPlayer(seed=0)
    counts = Counter(player.choose_move(Board()) for _ in range(9000))
    assert sum((counts[move] - 1000) ** 2 / 1000 for move in Board().legal_moves()) < 26  # p=0.001


def test_what_easy_and_medium_see():
    easy, medium = AIPlayer("easy", seed=0), AIPlayer("medium", seed=0)
    blocked = []
    for board in open_positions():
        rows = oracle.rows_of(board)
        if wins := oracle.threats(rows, 3, board.turn):
            assert easy.choose_move(board) in wins
            assert medium.choose_move(board) in wins
        elif blocks := oracle.threats(rows, 3, board.turn.other):
            assert medium.choose_move(board) in blocks
            blocked.append(easy.choose_move(board) in blocks)
    assert 0.3 < sum(blocked) / len(blocked) < 0.75


@pytest.mark.parametrize(("weak", "strong"), list(pairwise(COMPUTERS)))
def test_each_level_beats_the_one_below(weak, strong):
    lower, higher = make_player(weak, Settings(), 1), make_player(strong, Settings(), 2)
    as_x = Counter(TicTacToe().play_game(higher, lower) for _ in range(200))
    as_o = Counter(TicTacToe().play_game(lower, higher) for _ in range(200))
    assert as_x["X"] + as_o["O"] > 2 * (as_x["O"] + as_o["X"]) + 40


@pytest.mark.parametrize("side", "XO")
def test_hard_never_loses_and_sets_the_best_traps(side):
    @cache
    def chances(board):
        """Hard's least and greatest chance of a win against random, over all its choices."""
        if board.is_over():
            assert board.winner() != oracle.other(side)
            return (Fraction(board.is_won(side)),) * 2
        if board.turn == side:
            found = [chances(board.play(move)) for move in best_moves(board)]
            return min(low for low, _ in found), max(high for _, high in found)
        found = [chances(board.play(move)) for move in board.legal_moves()]
        return tuple(sum(column) / len(found) for column in zip(*found, strict=True))

    assert set(chances(Board())) == {Fraction(191, 192) if side == "X" else Fraction(866, 945)}


def test_hard_wins_soonest_and_loses_latest():
    hard = AIPlayer(seed=0)
    for board in open_positions():
        rows, mark = oracle.rows_of(board), str(board.turn)
        for move in (hard.choose_move(board), *best_moves(board)):
            assert oracle.score_of_move(rows, 3, move, mark) == oracle.best_score(rows, 3, mark)
    assert best_moves(Board.parse(".X./.O./OXX")) == ((0, 2),)
    assert best_moves(Board.parse("XO./.X./...")) == ((2, 2),)


def test_an_unknown_level_lists_the_known():
    with pytest.raises(NoughtsError, match="easy, medium or hard"):
        AIPlayer("expert")


def test_the_plain_human_is_asked_until_the_move_is_legal(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("\nabc\n0 0\n1,2\n"))
    assert HumanPlayer().choose_move(Board().play((0, 0))) == (1, 2)
    shown = capsys.readouterr().out
    assert "X--\n---\n---" in shown
    assert shown.count("Player O: ") == 4
    assert "taken by X" in shown


def test_numpy_numbers_serve_as_seeds_and_seconds():
    for make in (RandomPlayer, partial(AIPlayer, "easy", seconds=np.float32(1))):
        assert make(seed=np.int64(3)).choose_move(Board(9)) == make(seed=3).choose_move(Board(9))
