"""Tic-tac-toe on any board from 3×3 to 25×25, and ultimate.

>>> game = TicTacToe()
>>> game.play_game(AIPlayer(), AIPlayer()) is None
True
"""

TYPE_CHECKING = False  # as in `typing`, which takes a while to load
if TYPE_CHECKING:
    from noughts.coach import analyze, review
    from noughts.engine import solve
    from noughts.game import Player, TicTacToe
    from noughts.players import AIPlayer, HumanPlayer, RandomPlayer
    from noughts.rules import (
        Board,
        IllegalMoveError,
        InvalidBoardError,
        Mark,
        Move,
        NoughtsError,
        UltimateBoard,
    )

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
    "UltimateBoard",
    "analyze",
    "review",
    "solve",
]


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that the command can set its Ctrl-C handler first."""
    from importlib import import_module

    if name in __all__:
        for layer in ("rules", "game", "engine", "coach", "players"):
            module = import_module(f"{__name__}.{layer}")
            if hasattr(module, name):
                globals()[name] = getattr(module, name)  # so that this function is not asked again
                return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
