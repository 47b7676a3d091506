"""The static evaluation of ultimate, from each side's chances in the nine small boards.

A side's *prospects* are the sum, over the eight big lines, of the product of its chances in the
three boards. That is linear in any one board's chance, so a move's effect costs one multiplication
for each side.
"""

from collections.abc import Sequence

from noughts.engine.ultimate.small_boards import LINES, SmallPosition
from noughts.rules.grid import members

BOARD_WEIGHT = 0.015  # what a chance in any board adds, whatever the big lines; tuned in self-play
BIG_LINES = [tuple(members(line)) for line in LINES]  # the three boards of each


def prospects(boards: Sequence[SmallPosition]) -> float:
    """How well one side stands, given the nine small boards as it sees them."""
    chances = [board.win_chance for board in boards]
    big_lines = sum(chances[a] * chances[b] * chances[c] for a, b, c in BIG_LINES)
    return big_lines + BOARD_WEIGHT * sum(chances)


def board_importances(boards: Sequence[SmallPosition]) -> tuple[float, ...]:
    """For each board, how fast a side's big lines grow with its chance there: a partial derivative.

    The boards are:  a b c
                     d e f
                     g h i
    """
    a, b, c, d, e, f, g, h, i = [board.win_chance for board in boards]
    return (
        b * c + d * g + e * i,
        a * c + e * h,
        a * b + f * i + e * g,
        e * f + a * g,
        d * f + b * h + a * i + c * g,
        d * e + c * i,
        h * i + a * d + c * e,
        g * i + b * e,
        g * h + c * f + a * e,
    )


def best_free_move(
    boards: Sequence[SmallPosition], importances: Sequence[float], to_opponent: Sequence[float]
) -> float:
    """About the most that a side can add to its score if it may play in any open board.

    `importances` are the boards' importances to that side, and `to_opponent` to the other.
    """
    best = 0.0
    for board, own, opposing in zip(boards, importances, to_opponent, strict=True):
        if board.is_open:
            gain, opponent_loss = board.best_move_effect
            best = max(best, own * gain + opposing * opponent_loss)
    return best
