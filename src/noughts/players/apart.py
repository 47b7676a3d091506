"""Players that think in a process of their own."""

from noughts.game import Player
from noughts.players.computer import AIPlayer
from noughts.players.processes import Worker
from noughts.rules import Board, Move


class ApartPlayer(Player):
    """A player with a process, which must be closed."""

    def close(self) -> None:
        """End the process. Any thread may call this, also in the middle of a move."""
        raise NotImplementedError


class ApartAIPlayer(ApartPlayer):
    """An `AIPlayer` that makes the same moves without holding up this process's other threads."""

    def __init__(self, player: AIPlayer, worker: Worker | None = None) -> None:
        self._player = player
        self._worker = worker or Worker()

    def choose_move(self, board: Board) -> Move:
        move, self._player = self._worker.call(_think, self._player, board)
        return move

    def close(self) -> None:
        self._worker.close()

    def __str__(self) -> str:
        return str(self._player)


def _think(player: AIPlayer, board: Board) -> tuple[Move, AIPlayer]:
    """The player comes back too, as its random numbers have moved on."""
    return player.choose_move(board), player
