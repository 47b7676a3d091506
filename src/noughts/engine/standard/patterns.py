"""Gomoku's patterns (twos, threes and fours), as numbers that can be added up.

A *lane* is a whole row, column or diagonal. Along each of its four lanes, a mark in an empty cell
would make at most one of the patterns below. The cell's *code* is their sum, so it shows where
lines cross: a four-three is FOUR + OPEN_THREE. A code fits in one byte.

A sum can be misread, as four open twos are for a three. That is rare, and no proof rests on it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import mul
from typing import NamedTuple

from noughts.rules.grid import MAX_SIDE, members

# The names are those for k=5. Each pattern is defined by what one more mark can make of it.
OPEN_TWO = 1  # can become an open three
THREE = 4  # can become a four
OPEN_THREE = 13  # can become an open four
FOUR = 40  # can become a win in one way
OPEN_FOUR = 80  # can become a win in two ways
_FIVE = -1  # a win, which is never added to a code
_ONE_MARK_EARLIER = {_FIVE: FOUR, OPEN_FOUR: OPEN_THREE, FOUR: THREE, OPEN_THREE: OPEN_TWO}

CODE_BITS = 8


class PatternCounts(NamedTuple):
    """How many of each pattern a mark would make."""

    fours: int  # an open four counts as two
    open_threes: int
    threes: int
    open_twos: int


def decode(code: int) -> PatternCounts:
    """The patterns that add up to a code.

    >>> decode(FOUR + OPEN_THREE + 2 * OPEN_TWO)
    PatternCounts(fours=1, open_threes=1, threes=0, open_twos=2)
    """
    fours, rest = divmod(code, FOUR)
    open_threes, rest = divmod(rest, OPEN_THREE)
    threes, open_twos = divmod(rest, THREE)
    return PatternCounts(fours, open_threes, threes, open_twos)


@cache
def features(code: int) -> list[int]:
    """The fourteen numbers that describe a cell's code to the fitted models."""
    fours, open_threes, threes, open_twos = decode(code)
    counts = [min(fours, 1), open_threes, threes, open_twos]
    is_fork = fours > 1
    unlike_pairs = [min(stronger, 1) * weaker for stronger, weaker in combinations(counts, 2)]
    like_pairs = [count * (count - 1) // 2 for count in (open_threes, threes, open_twos)]
    return [*counts, is_fork, *unlike_pairs, *like_pairs]


def weighted_codes(weights: Sequence[int]) -> list[int]:
    """For each of the 256 codes, the sum of its `features` times these weights."""
    return [sum(map(mul, weights, features(code))) for code in range(1 << CODE_BITS)]


@lru_cache(maxsize=1 << 14)
def lane_patterns(k: int, stride: int, held: int, free: int) -> tuple[int, int]:
    """What one side would make in each free cell of a lane, and the set of cells where it wins.

    `held` and `free` have a bit for each place along the lane. The results are laid out as on the
    board, for a lane that starts at cell 0 and whose cells are `stride` apart: a byte a cell for
    the patterns, and a bit a cell for the wins.
    """
    patterns = wins = 0
    reach = k - 1  # a line through a cell goes at most this far to either side
    window, middle = (1 << (2 * reach + 1)) - 1, 1 << reach
    for place in members(free):
        held_nearby = ((held << reach) >> place) & window
        free_nearby = ((free << reach) >> place) & window
        pattern = _middle_pattern(k, held_nearby | middle, free_nearby ^ middle)
        if pattern == _FIVE:
            wins |= 1 << (place * stride)
        else:
            patterns += pattern << (CODE_BITS * place * stride)
    return patterns, wins


@lru_cache(maxsize=1 << 14)
def _middle_pattern(k: int, held: int, free: int) -> int:
    """The pattern through the middle of 2k - 1 cells in a row, or 0 if there is none."""
    lines = [((1 << k) - 1) << start for start in range(k)]
    gaps = [line & free for line in lines if line & (held | free) == line]
    lacking = min(map(int.bit_count, gaps), default=MAX_SIDE)
    if lacking == 0:
        return _FIVE
    if lacking > 3:
        return 0
    cells = {cell for gap in gaps if gap.bit_count() == lacking for cell in members(gap)}
    after_one_more = [_middle_pattern(k, held | (1 << cell), free ^ (1 << cell)) for cell in cells]
    if after_one_more.count(_FIVE) > 1:
        return OPEN_FOUR
    return max(_ONE_MARK_EARLIER.get(pattern, 0) for pattern in after_one_more)
