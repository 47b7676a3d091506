"""Finding positions that make good puzzles, by playing careless games.

A puzzle needs a proof for every move, and on a large board a quiet move can seldom be proven
either way. So there we want a *race*: the mover has a win by fours, and any slower move loses.
"""

from collections.abc import Iterator
from random import Random

from noughts.engine.clock import Clock
from noughts.engine.standard.move_ordering import line_weights, score_cells
from noughts.engine.standard.position import Position
from noughts.engine.standard.solver import PLAY_TABLE_BYTES, Solver
from noughts.rules import Board
from noughts.rules.grid import members

MAX_CARELESS_MOVES = 2500  # in all games together, before we give up
STEPS_PER_POSITION = 1500  # to check whether it makes a puzzle


def puzzle_positions(empty: Board, moves: int, random: Random) -> Iterator[Board]:
    """Positions on a board like `empty` whose quickest win is proven to take `moves` moves."""
    start = Position.of(empty)
    solver = Solver(start, Clock(None), PLAY_TABLE_BYTES)
    board, position = empty, start
    for _ in range(MAX_CARELESS_MOVES):
        cell = _careless_move(position, random)
        if cell is None:
            board, position = empty, start
            continue
        board = board.play(position.tables.grid.moves[cell])
        position = position.play(cell)
        if _makes_a_puzzle(position, moves, solver):
            yield board
            board, position = empty, start


def _careless_move(position: Position, random: Random) -> int | None:
    """A cell that builds, blocks little and makes no four, or None if the game should restart."""
    if position.is_small():  # there is little room, and fours that are blocked do no harm
        cells = position.empty_cells_in(position.their_lines[1]) or position.empty
    else:
        cells = position.cells_near_marks() & ~position.empty_cells_in(position.my_lines[2])
    marks = position.tables.grid.size - position.empty.bit_count()
    is_crowded = marks > 2 * position.tables.k**2
    if not cells or position.my_lines[1] or is_crowded:
        return None
    their_weights = line_weights(position.tables.k, 2)
    my_weights = [3 * weight for weight in their_weights]
    scores = score_cells(position, cells, my_weights, their_weights)
    return max(scores, key=lambda cell: (scores[cell] + 1) * random.uniform(0.3, 1))


def _makes_a_puzzle(position: Position, moves: int, solver: Solver) -> bool:
    """Whether the quickest win is by fours in `moves` moves and, on a large board, is a race."""
    win_by_fours = solver.threat_search.win_by_fours
    with solver.clock.budget(steps=STEPS_PER_POSITION):
        if position.their_lines[1]:
            return False
        if win_by_fours(position, moves - 1) or not win_by_fours(position, moves):
            return False
        if not position.is_small() and not _quiet_moves_lose(position, solver):
            return False
        return solver.proof_search.winning_cell(position, moves - 1) is None
    return False


def _quiet_moves_lose(position: Position, solver: Solver) -> bool:
    """Whether the opponent wins by fours after every move that is not itself a four."""
    win_by_fours = solver.threat_search.win_by_fours
    threat = win_by_fours(position.passed())
    if not threat:
        return False
    defences = threat.zone & ~position.empty_cells_in(position.my_lines[2])
    return all(win_by_fours(position.play(cell)) for cell in members(defences))
