"""From a level's name to its move."""

from random import Random

from noughts.engine import minimax
from noughts.engine.clock import Clock
from noughts.engine.gentle import easy_move, medium_move
from noughts.engine.hard import hard_move
from noughts.engine.position import Position
from noughts.rules import Board, Move, refuse_if_over

LEVELS = ("easy", "medium", "hard")


def choose_move(board: Board, level: str, clock: Clock, random: Random) -> Move:
    """The move that a level plays."""
    refuse_if_over(board)
    if level == "hard" and minimax.is_classic(board):
        return random.choice(minimax.best_moves(board))
    position = Position.of(board)
    if level == "hard":
        cell = hard_move(position, clock, random)
    else:
        cell = (easy_move if level == "easy" else medium_move)(position, random)
    return position.tables.grid.moves[cell]
