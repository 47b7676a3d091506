"""Automatic saves on a thread of their own, as a busy disk can take half a second over one."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from noughts.game import TicTacToe
from noughts.game.autosave import Autosave, Warn
from noughts.game.turns import replayed

PATIENCE = 0.008  # seconds; enough for an idle disk, so that a move is saved before it is shown


class Saver:
    """An `Autosave` that does what it is asked in order. `warn` is called on its thread."""

    def __init__(self, warn: Warn, *, resumed: Path | None = None) -> None:
        self._autosave = Autosave(warn, resumed=resumed)
        self._thread = ThreadPoolExecutor(1)
        self._latest: Future[None] | None = None

    def new_game(self) -> None:
        """Leave the last game's file as it is; the next save starts another."""
        self._thread.submit(self._autosave.new_game)

    def save(self, game: TicTacToe) -> None:
        """Save the game as it is now."""
        snapshot = replayed(game.moves + game.undone, game.start)
        for _ in game.undone:
            snapshot.undo()
        snapshot.players = dict(game.players)
        self._latest = self._thread.submit(self._autosave.save, snapshot)
        wait([self._latest], PATIENCE)

    def finish(self) -> None:
        """Wait until everything has been saved."""
        if self._latest:
            self._latest.result()
