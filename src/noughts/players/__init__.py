"""Everything that can take a seat: people, the computer's levels, and other people's programs."""

from noughts.players.computer import AIPlayer, RandomPlayer
from noughts.players.human import HumanPlayer

__all__ = ["AIPlayer", "HumanPlayer", "RandomPlayer"]
