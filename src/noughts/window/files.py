"""The actions that a presenter allows but cannot do: they need a file or the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from noughts.game import game_from, open_game
from noughts.presenter.presenter import Presenter
from noughts.text import printable
from noughts.window.dialogs import show_message


class FileActions:
    """Asks for files in dialogs over `window`, and tells `say` what was done."""

    def __init__(self, window: QWidget, presenter: Presenter, say: Callable[[str], None]) -> None:
        self._window, self._presenter, self._say = window, presenter, say

    def do(self, name: str) -> None:
        """Do an action, if it is one of these. A bad file raises `SavedGameError`."""
        match name:
            case "save":
                self._save()
            case "open":
                self._open()
            case "copy-position":
                self._copy(self._presenter.position_text())
            case "copy-moves":
                self._copy(self._presenter.moves_text())

    def _save(self) -> None:
        path, _ = QFileDialog.getSaveFileName(
            self._window, "Save the game", "game.json", "Saved games (*.json);;All files (*)"
        )
        if path:
            game_from(self._presenter.record()).save(path)
            self._say(f"Saved to {printable(path)}.")

    def _open(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self._window, "Open a game", "", "Games (*.json *.psq *.sgf);;All files (*)"
        )
        if path:
            warn = partial(show_message, self._window, "Opened")
            self._presenter.open_game(open_game(path, warn))

    def _copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._say("Copied to the clipboard.")
