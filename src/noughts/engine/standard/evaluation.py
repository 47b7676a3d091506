"""The static evaluation: a linear model of what the patterns in each cell are worth.

benchmarks/fit_weights.py fits its weights to self-play.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, compress
from operator import mul

from noughts.engine.standard.patterns import decode

POINTS_PER_LOG_ODDS = 200  # a score of this much is odds of e to 1 for the mover

# Weights, in the order of `features`. These are for a position's score, in points:
MY_WEIGHTS = (47, 40, 8, 5, 0, 57, 11, 38, -1, 28, 12, -30, 0, 10)
THEIR_WEIGHTS = (45, 33, 9, 4, 130, 92, 27, 29, 5, 18, 10, -13, 3, 8)
TEMPO_POINTS = 120  # for being the side to move
# These are for move ordering: the patterns that a move makes, and those that it prevents.
BUILDING_WEIGHTS = (48, 36, 17, 17, 0, 16, -7, 0, 4, 4, 4, 14, 4, 0)
BLOCKING_WEIGHTS = (38, 38, 10, 11, 0, 9, 8, 6, 3, 1, 2, -8, 2, 1)


@cache
def features(code: int) -> list[int]:
    """The fourteen numbers that describe a cell's code to the model."""
    fours, open_threes, threes, open_twos = decode(code)
    counts = [min(fours, 1), open_threes, threes, open_twos]
    is_fork = fours > 1
    unlike_pairs = [min(stronger, 1) * weaker for stronger, weaker in combinations(counts, 2)]
    like_pairs = [count * (count - 1) // 2 for count in (open_threes, threes, open_twos)]
    return [*counts, is_fork, *unlike_pairs, *like_pairs]


def _points_by_code(weights: Sequence[int], least: int, most: int) -> bytes:
    """A table for `bytes.translate`: each code's points, clamped, and 0 for no pattern."""
    points = [sum(map(mul, weights, features(code))) for code in range(1, 256)]
    return bytes([0, *(min(max(each, least), most) for each in points)])


_MY_POINTS = _points_by_code(MY_WEIGHTS, 0, 255)
_THEIR_POINTS = _points_by_code(THEIR_WEIGHTS, 0, 255)
_BUILDING_POINTS = _points_by_code(BUILDING_WEIGHTS, 1, 127)  # so the sum of two fits in a byte
_BLOCKING_POINTS = _points_by_code(BLOCKING_WEIGHTS, 1, 127)


def evaluate(my_codes: bytes, their_codes: bytes) -> int:
    """How many points better the mover stands, given both sides' code for each cell."""
    my_points = sum(my_codes.translate(_MY_POINTS, b"\0"))  # dropping the zeros is only for speed
    their_points = sum(their_codes.translate(_THEIR_POINTS, b"\0"))
    return my_points - their_points + TEMPO_POINTS


def promising_cells(my_codes: bytes, their_codes: bytes) -> list[int]:
    """The cells where either side would make a pattern, the most promising first."""
    building = int.from_bytes(my_codes.translate(_BUILDING_POINTS))
    blocking = int.from_bytes(their_codes.translate(_BLOCKING_POINTS))
    points = (building + blocking).to_bytes(len(my_codes))  # one addition for all the cells
    cells = compress(range(len(points)), points)
    return sorted(cells, key=points.__getitem__, reverse=True)
