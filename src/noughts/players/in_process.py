"""A caller's own function or `Player`, as an entrant in the arena.

It runs in the caller's process, because a lambda, a closure or a function from a notebook cannot
be sent to another. So it has no limit on its time or memory, but it forfeits as a bot's file does.
"""

import os
import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from noughts.game import Player
from noughts.players.diagnosis import checked_move, failure_of, with_traceback
from noughts.players.forfeit import Fault, ForfeitError
from noughts.processes import MachineError
from noughts.rules import Board, Move


class InProcessPlayer(Player):
    """Asks another player for its moves, and turns whatever it does wrong into a `ForfeitError`."""

    def __init__(self, player: Player) -> None:
        self._player = player

    def choose_move(self, board: Board) -> Move:
        try:
            return checked_move(board, self._player.choose_move(board))
        except MachineError:
            raise
        except (Exception, SystemExit) as error:
            failure = with_traceback(failure_of(error), error, _shown_name)
            raise ForfeitError(Fault.from_failure(str(self._player), board, failure)) from error


def _shown_name(file: str) -> str:
    """A file's name for a traceback. Jupyter's names for cells mean nothing to their author."""
    is_cell = "ipykernel_" in file or file.startswith("<ipython-input-")
    return "notebook cell" if is_cell else os.path.basename(file)


@contextmanager
def seeded_global_random(seed: int) -> Iterator[None]:
    """Seed `random` and `numpy.random` for a `with` block, and then put them back as they were."""
    with ExitStack() as restore:
        restore.callback(random.setstate, random.getstate())
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            restore.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(seed % 2**32)
        yield
