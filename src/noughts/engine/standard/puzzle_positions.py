"""Positions that make good puzzles: races, where the mover has a win by fours and no time to lose.

On a large board a quiet move can seldom be proven either way. In a race it can, since it loses.
"""

from collections.abc import Iterator
from random import Random

from noughts.engine.clock import Clock
from noughts.engine.standard.position import Position, line_weights
from noughts.engine.standard.solver import PLAY_MEMORY, Solver
from noughts.rules import Board
from noughts.rules.grid import members

EFFORT = 2500  # moves of careless play before we give up
CHECKING_STEPS = 1500  # for each position


def puzzle_positions(empty: Board, moves: int, random: Random) -> Iterator[Board]:
    """Positions whose quickest win is proven to take so many moves."""
    start = Position.of(empty)
    solver = Solver(start, Clock(None), PLAY_MEMORY)
    board, position = empty, start
    for _ in range(EFFORT):
        if (cell := _careless_move(position, random)) is None:
            board, position = empty, start
            continue
        board, position = board.play(position.tables.grid.moves[cell]), position.play(cell)
        if _is_race(position, moves, solver):
            yield board
            board, position = empty, start


def _careless_move(position: Position, random: Random) -> int | None:
    """A move that builds, blocks little and makes no four. None when there have been enough."""
    cells = position.nearby() & ~position.gaps(position.mine[2])
    marks = position.tables.grid.size - position.empty.bit_count()
    if position.is_small():  # there is little room, and fours that are blocked do no harm
        cells = position.gaps(position.theirs[1]) or position.empty
    if not cells or position.mine[1] or marks > 2 * position.tables.k**2:
        return None
    worth = line_weights(position.tables.k, 2)
    weights = position.weights(cells, [3 * weight for weight in worth], worth)
    return max(weights, key=lambda cell: (weights[cell] + 1) * random.uniform(0.3, 1))


def _is_race(position: Position, moves: int, solver: Solver) -> bool:
    fours = solver.threats.by_fours
    with solver.clock.budget(steps=CHECKING_STEPS):
        if position.theirs[1] or fours(position, moves - 1) or not fours(position, moves):
            return False
        if not position.is_small():
            if not (threat := fours(position.passed())):
                return False
            defences = threat.zone & ~position.gaps(position.mine[2])
            if not all(fours(position.play(cell)) for cell in members(defences)):
                return False
        return solver.prover.attack(position, moves - 1) is None
    return False
