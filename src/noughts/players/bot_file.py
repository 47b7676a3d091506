"""Importing a bot's file, and finding the way that it chooses a move."""

import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from noughts.game import Player
from noughts.rules import Board
from noughts.rules.wording import listed

Chooser = Callable[[Board], Any]


class NotABotError(Exception):
    """The file runs, but it is not clear how to ask it for a move."""


def load_bot(path: str) -> Chooser:
    """Run the file as if it were imported from its own folder. This changes the process."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.argv = [path]
    sys.dont_write_bytecode = True  # leave no litter among a class's submissions
    while name in sys.modules or name in sys.stdlib_module_names:
        name += "_"  # a bot may well be called random.py
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return _chooser(module)


def _chooser(module: ModuleType) -> Chooser:
    function: Chooser | None = getattr(module, "choose_move", None)
    if callable(function):
        return function
    classes = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Player)
        if value.__module__ == module.__name__
    }
    leaves = [each for each in classes if not classes.intersection(each.__subclasses__())]
    if len(leaves) > 1:
        names = listed(sorted(each.__name__ for each in leaves))
        raise NotABotError(f"defines several Player classes, {names}; keep one")
    if leaves:
        return leaves[0]().choose_move
    if callable(minimax := getattr(module, "minimax", None)):
        return lambda board: minimax(_as_lists(board))
    raise NotABotError("defines no choose_move(board), Player subclass or minimax(board)")


def _as_lists(board: Board) -> list[list[str | None]]:
    """The board as the CS50 AI exercise has it."""
    return [[None if cell == "." else cell for cell in row] for row in str(board).split("/")]
