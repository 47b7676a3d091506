"""The automatic saves in the user's data folder, as an `Archive`."""

from pathlib import Path

from noughts.game import game_from, savefile
from noughts.game.autosave import FINISHED, UNFINISHED, data_folder, dated_files, recent_games
from noughts.rules import SavedGameError
from noughts.session.archive import KeptGame
from noughts.session.open_game import GameState


class FolderArchive:
    """A game's id is the name of its file. Damaged files are passed over."""

    def games(self, start: int, count: int) -> list[KeptGame]:
        """Some of the games, from number `start`: first the unfinished, then the newest."""
        paths = [
            Path(path)
            for folder in (UNFINISHED, FINISHED)
            for _, path in sorted(dated_files(folder), reverse=True)
        ]
        return list(filter(None, map(_read, paths[start : start + count])))

    def count(self) -> int:
        """How many games there are."""
        return len(dated_files(UNFINISHED)) + len(dated_files(FINISHED))

    def find(self, game_id: str) -> KeptGame | None:
        """The game in the file of this name, if there is one."""
        folder = data_folder()
        return _read(folder / UNFINISHED / game_id) or _read(folder / FINISHED / game_id)

    def newest_unfinished(self) -> KeptGame | None:
        """The latest game that can go on, if there is one."""
        return next((_read(saved.path) for saved in recent_games(unfinished=True)), None)

    def game_with_friend(self) -> None:
        """No game with a far-off friend is saved here."""


def _read(path: Path) -> KeptGame | None:
    try:
        record, time = savefile.read(path), path.stat().st_mtime
        is_finished = game_from(record).board.is_over()
    except (OSError, SavedGameError):
        return None
    return KeptGame(GameState(path.name, record, is_finished), time, file=path)
