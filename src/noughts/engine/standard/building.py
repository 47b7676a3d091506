"""Building moves, for k=6: quiet moves that start many lines at once.

The evaluation was fitted with k=5, where a run of threats soon wins. With k=6 such a run is blocked
and leaves nothing behind, and the quiet moves that would prepare a longer one make no pattern, so
the search never tries them. At its root, `hard` therefore adds such moves, and gives every move a
bonus for the lines that it builds, or a penalty for those that it spends as threats.
"""

from noughts.engine.standard.move_ordering import highest_first, score_cells
from noughts.engine.standard.position import Position

BUILDING_K = 6
BUILDING_CELLS = 8  # how many are added to the moves that are searched
# The points for each of the mover's open lines through a cell, by the marks that the line lacks.
# They were found in matches against `medium` on 15×15.
LINE_POINTS = (0, 0, -400, -20, 50, 30, 6)


def building_bonuses(position: Position) -> dict[int, int]:
    """Each empty cell's bonus in points, or nothing if this is no position to build in."""
    if position.tables.k != BUILDING_K or position.is_small() or position.passed().can_fork():
        return {}
    if position.empty == position.tables.grid.all_cells:
        return {}
    return score_cells(position, position.empty, LINE_POINTS, ())


def building_cells(bonuses: dict[int, int]) -> list[int]:
    """The few cells with the highest bonus, the highest first."""
    return highest_first(bonuses)[:BUILDING_CELLS]
