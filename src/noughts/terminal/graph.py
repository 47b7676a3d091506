"""A review's graph of who was ahead, in plain letters."""

import math

from noughts.coach import Review
from noughts.engine.estimates import is_proven, share_of
from noughts.rules import Mark

ROWS_A_SIDE = 4
MAX_COLUMNS = 68


def graph_text(review: Review) -> str:
    """A column for the start and for each move, with a ^ under each of the findings.

    X's lead goes up from the middle line, and O's goes down.
    """
    estimates, marked = review.estimates, [each.number for each in review.findings]
    step = math.ceil(len(estimates) / MAX_COLUMNS)  # in a long game, a column is several moves
    wide = min(3, MAX_COLUMNS // len(estimates)) or 1
    numbers = [min(n, len(estimates) - 1) for n in range(0, len(estimates) + step - 1, step)]

    def row(mark: Mark, level: int) -> str:
        return "".join(wide * _letter(mark, level, estimates[number]) for number in numbers)

    levels = range(1, ROWS_A_SIDE + 1)
    signs = ("^" if any(n - step < each <= n for each in marked) else " " for n in numbers)
    every = 10 // wide if wide < 3 else 5
    lines = [
        *(row(Mark.X, level) for level in reversed(levels)),
        "-" * wide * len(numbers),
        *(row(Mark.O, level) for level in levels),
        "".join(sign.center(wide) for sign in signs),
        "".join(f"{number:<{every * wide}}" for number in numbers[::every]),
    ]
    labels = {0: "X wins", ROWS_A_SIDE: "even", 2 * ROWS_A_SIDE: "O wins", len(lines) - 1: "move"}
    body = (f"{labels.get(place, ''):>6} {line}".rstrip() for place, line in enumerate(lines))
    title = "Who was ahead after each move. Small letters are estimates, capitals proven."
    return "\n".join([title, *body])


def _letter(mark: Mark, level: int, estimate: float) -> str:
    """A side's letter if its lead reaches a level, counted from the middle, and else a space."""
    lead = 2 * share_of(mark, estimate) - 1
    if lead * ROWS_A_SIDE < level - 0.5:
        return " "
    return str(mark) if is_proven(estimate) else mark.lower()
