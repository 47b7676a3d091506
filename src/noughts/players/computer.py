"""The computer's own players."""

from numbers import Integral
from random import Random

from noughts.engine import LEVELS, Clock, choose_move
from noughts.game import Player
from noughts.rules import Board, InvalidOptionError, Move, refuse_if_over
from noughts.text import brief, listed


class RandomPlayer(Player):
    """Plays every legal move with the same chance. The same seed gives the same moves."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._random = _seeded_random(seed)

    def choose_move(self, board: Board) -> Move:
        refuse_if_over(board)
        return self._random.choice(board.legal_moves())

    def __str__(self) -> str:
        return "random"


class AIPlayer(Player):
    """The computer, at the level "easy", "medium" or "hard".

    `hard` thinks for at most `seconds` a move, except that on 3×3 it always takes the moment that
    perfect play needs. Equal moves are picked at random.

    >>> print(AIPlayer().choose_move(Board.parse(".X./.O./OXX")))
    (0, 2)
    """

    def __init__(
        self, level: str = "hard", *, seconds: float | None = 1.0, seed: int | None = None
    ) -> None:
        if level not in LEVELS:
            raise InvalidOptionError(f"The level is {listed(LEVELS, 'or')}, not {brief(level)}.")
        self._level = level
        self._seconds = seconds
        self._clock = Clock(seconds)
        self._random = _seeded_random(seed)

    def choose_move(self, board: Board) -> Move:
        self._clock = Clock(self._seconds)
        return choose_move(board, self._level, self._clock, self._random)

    def cancel(self) -> None:
        """From another thread, make a running `choose_move` return its best move so far."""
        self._clock.cancel()

    def __str__(self) -> str:
        return self._level


def _seeded_random(seed: int | None) -> Random:
    """A random number generator for a seed, which may be one of NumPy's integers."""
    return Random(int(seed) if isinstance(seed, Integral) else seed)


def think(player: Player, board: Board) -> tuple[tuple[int, int], Player]:
    """Ask a player for a move, in a form that can run in a worker process.

    The player is returned too, because the worker's copy has the newer state of its random numbers.
    """
    return player.choose_move(board), player
