"""Working out the turn and the winner from marks alone, and refusing marks that no game reaches."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from noughts.rules.errors import InvalidBoardError
from noughts.rules.grid import Grid
from noughts.rules.marks import Mark


def whose_turn(rows: Sequence[str]) -> Mark:
    """The side to move, provided that the players can have taken turns."""
    position = "/".join(rows)
    x_count, o_count = position.count("X"), position.count("O")
    if x_count == o_count:
        return Mark.X
    if x_count == o_count + 1:
        return Mark.O
    message = (
        f"The position has {x_count} X and {o_count} O. X moves first, so X must have as many "
        "marks as O, or one more."
    )
    if o_count == x_count + 1:
        swapped = position.translate(str.maketrans("XO", "OX"))
        message += f" If O began, swap the marks: {swapped}"
    raise InvalidBoardError(message)


def winner_of(grid: Grid, x_cells: int, o_cells: int, turn: Mark) -> Mark | None:
    """The side that has a line, provided that the last move can have made it."""
    x_lines, o_lines = grid.lines_in(x_cells), grid.lines_in(o_cells)
    if not x_lines and not o_lines:
        return None
    if x_lines and o_lines:
        raise InvalidBoardError("Both X and O have a line, but a game ends at the first.")
    winner = Mark.X if x_lines else Mark.O
    if winner is turn:
        raise InvalidBoardError(f"{winner.other} moved after {winner} had won.")
    if not reduce(and_, x_lines or o_lines):  # the cells that all the lines share
        raise InvalidBoardError(f"No single last move makes all of {winner}'s lines.")
    return winner
