"""Move ordering: guessing, with no search, which cells are best from the lines through them.

*Line weights* say what one open line counts: `weights[n]` is for a line that lacks n marks.
"""

from collections.abc import Sequence
from functools import cache
from random import Random

from noughts.engine.standard.position import Position
from noughts.rules.grid import members

MAX_CANDIDATES = 40  # cells
_MY_LINE_WEIGHTS = (0, 0, 14, 10, 2)
_THEIR_LINE_WEIGHTS = (0, 0, 14, 7, 2)


@cache
def line_weights(k: int, factor: int) -> tuple[int, ...]:
    """Line weights in which every mark in a line multiplies its weight by `factor`.

    >>> line_weights(3, 4)
    (64, 16, 4, 1)
    """
    return tuple(factor ** (k - lacking) for lacking in range(k + 1))


def score_cells(
    position: Position, cells: int, my_weights: Sequence[int], their_weights: Sequence[int]
) -> dict[int, int]:
    """For each of a set of cells, the total weight of both sides' open lines through it."""
    weighted_lines = [
        *zip(position.my_lines, my_weights, strict=False),
        *zip(position.their_lines, their_weights, strict=False),
    ]
    weighted_lines = [(lines, weight) for lines, weight in weighted_lines if lines and weight]
    lines_through = position.tables.lines_through
    scores = {}
    for cell in members(cells):
        through_cell, total = lines_through[cell], 0
        for lines, weight in weighted_lines:
            total += (through_cell & lines).bit_count() * weight
        scores[cell] = total
    return scores


def score_cells_evenly(position: Position, cells: int, factor: int) -> dict[int, int]:
    """Score a set of cells with `line_weights(k, factor)` for both sides' lines alike."""
    weights = line_weights(position.tables.k, factor)
    return score_cells(position, cells, weights, weights)


def highest_first(scores: dict[int, int]) -> list[int]:
    """The cells in order of score, the highest first."""
    return sorted(scores, key=scores.__getitem__, reverse=True)


def highest_then_central(position: Position, scores: dict[int, int]) -> list[int]:
    """The cells in order of score, the highest first, with ties going to the more central cell."""
    centre_distance = position.tables.centre_distance
    return sorted(scores, key=lambda cell: (-scores[cell], centre_distance[cell]))


def candidate_cells(position: Position, random: Random) -> list[int]:
    """The moves worth searching, the likeliest first, with equals in random order.

    No search is needed for this, so even with no time at all an open three gets its answer.
    """
    if position.empty == position.tables.grid.all_cells and not position.is_small():
        return [position.tables.centre]
    if position.passed().can_fork():
        cells = _answers_to_fork(position)
    else:
        cells = position.cells_near_marks()
    scores = score_cells(position, cells, _MY_LINE_WEIGHTS, _THEIR_LINE_WEIGHTS)
    line_counts = score_cells_evenly(position, cells, factor=1)  # only to break ties
    shuffled = list(scores)
    random.shuffle(shuffled)
    totals = {cell: 100 * scores[cell] + line_counts[cell] for cell in shuffled}
    return highest_first(totals)[:MAX_CANDIDATES]


def _answers_to_fork(position: Position) -> int:
    """The cells that stop the opponent's fork or make a threat first; failing that, any block."""
    blocks = position.empty_cells_in(position.their_lines[2])
    full_blocks = sum(1 << cell for cell in members(blocks) if not position.play(cell).can_fork())
    threats = position.empty_cells_in(position.my_lines[2])
    return (full_blocks | threats) or blocks
