"""The alpha-beta search's patterns, against plain definitions."""

from random import Random

import pytest

import oracle
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.patterns import FOUR, OPEN_FOUR, OPEN_THREE, OPEN_TWO, THREE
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
