"""A game in progress: its history, the base of all players, and saved games."""

from noughts.game.player import HUMAN, Player
from noughts.game.tictactoe import TicTacToe

__all__ = ["HUMAN", "Player", "TicTacToe"]
