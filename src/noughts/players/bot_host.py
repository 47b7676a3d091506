"""The process in which a bot runs: it finds the bot's move function, and asks it for moves."""

import contextlib
import inspect
from collections.abc import Callable
from functools import lru_cache
from types import ModuleType
from typing import Any

from noughts.game import Player
from noughts.players.diagnosis import checked_move
from noughts.players.failures import Failure, FailureError, FailureKind
from noughts.players.host import Host, Message, serve
from noughts.rules import Board, read_stored_position
from noughts.text import listed

MoveFunction = Callable[[Board], Any]

_cached_position = lru_cache(maxsize=1024)(read_stored_position)  # a check repeats positions


class _Cs50Adapter:
    """A CS50 file's `minimax`, as a move function."""

    def __init__(self, minimax: Callable[..., Any]) -> None:
        self._minimax = minimax

    def __call__(self, board: Board) -> Any:
        return self._minimax(board.to_rows())


class _BotHost(Host):
    """Replies to each position with the bot's move."""

    def on_load(self, module: ModuleType) -> Message:
        self._choose_move = _find_move_function(module)
        return {"is_cs50": isinstance(self._choose_move, _Cs50Adapter)}

    def on_request(self, request: Message) -> Message:
        board = _cached_position(request["board"], k=request["k"], variant=request["variant"])
        return {"move": checked_move(board, self._choose_move(board))}


def _find_move_function(module: ModuleType) -> MoveFunction:
    """The file's `choose_move`, or else its `Player` class's, or else its CS50 `minimax`."""
    function: MoveFunction | None = getattr(module, "choose_move", None)
    if callable(function) and _takes_one_argument(function):
        return function
    classes = _player_classes(module)
    if len(classes) > 1:
        names = listed(sorted(each.__name__ for each in classes))
        raise FailureError(Failure(FailureKind.SEVERAL_PLAYER_CLASSES, names))
    if classes:
        return classes[0]().choose_move
    if callable(minimax := getattr(module, "minimax", None)):
        return _Cs50Adapter(minimax)
    if callable(function):
        raise FailureError(Failure(FailureKind.WRONG_PARAMETERS))

    # That package is slow to import, and only a file that is no bot gets this far.
    from noughts.submissions.sources import misspelt_choose_move

    functions = [name for name, value in vars(module).items() if callable(value)]
    if name := misspelt_choose_move(functions):
        raise FailureError(Failure(FailureKind.MISSPELT_MOVE_FUNCTION, name))
    raise FailureError(Failure(FailureKind.NO_MOVE_FUNCTION))


def _player_classes(module: ModuleType) -> list[type[Player]]:
    """The `Player` classes that a file defines, less those that are bases of the others."""
    classes = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Player)
        if value.__module__ == module.__name__
    }
    return [each for each in classes if classes.isdisjoint(each.__subclasses__())]


def _takes_one_argument(function: MoveFunction) -> bool:
    """Whether a board alone will do. If not, it is a helper that happens to have our name."""
    try:
        with contextlib.suppress(ValueError):  # a compiled function may not tell
            inspect.signature(function, follow_wrapped=False).bind("board")
    except TypeError:
        return False
    return True


def main() -> None:
    """The main loop of a bot's process."""
    serve(_BotHost)
