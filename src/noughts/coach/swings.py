"""Who was ahead after each move of a game, by estimate, and the moves that changed it most."""

from collections.abc import Sequence
from typing import NamedTuple

from noughts.coach.facts import Fact
from noughts.engine import Clock
from noughts.engine.estimates import PROVEN_ESTIMATES, best_move, is_proven, share_of, unproven
from noughts.rules import Board, Mark, Move

SWINGS_A_SIDE = 3
LEAST_FALL = 0.1  # in the mover's expected score
LOSERS_LEAST_FALL = 0.01  # a game can be lost by small steps, and the largest are still named


class Swing(NamedTuple):
    """A move at which its player's expected score fell. `before` and `after` are X's."""

    number: int  # of the move in its game, from 1
    move: Move
    before: float
    after: float
    better: Move
    reason: str  # what the move allowed
    better_reason: str


def estimate_with_hindsight(
    board: Board, played: Move | None, later: Sequence[float], seconds: float | None
) -> float:
    """The estimate of a position in a game. `later` are those of the positions that follow it.

    The search looks only at the moves that were not `played`, as the game has shown what that one
    is worth. So no move raises its own player's estimate.
    """
    if board.is_over():
        return PROVEN_ESTIMATES[board.winner() or "draw"]
    other = best_move(board, Clock(seconds), other_than=played)
    choices = [*later[:1], *([other.estimate] if other else [])]
    return unproven(max(choices) if board.turn is Mark.X else min(choices))


def who_is_ahead(estimate: float, number: int, side: Mark) -> Fact:
    """What the graph shows after so many moves. An estimate is given as the chances of `side`."""
    if not is_proven(estimate):
        percent = round(100 * share_of(side, estimate))
        return Fact("estimate-at", side, number=number, percents=(percent,))
    if estimate == PROVEN_ESTIMATES["draw"]:
        return Fact("proven-draw-at", number=number)
    return Fact("proven-win-at", Mark.X if estimate else Mark.O, number=number)


def largest_falls(start: Board, estimates: Sequence[float]) -> list[int]:
    """The numbers of the few moves of each side that lowered its expected score most.

    >>> largest_falls(Board(15), [0.6, 0.58, 0.9, 0.7, 0.72])
    [2, 3]
    """
    numbers = []
    for mark, first_move in (start.turn, 1), (start.turn.other, 2):
        shares = [share_of(mark, each) for each in estimates]
        own_moves = range(first_move, len(shares), 2)
        falls = {number: shares[number - 1] - shares[number] for number in own_moves}
        ranked = sorted(falls, key=falls.__getitem__, reverse=True)[:SWINGS_A_SIDE]
        large = [number for number in ranked if falls[number] >= LEAST_FALL]
        small = [number for number in ranked if falls[number] >= LOSERS_LEAST_FALL]
        is_losing = shares[-1] < LEAST_FALL
        numbers += small if is_losing and not large else large
    return sorted(numbers)
