"""The levels on a standard board. `easy` and `medium` look no further than the next move."""

from random import Random

from noughts.engine import minimax
from noughts.engine.clock import Clock
from noughts.engine.standard.hard import hard_move
from noughts.engine.standard.move_ordering import score_cells_evenly
from noughts.engine.standard.position import Position
from noughts.rules import Board, Move

EASY_BLOCK_CHANCE = 0.35  # how often `easy` notices that it must block
EASY_CHOICE_CELLS = 9  # it picks any of this many likely cells: on 3×3, any cell at all


def choose_move(board: Board, level: str, clock: Clock, random: Random) -> Move:
    """The move that "easy", "medium" or "hard" plays on a standard board."""
    if level == "hard" and minimax.is_classic(board):
        return random.choice(minimax.best_moves(board))
    position = Position.of(board)
    if level == "hard":
        cell = hard_move(position, clock, random)
    elif level == "easy":
        cell = _easy_move(position, random)
    else:
        cell = _medium_move(position, random)
    return position.tables.grid.moves[cell]


def _easy_move(position: Position, random: Random) -> int:
    """Take a win, sometimes block, and otherwise play somewhere near the other marks."""
    if position.my_lines[1]:
        return position.random_empty_cell_in(position.my_lines[1], random)
    if position.their_lines[1] and random.random() < EASY_BLOCK_CHANCE:
        return position.random_empty_cell_in(position.their_lines[1], random)
    scores = score_cells_evenly(position, position.cells_near_marks(), factor=3)
    likely = sorted(scores, key=lambda cell: (-scores[cell], random.random()))
    return random.choice(likely[:EASY_CHOICE_CELLS])


def _medium_move(position: Position, random: Random) -> int:
    """Win, block, or else take a cell that looks good. It never looks for forks."""
    if win_or_block := position.my_lines[1] or position.their_lines[1]:
        return position.random_empty_cell_in(win_or_block, random)
    scores = score_cells_evenly(position, position.cells_near_marks(), factor=4)
    # Misjudging each cell by up to half still notices long lines, but misses small plans.
    return max(scores, key=lambda cell: (scores[cell] + 1) * random.uniform(0.5, 1))
