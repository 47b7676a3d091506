"""The alpha-beta search's patterns, against plain definitions."""

from operator import mul
from random import Random

import pytest

import oracle
from noughts.engine.standard import evaluation, policy
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.patterns import FOUR, OPEN_FOUR, OPEN_THREE, OPEN_TWO, THREE, features
from noughts.engine.standard.position import Position
from support import careful_position


def pattern(lane, at, k):
    """What the # at this place makes in a lane, in which | is the other side's mark."""

    def put(text, place):
        return text[:place] + "#" + text[place + 1 :]

    def sequels(text):
        return [put(text, n) for n in range(len(text)) if text[n] == "." and abs(n - at) < k]

    def wins(text):
        return "#" * k in text[max(0, at - k + 1) : at + k]

    def ways(text):
        return sum(map(wins, sequels(text)))

    def can_make(text, count, moves):
        if moves == 0:
            return ways(text) >= count
        return any(can_make(each, count, moves - 1) for each in sequels(text))

    kinds = (OPEN_FOUR, 2, 0), (FOUR, 1, 0), (OPEN_THREE, 2, 1), (THREE, 1, 1), (OPEN_TWO, 2, 2)
    lane = put(lane, at)
    return 0 if wins(lane) else next((code for code, *how in kinds if can_make(lane, *how)), 0)


def code(rows, row, col, mark, k):
    total = 0
    for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
        cells = [(row + down * n, col + across * n) for n in range(1 - k, k)]
        signs = [
            rows[r][c] if 0 <= r < len(rows) and 0 <= c < len(rows[0]) else "|" for r, c in cells
        ]
        total += pattern("".join({mark: "#", ".": "."}.get(s, "|") for s in signs), k - 1, k)
    return total


@pytest.mark.parametrize("shape", [(9, 7, 5, 18), (5, 6, 4, 7), (8, 3, 6, 8)])
def test_codes_are_as_defined_and_follow_the_moves(shape):
    random = Random(1)
    for _ in range(3):
        board = careful_position(random, *shape)
        patterns = PatternPosition.of(Position.of(board))
        for _ in range(4):
            move = random.choice(board.legal_moves())
            if board.play(move).is_over():
                break
            board, patterns = board.play(move), patterns.play(move.row * board.width + move.col)
        rows = oracle.rows_of(board)
        assert patterns.cell_codes() == PatternPosition.of(Position.of(board)).cell_codes()
        for codes, mark in zip(patterns.cell_codes(), (board.turn, board.turn.other), strict=True):
            cells = (divmod(cell, board.width) for cell in range(len(codes)))
            assert list(codes) == [
                code(rows, r, c, mark, board.k) if rows[r][c] == "." else 0 for r, c in cells
            ]


def dot(weights, code):
    return sum(map(mul, weights, features(code)))


def test_the_evaluation_is_the_plain_network_even_on_the_most_crowded_board():
    random = Random(2)
    cases = [(random.randbytes(size), random.randbytes(size)) for size in (0, 1, 2, 5, 9, 40)]
    cases += [(bytes([code] * 625), bytes([255 - code] * 625)) for code in (0, 1, 39, 255)]
    for mine, theirs in cases:
        units = zip(evaluation.BIASES, evaluation.MY_WEIGHTS, evaluation.THEIR_WEIGHTS, strict=True)
        plain, *hidden = (
            bias + sum(dot(my, each) for each in mine) + sum(dot(their, each) for each in theirs)
            for bias, my, their in units
        )
        gain, loss, other_gain = (max(each, 0) for each in hidden)
        assert evaluation.evaluate(mine, theirs) == plain + gain - loss + other_gain


@pytest.mark.parametrize("shape", [(9, 7, 5, 18), (6, 11, 4, 12)])
def test_the_policy_ranks_just_the_cells_with_a_pattern_by_its_plain_sum(shape):
    board = careful_position(Random(3), *shape)
    position = PatternPosition.of(Position.of(board))
    played = policy.promising_cells(position)[-3:]
    for cell in played:
        position = position.play(cell)
    mine, theirs = position.cell_codes()

    def points(cell):
        parts = (policy.BUILDING_WEIGHTS, mine[cell]), (policy.BLOCKING_WEIGHTS, theirs[cell])
        total = sum(min(dot(*part), policy.MAX_PATTERN_POINTS) for part in parts)
        for move in played[-2:]:
            (row, col), (move_row, move_col) = divmod(cell, board.width), divmod(move, board.width)
            distance = max(abs(row - move_row), abs(col - move_col))
            total += dict(enumerate(policy.NEARNESS_POINTS, 1)).get(distance, 0)
        return total

    with_pattern = [cell for cell in range(len(mine)) if mine[cell] or theirs[cell]]
    assert policy.promising_cells(position) == sorted(with_pattern, key=points, reverse=True)
