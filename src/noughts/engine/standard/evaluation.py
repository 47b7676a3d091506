"""The static evaluation: a tiny neural network over the patterns in all the cells.

Each of its four *units* is a weighted sum of both sides' patterns. The first is the plain score.
The other three are hidden units, which count only when they are above zero (ReLU). They let a
pattern's worth depend on the rest of the board: my threes matter less if I must first block theirs.

benchmarks/fit_weights.py fits the weights to self-play.
"""

from collections.abc import Sequence
from struct import Struct

from noughts.engine.standard.patterns import weighted_codes

POINTS_PER_LOG_ODDS = 200  # a score of this much is odds of e to 1 for the mover

# In points: a row for each unit, in the order of `patterns.features`.
MY_WEIGHTS = (
    (73, 54, 10, 9, 0, 459, 35, 37, 19, 25, 19, 223, 15, 20),
    (-15, -7, 4, 4, 0, -39, -28, -29, -8, -17, -9, 2, 1, -5),
    (-2, 15, 3, 6, 0, -124, -40, -14, 4, 7, 6, 244, 7, 14),
    (5, 12, -2, -1, 0, 364, -5, 50, 36, 49, 11, 200, 16, 10),
)
THEIR_WEIGHTS = (
    (-74, -36, -14, -7, -36, 13, -23, -1, -22, -17, -8, -29, -24, -9),
    (13, -8, 0, -4, 2, -15, 21, -6, 6, 5, -4, 1, 8, -7),
    (17, 7, -7, -5, 49, 23, 22, 24, 23, 28, 8, 50, 10, 4),
    (13, 4, -1, -1, -847, -817, -61, -28, 17, 21, 6, 85, 13, 7),
)
BIASES = (49, 115, -311, -203)

# One integer holds all four sums side by side, so that a cell costs one addition and not four.
_UNIT_BITS = 32
_UNITS = Struct("<4I")
_ZERO = 1 << (_UNIT_BITS - 1)  # added to each sum, so that none is negative


def _side_by_side(sums: Sequence[int]) -> int:
    return sum(each << (_UNIT_BITS * unit) for unit, each in enumerate(sums))


def _sums_by_code(weights: Sequence[Sequence[int]]) -> list[int]:
    return [_side_by_side(sums) for sums in zip(*map(weighted_codes, weights), strict=True)]


_MY_SUMS, _THEIR_SUMS = _sums_by_code(MY_WEIGHTS), _sums_by_code(THEIR_WEIGHTS)
_START = _side_by_side([_ZERO + bias for bias in BIASES])


def evaluate(my_codes: bytes, their_codes: bytes) -> int:
    """How many points better the mover stands, given both sides' code for each cell."""
    sums = _START
    for code in my_codes.translate(None, b"\0"):  # dropping the zeros is only for speed
        sums += _MY_SUMS[code]
    for code in their_codes.translate(None, b"\0"):
        sums += _THEIR_SUMS[code]
    plain, gain, loss, other_gain = _UNITS.unpack(sums.to_bytes(_UNITS.size, "little"))
    score: int = plain - _ZERO
    if gain > _ZERO:
        score += gain - _ZERO
    if loss > _ZERO:
        score -= loss - _ZERO
    if other_gain > _ZERO:
        score += other_gain - _ZERO
    return score
