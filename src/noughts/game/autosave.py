"""Automatic saves: one file for each game, in the user's data folder.

A game's file moves from `unfinished` to `finished` when it ends, so resuming never has to read
through the thousands of games that a keen player has completed.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path

from noughts.game.tictactoe import TicTacToe
from noughts.rules import SavedGameError
from noughts.rules.wording import printable

UNFINISHED, FINISHED = "unfinished", "finished"

Warn = Callable[[str], None]


def data_folder() -> Path:
    """Where games and settings are kept: `NOUGHTS_HOME`, or the system's place for them."""
    if chosen := os.environ.get("NOUGHTS_HOME"):
        return Path(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_data_path("noughts", appauthor=False)


class Autosave:
    """Keeps the file of the game in play up to date. Failing to save never stops a game."""

    def __init__(self, warn: Warn, *, resumed: Path | None = None) -> None:
        self.path = resumed
        self.is_current = resumed is not None
        self._warn = warn
        self._warned = False

    def new_game(self) -> None:
        """Leave the last game's file as it is; the next save starts another."""
        self.path, self.is_current = None, False

    def save(self, game: TicTacToe) -> None:
        """Save the game, unless it has not begun."""
        if self.path is None and not game.moves:
            return
        folder = data_folder() / (FINISHED if game.board.is_over() else UNFINISHED)
        fresh_name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.json"
        path = folder / (self.path.name if self.path else fresh_name)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            game.save(path)
            if self.path and self.path != path:
                self.path.unlink(missing_ok=True)
        except (OSError, SavedGameError):
            self.is_current = False
            if not self._warned:
                self._warned = True
                self._warn(
                    f"Warning: cannot write to {printable(data_folder())}, so this game is not "
                    "being saved. Set NOUGHTS_HOME to another folder."
                )
        else:
            self.path, self.is_current = path, True


def newest_game(warn: Warn, *, unfinished: bool) -> tuple[TicTacToe, Path]:
    """The latest automatic save, or the latest that can go on. Damaged files are passed over."""
    paths = _dated_files(UNFINISHED) + ([] if unfinished else _dated_files(FINISHED))
    for _, path in sorted(paths, reverse=True):
        try:
            game = TicTacToe.load(path)
        except SavedGameError as error:
            warn(f"Passing over a damaged save. {error}")
            continue
        if not (unfinished and game.board.is_over()):
            return game, Path(path)
    kind = "unfinished game" if unfinished else "saved game"
    raise SavedGameError(f"There is no {kind} in {printable(data_folder())}.")


def _dated_files(folder: str) -> list[tuple[int, str]]:
    try:
        entries = list(os.scandir(data_folder() / folder))
    except OSError:
        return []
    found = []
    for entry in entries:
        try:
            if entry.name.endswith(".json"):
                found.append((entry.stat().st_mtime_ns, entry.path))
        except OSError:
            continue  # a game in another window has just ended, and its file has moved
    return found
