"""The small boards: each side's chance to win one, and what each move there does to that.

A *place* is a cell of a small board, from 0 to 8 in reading order. A set of places, or of small
boards, is an integer with one bit for each.
"""

from __future__ import annotations

import math
from functools import cache, cached_property
from itertools import combinations
from operator import mul

from noughts.rules.grid import grid_for, members

LINES = grid_for(3).lines  # as sets of places, or of small boards
ALL_PLACES = 0b111_111_111
UNWINNABLE = 99  # the marks needed to win a board that cannot be won

# Four numbers describe an open small board. Each is the sum of its `features` times one column of
# these weights, which benchmarks/fit_ultimate.py fits to self-play. The columns are the log-odds
# of `win_chance`, and the three parts of `turn_value`.
FEATURE_WEIGHTS = (
    (-0.112, -0.021, -0.012, -0.011),  # this side: marks
    (0.116, 0.031, -0.016, -0.001),  # this side: open lines with one mark
    (0.612, 0.0, 0.031, 0.006),  # this side: can make a threat, and has none
    (0.143, -0.004, 0.037, -0.003),  # this side: can make a fork, and has no threat
    (1.628, -0.01, 0.039, 0.045),  # this side: has a threat
    (0.655, -0.026, 0.024, -0.031),  # this side: has two threats
    (0.0, 0.053, 0.056, -0.011),  # this side: cannot win the board
    (-0.092, -0.031, 0.004, -0.015),  # the opponent: marks
    (-0.05, 0.004, -0.02, -0.001),  # the opponent: open lines with one mark
    (-0.1, 0.02, 0.097, -0.005),  # the opponent: can make a threat, and has none
    (-0.007, -0.046, -0.034, 0.031),  # the opponent: can make a fork, and has no threat
    (-0.553, 0.056, 0.146, 0.004),  # the opponent: has a threat
    (-0.104, -0.067, -0.129, 0.025),  # the opponent: has two threats
    (-0.209, 0.045, -0.135, 0.003),  # the opponent: cannot win the board
    (0.026, 0.004, -0.02, -0.002),  # empty lines
    (0.101, 0.039, 0.101, -0.005),  # both have a threat
    (-1.493, 0.127, 0.146, 0.067),  # always 1
)


class SmallPosition:
    """A small board as one side sees it. Get one from `small_position`, so each exists once."""

    win_chance: float
    # What a turn here is worth: about how much it raises this side's chance, how much it lowers
    # the opponent's, and a bonus in points that does not depend on the big lines.
    turn_value: tuple[float, float, float]

    def __init__(self, my_places: int, their_places: int) -> None:
        self.my_places = my_places
        self.their_places = their_places
        self.free_places = ALL_PLACES ^ my_places ^ their_places
        my_needs = _marks_needed(my_places, their_places)
        their_needs = _marks_needed(their_places, my_places)
        self.is_won = my_needs == 0
        self.is_lost = their_needs == 0
        self.is_open = not (self.is_won or self.is_lost) and self.free_places != 0
        self.marks_needed = UNWINNABLE if self.is_lost else my_needs
        # It is *safe* to send the opponent here if they get neither the board nor a free move.
        self.is_safe = self.is_open and their_needs > 1
        if self.is_open:
            log_odds, gain, loss, bonus = _weigh(features(my_places, their_places))
            self.win_chance = 0.0 if my_needs == UNWINNABLE else 1 / (1 + math.exp(-log_odds))
            self.turn_value = gain, loss, bonus
        else:
            self.win_chance = float(self.is_won)
            self.turn_value = 0.0, 0.0, 0.0

    @cached_property
    def flipped(self) -> SmallPosition:
        """This small board as the other side sees it."""
        return small_position(self.their_places, self.my_places)

    @cached_property
    def moves(self) -> list[tuple[int, SmallPosition, float, float]]:
        """Each move here, as (place, after, my_gain, their_loss). Plain tuples unpack faster.

        `after` is the small board as the opponent then sees it. The other two are the changes in
        each side's chance of winning it.
        """
        if not self.is_open:
            return []
        moves = []
        for place in members(self.free_places):
            after = small_position(self.their_places, self.my_places | (1 << place))
            my_gain = after.flipped.win_chance - self.win_chance
            their_loss = self.flipped.win_chance - after.win_chance
            moves.append((place, after, my_gain, their_loss))
        return moves


small_position = cache(SmallPosition)


@cache
def game_winning_boards(boards_won: int) -> int:
    """The set of small boards that would complete a big line for a side that has won these."""
    gaps = {line & ~boards_won for line in LINES}
    return sum(gap for gap in gaps if gap.bit_count() == 1)


def features(my_places: int, their_places: int) -> tuple[int, ...]:
    """The numbers that describe an open small board, in the order of `FEATURE_WEIGHTS`."""
    mine, theirs = _side_features(my_places, their_places), _side_features(their_places, my_places)
    empty_lines = sum(not line & (my_places | their_places) for line in LINES)
    my_needs = _marks_needed(my_places, their_places)
    their_needs = _marks_needed(their_places, my_places)
    return (*mine, *theirs, empty_lines, my_needs == their_needs == 1, 1)


@cache
def _side_features(places: int, opponent_places: int) -> tuple[int, ...]:
    """The seven features of the side that holds `places`."""
    gaps = _gaps(places, opponent_places)
    threats = len({gap for gap in gaps if gap.bit_count() == 1})
    pairs = [gap for gap in gaps if gap.bit_count() == 2]
    can_threaten = not threats and len(pairs) > 0
    can_fork = not threats and any(first & second for first, second in combinations(pairs, 2))
    marks = places.bit_count()
    return marks, len(pairs), can_threaten, can_fork, threats > 0, threats > 1, not gaps


@cache
def _weigh(board_features: tuple[int, ...]) -> list[float]:
    """The sum of a board's features times each column of `FEATURE_WEIGHTS`."""
    return [sum(map(mul, column, board_features)) for column in zip(*FEATURE_WEIGHTS, strict=True)]


@cache
def _marks_needed(places: int, opponent_places: int) -> int:
    """The fewest marks with which the side that holds `places` could complete a line."""
    return min(map(int.bit_count, _gaps(places, opponent_places)), default=UNWINNABLE)


def _gaps(places: int, opponent_places: int) -> list[int]:
    """The places that a side lacks, in each line that its opponent has not entered."""
    return [line & ~places for line in LINES if not line & opponent_places]
