"""The commands that take games into and out of the window: files and the clipboard."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from noughts.game import pasted_game
from noughts.game.autosave import SavedGame
from noughts.rules import NoughtsError
from noughts.session import Session
from noughts.text import printable
from noughts.window import dialogs
from noughts.window.recent import RecentGames


class Files:
    """Asks in dialogs over `window`, and tells `say` what was done."""

    def __init__(self, window: QWidget, session: Session, say: Callable[[str], None]) -> None:
        self._window, self._session, self._say = window, session, say

    def list_recent(self) -> None:
        """Offer the games that were saved automatically."""
        dialog = RecentGames(self._window)
        dialog.chosen.connect(self.take_up)
        dialog.open()

    def take_up(self, saved: SavedGame) -> None:
        """Go on with a game, in its own file."""
        self._session.open(saved.game, file=saved.path)

    def open(self) -> None:
        """Ask for a file, and show its game."""
        if game := dialogs.ask_to_open(self._window):
            self._session.open(game)

    def save(self) -> None:
        """Ask for a file, and save the game in it."""
        if path := dialogs.ask_to_save(self._window, self._session.game):
            self._say(f"Saved to {printable(path)}.")

    def copy(self, text: str, what: str) -> None:
        """Put text on the clipboard."""
        QGuiApplication.clipboard().setText(text)
        self._say(f"Copied the {what}.")

    def paste(self) -> None:
        """Set up the position, the moves or the game that are on the clipboard."""
        text = QGuiApplication.clipboard().text()
        try:
            self._session.set_up(pasted_game(text, self._session.game.board))
        except NoughtsError as error:
            dialogs.tell(self._window, "Not pasted", str(error))
