"""What bots and outside engines have in common: a process, a clock, and ways to forfeit."""

from collections.abc import Callable

from noughts.game import Player
from noughts.players.failures import Failure, FailureError, FailureKind
from noughts.players.forfeit import Fault, ForfeitError
from noughts.processes import (
    Child,
    ChildError,
    ChildKilledError,
    ChildTimeoutError,
    MachineError,
    ProcessSupervisor,
)
from noughts.rules import Board, IllegalMoveError, Move, refuse_if_over


class OutsidePlayer(Player):
    """Someone else's program. Whatever it does wrong becomes a `ForfeitError`.

    A `MachineError` is not its doing, and passes through.
    """

    def __init__(self, name: str, timeout: float, start: Callable[[], Child]) -> None:
        self.name = name
        self._timeout = timeout
        self._supervisor = ProcessSupervisor(start)

    def new_game(self, seed: int) -> None:
        """Note that a game begins, with the seed for the program's random numbers in it."""

    def choose_move(self, board: Board) -> Move:
        refuse_if_over(board)
        try:
            return self._legal_move(board)
        except MachineError:
            self._supervisor.stop()
            raise
        except FailureError as error:
            child = self._supervisor.running
            if not error.is_reusable:
                self._supervisor.stop()
            output = child.stderr_tail() if child else ""
            fault = Fault.from_failure(self.name, board, error.failure, output)
            raise ForfeitError(fault) from None

    def close(self) -> None:
        self._supervisor.close()

    def __str__(self) -> str:
        return self.name

    def _ask(self, board: Board) -> Move:
        """Get the program's move, legal or not. A subclass speaks its own protocol here."""
        raise NotImplementedError

    def _legal_move(self, board: Board) -> Move:
        """Ask for a move, and raise `FailureError` for whatever the program does wrong."""
        try:
            move = self._ask_again_if_killed(board)
            board.play(move)
        except IllegalMoveError as error:
            raise FailureError(Failure(FailureKind.ILLEGAL_MOVE, str(error))) from None
        except ChildTimeoutError:
            raise FailureError(Failure(FailureKind.MOVE_TIMED_OUT, limit=self._timeout)) from None
        except ChildError as error:
            raise FailureError(Failure(FailureKind.PROCESS_FAILED, str(error))) from None
        return move

    def _ask_again_if_killed(self, board: Board) -> Move:
        """The system may kill any process, so a program is blamed only if that happens twice."""
        try:
            return self._ask(board)
        except ChildKilledError:
            self._supervisor.stop()
            return self._ask(board)
