"""Automatic saves: one file for each game, in the user's data folder.

A game's file moves from `unfinished` to `finished` when it ends, so resuming never has to read
through the thousands of games that a keen player has completed.
"""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from noughts.game import savefile
from noughts.game.savefile import Record
from noughts.game.tictactoe import TicTacToe, game_from
from noughts.rules import SavedGameError
from noughts.rules.board import Warn, ignore_note
from noughts.text import printable

if TYPE_CHECKING:  # pathlib is slow to load, and a game's first prompt does not need it
    from pathlib import Path

UNFINISHED, FINISHED = "unfinished", "finished"
LOCK_WAIT_SECONDS = 1  # another Noughts that holds the lock for longer may have been suspended


class SavedGame(NamedTuple):
    """An automatic save, and when it was last played."""

    game: TicTacToe
    path: Path
    time: float  # seconds since 1970


def data_folder() -> Path:
    """Where games and settings are kept: `NOUGHTS_HOME`, or the system's place for them."""
    from pathlib import Path

    if chosen := os.environ.get("NOUGHTS_HOME"):
        return Path(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_data_path("noughts", appauthor=False)


class Autosave:
    """Keeps one game's file up to date.

    Two running programs may have resumed the same file. So it is replaced only while it still holds
    what this one last saw there; otherwise the game moves to a file of its own.
    """

    def __init__(self, path: Path | None = None, record: Record | None = None) -> None:
        self._path, self._record = path, record
        self.is_current = path is not None  # whether the file holds the last record given

    def save(self, record: Record) -> None:
        """Save the game, unless it has not begun or has not changed."""
        is_unchanged = self.is_current and record == self._record
        has_begun = self._path or record.moves
        if is_unchanged or not has_begun:
            return
        is_over = game_from(record).board.is_over()
        folder = data_folder() / (FINISHED if is_over else UNFINISHED)
        fresh_name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.json"
        self.is_current = False
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with self._lock_own_file() as old:
                path = folder / (old.name if old else fresh_name)
                savefile.write(path, record)
                if old and old != path:
                    old.unlink()
        except (OSError, SavedGameError):
            raise SavedGameError(
                f"Warning: cannot write to {printable(data_folder())}, so this game is not "
                "being saved. Set NOUGHTS_HOME to another folder."
            ) from None
        self._path, self._record, self.is_current = path, record, True

    @contextlib.contextmanager
    def _lock_own_file(self) -> Iterator[Path | None]:
        """Lock the saves, and give this game's file, or None if another program has changed it."""
        import filelock

        with contextlib.ExitStack() as locks:
            is_ours = False
            with contextlib.suppress(OSError, SavedGameError):
                if self._path:
                    lock = filelock.FileLock(
                        data_folder() / "saves.lock", timeout=LOCK_WAIT_SECONDS
                    )
                    locks.enter_context(lock)
                    is_ours = savefile.read(self._path) == self._record
            yield self._path if is_ours else None


def recent_games(*, unfinished: bool = False, warn: Warn = ignore_note) -> Iterator[SavedGame]:
    """The automatic saves, or those that can go on, newest first. Damaged ones are passed over."""
    from pathlib import Path

    files = dated_files(UNFINISHED) + ([] if unfinished else dated_files(FINISHED))
    for nanoseconds, path in sorted(files, reverse=True):
        try:
            game = game_from(savefile.read(path))
        except SavedGameError as error:
            warn(f"Passing over a damaged save. {error}")
            continue
        if not (unfinished and game.board.is_over()):
            yield SavedGame(game, Path(path), nanoseconds / 1e9)


def newest_game(warn: Warn, *, unfinished: bool) -> SavedGame:
    """The newest automatic save, or the newest that can go on. It is an error if there is none."""
    for saved in recent_games(unfinished=unfinished, warn=warn):
        return saved
    kind = "unfinished game" if unfinished else "saved game"
    raise SavedGameError(f"There is no {kind} in {printable(data_folder())}.")


def dated_files(folder: str) -> list[tuple[int, str]]:
    """For each save in a folder: when it was changed, in nanoseconds, and its path."""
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
