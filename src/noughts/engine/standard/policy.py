"""Which moves the alpha-beta search tries first: a guess at each cell, before any is played.

A cell gets points for the patterns that a mark there makes, for those that it prevents, and for
being near the last two moves. benchmarks/fit_weights.py fits them to the moves of self-play.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.patterns import CODE_BITS, weighted_codes

# In the order of `patterns.features`.
BUILDING_WEIGHTS = (30, 25, 10, 9, 0, 44, 4, 5, 4, 6, 4, 11, 5, 2)
BLOCKING_WEIGHTS = (32, 28, 6, 4, 42, 3, 2, 5, 2, 3, 3, -4, 3, 2)
NEARNESS_POINTS = (9, 5, 3)  # for a cell that is 1, 2 or 3 king's moves away
MAX_PATTERN_POINTS = 127 - max(NEARNESS_POINTS)  # so that a cell's four parts fit in a byte


def _points_by_code(weights: Sequence[int]) -> bytes:
    """A table for `bytes.translate`: each code's points, which are 0 only for no pattern."""
    _, *points = weighted_codes(weights)
    return bytes([0, *(min(max(each, 1), MAX_PATTERN_POINTS) for each in points)])


_BUILDING_POINTS = _points_by_code(BUILDING_WEIGHTS)
_BLOCKING_POINTS = _points_by_code(BLOCKING_WEIGHTS)


def promising_cells(position: PatternPosition) -> list[int]:
    """The cells where either side would make a pattern, the most promising first.

    Each integer here has a byte for every cell, so one addition serves for all the cells.
    """
    grid = position.lanes.grid
    my_codes, their_codes = position.cell_codes()
    building = int.from_bytes(my_codes.translate(_BUILDING_POINTS), "little")
    blocking = int.from_bytes(their_codes.translate(_BLOCKING_POINTS), "little")
    total = building + blocking
    cells = compress(range(grid.size), total.to_bytes(grid.size, "little"))
    for cell in position.recent_cells:
        total += _nearness_to(cell, grid.width, grid.height)
    return sorted(cells, key=total.to_bytes(grid.size, "little").__getitem__, reverse=True)


@lru_cache(maxsize=1024)
def _nearness_to(cell: int, width: int, height: int) -> int:
    """Every cell's `NEARNESS_POINTS` for one move, a byte each."""
    move_row, move_col = divmod(cell, width)
    reach, points = len(NEARNESS_POINTS), 0
    for row in range(max(move_row - reach, 0), min(move_row + reach + 1, height)):
        for col in range(max(move_col - reach, 0), min(move_col + reach + 1, width)):
            if distance := max(abs(row - move_row), abs(col - move_col)):
                points += NEARNESS_POINTS[distance - 1] << (CODE_BITS * (row * width + col))
    return points
