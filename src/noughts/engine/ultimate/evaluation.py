"""The static evaluation of ultimate, from each side's chances in the nine small boards.

A side's *prospects* are the sum, over the eight big lines, of the product of its chances in the
three boards. That is linear in any one board's chance, so a move's effect costs one multiplication
for each side. A *score* is the mover's lead in prospects, in *points*.
"""

from collections.abc import Sequence

from noughts.engine.ultimate.small_boards import LINES, SmallPosition
from noughts.rules.grid import members

BIG_LINES = [tuple(members(line)) for line in LINES]  # the three boards of each

# benchmarks/fit_ultimate.py fits these to self-play.
LOG_ODDS_PER_POINT = 4.764  # turns a score into the log-odds of the mover's expected result
FREE_MOVE_SHARE = 0.879  # a free move is worth this much of a turn in the best board,
FREE_MOVE_BONUS = 0.003  # and this much more
SAFE_MOVES_BONUS = (-0.102, -0.061, -0.052)  # for a turn with no safe move, with one, and with more


def prospects(chances: Sequence[float]) -> float:
    """How well one side stands, given its chance in each of the nine small boards."""
    return sum(chances[a] * chances[b] * chances[c] for a, b, c in BIG_LINES)


def board_importances(chances: Sequence[float]) -> tuple[float, ...]:
    """For each board, how fast a side's prospects grow with its chance there: a partial derivative.

    The boards are:  a b c
                     d e f
                     g h i
    """
    a, b, c, d, e, f, g, h, i = chances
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


def free_move_value(
    boards: Sequence[SmallPosition], importances: Sequence[float], to_opponent: Sequence[float]
) -> float:
    """About what it adds to a side's score that it may play in any open board.

    `importances` are the boards' importances to that side, and `to_opponent` to the other.
    """
    best = 0.0
    for board, own, opposing in zip(boards, importances, to_opponent, strict=True):
        gain, opponent_loss, bonus = board.turn_value
        value = own * gain + opposing * opponent_loss + bonus
        if value > best:
            best = value
    return FREE_MOVE_SHARE * best + FREE_MOVE_BONUS
