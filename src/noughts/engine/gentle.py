"""The two levels that look no further than the next move."""

from random import Random

from noughts.engine.position import Position
from noughts.rules.grid import members

EASY_BLOCKS = 0.35  # how often `easy` notices that it must block
EASY_CHOICES = 9  # it picks any of this many likely cells: on 3×3, any cell at all


def easy_move(position: Position, random: Random) -> int:
    """Take a win, sometimes block, and otherwise play somewhere near the action."""
    if position.mine[1]:
        return _any_gap(position, position.mine[1], random)
    if position.theirs[1] and random.random() < EASY_BLOCKS:
        return _any_gap(position, position.theirs[1], random)
    weights = position.weights(_near_marks(position), base=3)
    likely = sorted(weights, key=lambda cell: (-weights[cell], random.random()))
    return random.choice(likely[:EASY_CHOICES])


def medium_move(position: Position, random: Random) -> int:
    """Win, block, or else take a cell that looks good. It never looks for forks."""
    if urgent := position.mine[1] or position.theirs[1]:
        return _any_gap(position, urgent, random)
    weights = position.weights(_near_marks(position), base=4)
    # A misjudgement of up to half leaves long lines in plain sight, but lets small plans slip.
    return max(weights, key=lambda cell: (weights[cell] + 1) * random.uniform(0.5, 1))


def _any_gap(position: Position, lines: int, random: Random) -> int:
    return random.choice(list(members(position.gaps(lines))))


def _near_marks(position: Position) -> int:
    """The empty cells within two steps of a mark, or of the centre on an empty board."""
    grid = position.tables.grid
    cells = (grid.all_cells ^ position.empty) or 1 << grid.cell_of(
        (grid.height // 2, grid.width // 2)
    )
    left_edge = grid.all_cells // ((1 << grid.width) - 1)  # 0b001_001_001 on 3×3
    right_edge = left_edge << (grid.width - 1)
    for _ in range(2):
        cells |= (cells & ~right_edge) << 1 | (cells & ~left_edge) >> 1
        cells |= cells << grid.width | cells >> grid.width
    return cells & position.empty
