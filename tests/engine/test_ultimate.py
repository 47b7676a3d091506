"""Ultimate's solver and levels, against a plain implementation."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random

import pytest

import ultimate_oracle as oracle
from noughts import AIPlayer, UltimateBoard, analyze, solve
from noughts.engine import Clock
from noughts.engine.ultimate.alpha_beta import AlphaBetaSearch
from noughts.engine.ultimate.position import Position

GAMES = [oracle.random_game(Random(seed)) for seed in range(120)]
ENDGAMES = [each for game, _ in GAMES for each in game[:-1] if each.room() <= 8]


def board_for(plain):
    return UltimateBoard.parse(str(plain))


def test_endgames_are_solved_and_analyzed_as_by_minimax():
    results = Counter()
    for plain in ENDGAMES:
        board = board_for(plain)
        solution, reports = solve(board, seconds=None), analyze(board, seconds=None)
        assert sorted(each.move for each in reports) == plain.moves()
        scores = [oracle.move_score(plain, each.move) for each in reports]
        assert scores == sorted(scores, reverse=True)
        assert solution.result == reports[0].result == oracle.verdict(plain, solution.move)[0]
        for each in reports:
            assert (each.result, each.plies) == oracle.verdict(plain, each.move)
            assert len(each.line) == (each.plies or 0)
        for each in (solution, *reports):
            assert (oracle.replay(plain, each.line).winner() or "draw") == each.result
            assert each.line[:1] in ((), (each.move,))
        results[solution.result] += 1
    assert min(results[each] for each in ("X", "O", "draw")) > 10


def test_what_is_not_proven_is_unknown():
    for plain in GAMES[0][0][0:12:5]:
        solution = solve(board := board_for(plain), seconds=0.02)
        assert (solution.result, solution.move, solution.line) == ("unknown", None, ())
        found = {(each.result, each.plies, each.line) for each in analyze(board, seconds=0.02)}
        assert found == {("unknown", None, ())}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_never_hand_over_a_win_in_one(level):
    for plain in (each for game, _ in GAMES[:25] for each in game[-8:-1]):
        move = AIPlayer(level, seconds=0, seed=1).choose_move(board_for(plain))
        safe = [each for each in plain.moves() if not plain.play(each).wins()]
        assert move in (plain.wins() or safe or plain.moves())


def test_a_position_that_is_reached_by_moves_is_estimated_as_one_that_is_set_up():
    for seed in range(5):
        random, board = Random(seed), UltimateBoard()
        position = Position.of(board)
        while not board.is_over():
            estimates = [move.estimate for move in Position.of(board).moves()]
            assert [move.estimate for move in position.moves()] == pytest.approx(estimates)
            move = random.choice(position.moves())
            board, position = board.play(move.as_move()), position.play(move)


def test_pruning_never_costs_the_search_the_result_of_an_endgame():
    for plain in ENDGAMES[::4]:
        position = Position.of(board_for(plain))
        best = AlphaBetaSearch(Clock(None)).rank_moves(position, position.moves())[0]
        perfect = max(plain.moves(), key=lambda move: oracle.move_score(plain, move))
        assert oracle.verdict(plain, best.as_move())[0] == oracle.verdict(plain, perfect)[0]


def test_cancel_ends_a_search_that_has_no_limit():
    player, board = AIPlayer(seconds=None), UltimateBoard().play((4, 4))
    with ThreadPoolExecutor(1) as thread:
        thinking = thread.submit(player.choose_move, board)
        while not wait([thinking], 0.05).done:
            player.cancel()
    assert thinking.result() in board.legal_moves()
