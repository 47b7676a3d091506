"""Opening the window as the command line asks for it."""

from pathlib import Path

from noughts.game import TicTacToe
from noughts.players.seats import Settings
from noughts.rules import Mark
from noughts.window.choices import last_geometry
from noughts.window.main import TicTacToeGUI


def open_window(
    game: TicTacToe,
    seats: dict[Mark, str],
    settings: Settings,
    seed: int | None,
    resumed: Path | None,
) -> TicTacToeGUI:
    """Show a window, with the options that the public constructor leaves out."""
    window = TicTacToeGUI(game)
    window._table.configure(settings, seed, resumed)
    window._table.show(game, seats)
    window.restoreGeometry(last_geometry())
    window.show()
    return window
