"""Chances: exact ones for random play on a small board, and intervals for measured ones."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from statistics import NormalDist

from noughts.rules import Board, Move

MAX_EMPTY_CELLS = 12
Z_95 = NormalDist().inv_cdf(0.975)  # standard deviations, within which 95% of results fall


@dataclass(frozen=True)
class Odds:
    """The exact chances when both sides play at random, and X's after each first move."""

    x: Fraction
    o: Fraction
    draw: Fraction
    x_by_opening: dict[Move, Fraction]


def exact_odds(start: Board) -> Odds | None:
    """The odds of random play from `start`, if it is a plain grid with at most 12 empty cells."""
    empty = len(start.legal_moves())
    if empty > MAX_EMPTY_CELLS or not start.is_plain_grid:
        return None

    @cache
    def wins(board: Board, left: int) -> tuple[int, int]:
        """Of the left! orders in which the empty cells can be filled, those that X and O win."""
        if board.is_over():
            orders = math.factorial(left)
            return orders * board.is_won("X"), orders * board.is_won("O")
        replies = [wins(board.play(move), left - 1) for move in board.legal_moves()]
        return sum(x for x, _ in replies), sum(o for _, o in replies)

    x, o = (Fraction(count, math.factorial(empty)) for count in wins(start, empty))
    by_opening = {
        move: Fraction(wins(start.play(move), empty - 1)[0], math.factorial(empty - 1))
        for move in start.legal_moves()
    }
    wins.cache_clear()
    return Odds(x, o, 1 - x - o, by_opening)


def interval(count: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share. Unlike the simple one, it holds near 0% and 100%.

    >>> [round(end, 3) for end in interval(0, 10)]
    [0.0, 0.278]
    """
    if games == 0:
        return 0.0, 1.0
    middle = count + Z_95**2 / 2
    half_width = Z_95 * math.sqrt(count * (games - count) / games + Z_95**2 / 4)
    low = 0.0 if count == 0 else (middle - half_width) / (games + Z_95**2)
    high = 1.0 if count == games else (middle + half_width) / (games + Z_95**2)
    return low, high
