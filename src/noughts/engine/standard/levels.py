"""From a level's name to its move. `easy` and `medium` look no further than the next move."""

from random import Random

from noughts.engine import minimax
from noughts.engine.clock import Clock
from noughts.engine.standard.hard import hard_move
from noughts.engine.standard.position import Position, line_weights
from noughts.rules import Board, Move

EASY_BLOCKS = 0.35  # how often `easy` notices that it must block
EASY_CHOICES = 9  # it picks any of this many likely cells: on 3×3, any cell at all


def choose_move(board: Board, level: str, clock: Clock, random: Random) -> Move:
    """The move that a level plays."""
    if level == "hard" and minimax.is_classic(board):
        return random.choice(minimax.best_moves(board))
    position = Position.of(board)
    if level == "hard":
        cell = hard_move(position, clock, random)
    else:
        cell = (easy_move if level == "easy" else medium_move)(position, random)
    return position.tables.grid.moves[cell]


def easy_move(position: Position, random: Random) -> int:
    """Take a win, sometimes block, and otherwise play somewhere near the action."""
    if position.mine[1]:
        return position.random_gap(position.mine[1], random)
    if position.theirs[1] and random.random() < EASY_BLOCKS:
        return position.random_gap(position.theirs[1], random)
    weights = _appeal(position, 3)
    likely = sorted(weights, key=lambda cell: (-weights[cell], random.random()))
    return random.choice(likely[:EASY_CHOICES])


def medium_move(position: Position, random: Random) -> int:
    """Win, block, or else take a cell that looks good. It never looks for forks."""
    if urgent := position.mine[1] or position.theirs[1]:
        return position.random_gap(urgent, random)
    weights = _appeal(position, 4)
    # A misjudgement of up to half leaves long lines in plain sight, but lets small plans slip.
    return max(weights, key=lambda cell: (weights[cell] + 1) * random.uniform(0.5, 1))


def _appeal(position: Position, factor: int) -> dict[int, int]:
    worth = line_weights(position.tables.k, factor)
    return position.weights(position.nearby(), worth, worth)
