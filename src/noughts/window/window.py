"""The main window: it has a presenter's view painted, and passes the user's input back."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from noughts.game import HUMAN, TicTacToe
from noughts.players.specs import Settings, check_spec
from noughts.presenter.presenter import Presenter
from noughts.rules import IllegalMoveError, Mark, Move, NoughtsError
from noughts.session.folder_archive import FolderArchive
from noughts.session.sitting import Sitting
from noughts.window import dialogs, preferences
from noughts.window.files import FileActions
from noughts.window.help import CONTROLS_HELP
from noughts.window.menus import Menus
from noughts.window.page import Page
from noughts.window.runner import QtRunner
from noughts.window.screen_reader import announce_changes
from noughts.window.shapes import app_icon
from noughts.window.theme import system_theme

_VIEWER = ""  # the key by which a sitting knows its only viewer


class GameWindow(QMainWindow):
    """A game in a window. `specs` says who plays each side, and `file` is its automatic save."""

    def __init__(
        self,
        game: TicTacToe,
        specs: Mapping[Mark, str],
        settings: Settings | None = None,
        *,
        seed: int | None = None,
        file: Path | None = None,
    ) -> None:
        super().__init__()
        # One event may change the sitting in several steps. With the timer, only the last is drawn.
        self._redraw_timer = QTimer(self, singleShot=True, interval=0)
        self._runner = QtRunner()
        self._sitting = Sitting(
            self._runner, settings, seed=seed, on_change=lambda _: self._redraw_timer.start()
        )
        self._sitting.session.open(game, specs, file=file)
        self._sitting.session.adviser.give_warnings(preferences.wants_warnings())
        self._presenter = Presenter(self._sitting, _VIEWER, archive=FolderArchive())
        self._view, self._drawn_game = self._presenter.view(all_previews=False), game
        self._file_actions = FileActions(self, self._presenter, self._say)
        self._menus = Menus(self.menuBar())
        self._page = Page(self._menus)
        self._board = self._page.board
        self.setCentralWidget(self._page)
        self._connect_signals()
        self.setWindowTitle("Noughts")
        self.setWindowIcon(app_icon())
        self.resize(800, 680)
        self._apply_theme()
        self._board.setFocus()

    @property
    def game(self) -> TicTacToe:
        """The game that is shown, or that waits during practice."""
        return self._sitting.session.game

    def display_board(self, game: TicTacToe) -> None:
        """Show another game, or the same one after a program has changed it."""
        self._sitting.show(_VIEWER, None)
        self._sitting.session.open(game, self._seated_specs())
        self._redraw()

    def offer_to_continue(self) -> None:
        """If there is an unfinished game, offer it until the person does anything else."""
        if kept := FolderArchive().newest_unfinished():
            self._presenter.offer_to_continue(kept)
            self._redraw()

    def restore_thinking_time(self) -> None:
        """Let `hard` think as long as was chosen last time."""
        if (seconds := preferences.last_seconds()) is not None:
            self._sitting.session.think_for(seconds)
            self._redraw()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._sitting.close()
        self._runner.close()
        preferences.remember(geometry=self.saveGeometry())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange and self.centralWidget():
            self._apply_theme()
        return super().event(event)

    def _connect_signals(self) -> None:
        self._redraw_timer.timeout.connect(self._redraw)
        self._board.chosen.connect(self._play)
        self._board.pointed.connect(self._point)
        self._board.confirmed.connect(lambda: self._press(self._view.next_step))
        self._menus.pressed.connect(self._start_action)
        self._menus.quit.triggered.connect(self.close)
        self._page.entries.chosen.connect(self._press)
        self._page.sidebar.option_chosen.connect(self._choose_option)
        self._page.sidebar.move_chosen.connect(lambda number: self._press("go-to", str(number)))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    # Painting

    def _apply_theme(self) -> None:
        for part in (self._page, self.menuBar()):  # not dialogs, which keep the system's look
            part.setStyleSheet(system_theme().style_sheet())
        self._page.show_view(self._view)

    def _redraw(self, *, repeats_coach: bool = False) -> None:
        """Paint and announce the presenter's newest view."""
        self._redraw_timer.stop()
        old, self._view = self._view, self._presenter.view(all_previews=False)
        pointed = self._board.pointed_cell()
        self._page.show_view(self._view, old)
        announce_changes(self, old, self._view, repeats_coach=repeats_coach)

        is_new_game = self.game is not self._drawn_game and not self.game.moves
        self._drawn_game = self.game
        if self._view.listing:
            self._page.entries.setFocus()
        elif is_new_game or self._view.mode != old.mode:
            self._board.centre_cursor()
            self._board.setFocus()
        if self._board.pointed_cell() != pointed:  # the new position has moved the keyboard's cell
            self._point()

    def _say(self, notice: str) -> None:
        self._presenter.say(notice)
        self._redraw(repeats_coach=True)

    # Input

    def _play(self, row: int, col: int) -> None:
        try:
            self._presenter.play(Move(row, col), revision=self._view.revision)
        except IllegalMoveError as error:
            self._say(str(error))
        else:
            self._redraw()

    def _point(self) -> None:
        self._presenter.point_at(self._board.pointed_cell())
        self._redraw()

    def _choose_option(self, name: str, value: str) -> None:
        self._board.setFocus()
        if value:
            self._press(name, value)
        else:
            self._start_action(name)

    def _start_action(self, name: str) -> None:
        """Press an action, but first get its value from the user if it needs one."""
        action, press = self._view.actions[name], partial(self._press, name)
        if name == "custom-board":
            dialogs.ask_for_board(self, action.label, self.game.board, press)
        elif name in ("name-X", "name-O"):
            dialogs.ask_for_name(self, action.label, action.prompt, press)
        elif name == "rules":
            dialogs.show_message(self, action.label, f"{action.text}\n\n{CONTROLS_HELP}")
        elif name == "paste":
            press(QGuiApplication.clipboard().text())
        else:
            press()

    def _press(self, name: str, value: str = "") -> None:
        """Have an action done if the presenter allows it, or show why it has failed."""
        if not (action := self._view.actions.get(name)):
            return
        try:
            if self._presenter.press(name, value):
                self._file_actions.do(name)
                self._remember_choice(name, value)
        except NoughtsError as error:
            dialogs.show_message(self, action.label, str(error))
        self._redraw()

    def _remember_choice(self, name: str, value: str) -> None:
        """Keep what an action has set, if the next window should start with it."""
        match name:
            case "board" | "custom-board":
                preferences.remember_board(self.game.board)
            case "player-X" | "player-O" | "name-X" | "name-O":
                specs = self._seated_specs()
                preferences.remember(x=specs[Mark.X], o=specs[Mark.O])
            case "thinking":
                preferences.remember(seconds=float(value))
            case "warn":
                preferences.remember(warn=self._sitting.session.adviser.advice.warns)

    def _seated_specs(self) -> dict[Mark, str]:
        return {mark: seat.spec for mark, seat in self._sitting.session.seats.items()}


class TicTacToeGUI(GameWindow):
    """A game in a window. `x` and `o` are "human", "human:NAME", "random", a level, or a bot."""

    def __init__(self, game: TicTacToe | None = None, *, x: str = HUMAN, o: str = HUMAN) -> None:
        super().__init__(game or TicTacToe(), {Mark.X: check_spec(x), Mark.O: check_spec(o)})
