"""The two levels that look no further than the next move."""

from random import Random

from noughts.engine.position import Position, rising

EASY_BLOCKS = 0.35  # how often `easy` notices that it must block
EASY_CHOICES = 9  # it picks any of this many likely cells: on 3×3, any cell at all


def easy_move(position: Position, random: Random) -> int:
    """Take a win, sometimes block, and otherwise play somewhere near the action."""
    if position.mine[1]:
        return position.random_gap(position.mine[1], random)
    if position.theirs[1] and random.random() < EASY_BLOCKS:
        return position.random_gap(position.theirs[1], random)
    weights = _looks(position, 3)
    likely = sorted(weights, key=lambda cell: (-weights[cell], random.random()))
    return random.choice(likely[:EASY_CHOICES])


def medium_move(position: Position, random: Random) -> int:
    """Win, block, or else take a cell that looks good. It never looks for forks."""
    if urgent := position.mine[1] or position.theirs[1]:
        return position.random_gap(urgent, random)
    weights = _looks(position, 4)
    # A misjudgement of up to half leaves long lines in plain sight, but lets small plans slip.
    return max(weights, key=lambda cell: (weights[cell] + 1) * random.uniform(0.5, 1))


def _looks(position: Position, factor: int) -> dict[int, int]:
    worth = rising(position.tables.k, factor)
    return position.weights(position.nearby(), worth, worth)
