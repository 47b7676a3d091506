"""Estimates see what is plain, are the same for both sides, and never look like proofs."""

from itertools import pairwise
from random import Random

import pytest

import oracle
import ultimate_oracle
from noughts import Board, UltimateBoard, analyze
from noughts.coach import estimate_of
from noughts.engine import Clock
from noughts.engine.estimates import best_move, estimate_moves, is_proven, share_of
from support import careful_position, gomoku, open_positions

VALUES = {"X": 1, "draw": 0.5, "O": 0}


def searched(search, board, *args, steps=300, **options):
    """A search with a budget of steps, which is the same on any computer."""
    with (clock := Clock(None)).budget(steps=steps):
        return search(board, *args, clock, **options)


def boards():
    for seed in range(8):
        positions, _ = ultimate_oracle.random_game(Random(seed))
        yield UltimateBoard.parse(str(positions[:-1][seed * 7 % len(positions)]))
        yield careful_position(Random(seed), 7 + seed, 7, 4 + seed % 3, 4 + seed)


@pytest.mark.parametrize("steps", [0, 300])
def test_every_move_gets_an_estimate_in_order_and_none_looks_proven(steps):
    for board in boards():
        found = searched(estimate_moves, board, moves := board.legal_moves(), steps=steps)
        shares = [share_of(board.turn, each) for each in found.values()]
        assert sorted(found) == sorted(moves)
        assert all(one >= other - 0.002 for one, other in pairwise(shares))
        best = searched(best_move, board, steps=steps)
        assert best.move in moves
        assert not any(map(is_proven, [best.estimate, *found.values()]))


def test_a_win_is_taken_and_a_threat_is_blocked_or_else_the_estimate_falls():
    four = [(7, 5), (7, 6), (7, 7), (7, 8)]
    win = gomoku(four, [(7, 4), (0, 0), (0, 2), (0, 4)])
    assert searched(best_move, win)[::2] == ((7, 9), 0.99)
    block = gomoku(four, [(7, 4), (0, 0), (0, 2)])
    assert searched(best_move, block).move == (7, 9)
    assert searched(best_move, block, other_than=(7, 9)).estimate == 0.99


def test_a_move_that_is_kept_is_searched_as_deeply_as_the_best():
    board = gomoku([(7, 6), (7, 7), (7, 8)], [(6, 6), (8, 8)])  # O must stop the open three
    found = searched(estimate_moves, board, board.legal_moves(), steps=2000, keep=(0, 0))
    assert found[0, 0] == 0.99
    assert next(iter(found)) in {(7, 4), (7, 5), (7, 9), (7, 10)}


def test_what_is_proven_has_its_exact_value():
    for board in open_positions()[::40]:
        reports = analyze(board)
        assert estimate_of(board, reports) == VALUES[oracle.result(board)]
        for each in reports:
            assert each.estimate == VALUES[oracle.verdict(board, each.move)[0]]


@pytest.mark.parametrize("board", [Board.parse("h8i9h9"), UltimateBoard().play((4, 4))])
def test_analyze_lists_unproven_moves_by_their_estimates(board):
    reports = analyze(board, seconds=0.1)
    estimates = [each.estimate for each in reports if each.result == "unknown"]
    assert estimates == sorted(estimates)  # O is to move
    assert estimate_of(board, reports) == estimates[0]
    assert not any(map(is_proven, estimates))
