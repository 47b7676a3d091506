"""What the patterns in a cell are worth. benchmarks/fit_weights.py fits these in self-play."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, compress
from operator import mul

from noughts.engine.standard.patterns import parts

SCALE = 200  # a score of this much is odds of e to 1 for the mover

# Each list is in the order of `features`. The first two are for the score, and the others for how
# promising a cell looks before it is searched.
OWN = (47, 40, 8, 5, 0, 57, 11, 38, -1, 28, 12, -30, 0, 10)
THEIR = (45, 33, 9, 4, 130, 92, 27, 29, 5, 18, 10, -13, 3, 8)
TEMPO = 120
BUILDING = (48, 36, 17, 17, 0, 16, -7, 0, 4, 4, 4, 14, 4, 0)
BLOCKING = (38, 38, 10, 11, 0, 9, 8, 6, 3, 1, 2, -8, 2, 1)


@cache
def features(code: int) -> list[int]:
    """A four, open threes, threes and open twos; two fours; unlike pairs; and like pairs."""
    fours, *others = parts(code)
    counts = [min(fours, 1), *others]
    unlike = [min(one, 1) * other for one, other in combinations(counts, 2)]
    return [*counts, fours > 1, *unlike, *(n * (n - 1) // 2 for n in others)]


def _table(weights: Sequence[int], least: int, most: int) -> bytes:
    """A byte for each code, and nothing for a cell with no pattern."""
    sums = (sum(map(mul, weights, features(code))) for code in range(1, 256))
    return bytes([0, *(min(max(each, least), most) for each in sums)])


_OWN, _THEIR = _table(OWN, 0, 255), _table(THEIR, 0, 255)
_BUILDING, _BLOCKING = _table(BUILDING, 1, 127), _table(BLOCKING, 1, 127)


def evaluate(mine: bytes, theirs: bytes) -> int:
    """How much better the mover stands."""
    return sum(mine.translate(_OWN, b"\0")) - sum(theirs.translate(_THEIR, b"\0")) + TEMPO


def promising(mine: bytes, theirs: bytes) -> list[int]:
    """The cells with any pattern, the most promising first."""
    both = int.from_bytes(mine.translate(_BUILDING)) + int.from_bytes(theirs.translate(_BLOCKING))
    promise = both.to_bytes(len(mine))
    return sorted(compress(range(len(mine)), promise), key=promise.__getitem__, reverse=True)
