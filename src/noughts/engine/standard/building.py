"""Building moves, for k=6: quiet moves that start many lines at once.

With k=6 a run of threats is soon blocked, and leaves nothing behind. The search expects the best
defence, so it sees no gain in preparing a longer run. But real opponents do not defend that well.
So while it is in no danger, `hard` gives each of its moves a bonus for the lines that it builds.
"""

from noughts.engine.standard.move_ordering import score_cells
from noughts.engine.standard.position import Position

BUILDING_K = 6
# Line weights in the evaluation's points, tuned in matches on 15×15. A four spends a threat, and a
# cell among the opponent's marks leaves little room.
MY_LINE_POINTS = (0, 0, -400, 20, 40, 20, 14)
THEIR_LINE_POINTS = (0, 0, 0, 0, -40)
MAX_DANGER = 36  # the opponent's open lines of two marks, with each of three counted three times


def building_bonuses(position: Position) -> dict[int, int]:
    """Each empty cell's bonus in points, or nothing if this is no position to build in."""
    if position.tables.k != BUILDING_K or position.is_small() or position.passed().can_fork():
        return {}
    danger = position.their_lines[4].bit_count() + 3 * position.their_lines[3].bit_count()
    if danger > MAX_DANGER:
        return {}
    return score_cells(position, position.empty, MY_LINE_POINTS, THEIR_LINE_POINTS)
