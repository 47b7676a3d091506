"""Tic-tac-toe on any board from 3×3 to 25×25.

>>> game = TicTacToe()
>>> game.play_game(AIPlayer(), AIPlayer()) is None
True
"""

from noughts.coach import analyze
from noughts.engine import solve
from noughts.game import Player, TicTacToe
from noughts.players import AIPlayer, HumanPlayer, RandomPlayer
from noughts.rules import Board, IllegalMoveError, InvalidBoardError, Mark, Move, NoughtsError

__version__ = "0.1.0"

__all__ = [
    "AIPlayer",
    "Board",
    "HumanPlayer",
    "IllegalMoveError",
    "InvalidBoardError",
    "Mark",
    "Move",
    "NoughtsError",
    "Player",
    "RandomPlayer",
    "TicTacToe",
    "analyze",
    "solve",
]
