"""The main window: it passes intents to the game or to a practice, and has them drawn."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from noughts.game import HUMAN, TicTacToe
from noughts.game.autosave import recent_games
from noughts.players.specs import Settings, check_spec
from noughts.rules import Board, IllegalMoveError, InvalidBoardError, Mark, Move
from noughts.rules.notation import move_string
from noughts.session import Practice, Session
from noughts.window import dialogs, preferences
from noughts.window.actions import Actions
from noughts.window.files import Files
from noughts.window.page import Page
from noughts.window.recent import describe
from noughts.window.runner import QtRunner
from noughts.window.shapes import app_icon
from noughts.window.theme import system_theme
from noughts.window.wording import cell_name


class GameWindow(QMainWindow):
    """A session in a window. The arguments are those of `Session` and its `open`."""

    _changed = Signal()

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
        self._runner = QtRunner()
        self._session = Session(self._runner, settings, seed=seed, on_change=self._changed.emit)
        self._practice: Practice | None = None  # while there is one, the game is out of sight
        self._is_practising_mine = False
        self._actions = Actions(self)
        self._page = Page(self._actions)
        self._board = self._page.board
        self._files = Files(self, self._session, self._page.coach.say)
        self._drawn_game: TicTacToe | None = None
        self.setCentralWidget(self._page)
        self._wire()
        self.setWindowTitle("Noughts")
        self.setWindowIcon(app_icon())
        self.resize(800, 680)
        self._session.open(game, specs, file=file)
        self._restyle()
        self._board.setFocus()

    @property
    def game(self) -> TicTacToe:
        """The game that is shown, or that waits during practice."""
        return self._session.game

    def display_board(self, game: TicTacToe) -> None:
        """Show another game, or the same one after a program has changed it."""
        self._leave_practice()
        self._session.open(game, {mark: seat.spec for mark, seat in self._now.seats.items()})

    def offer_to_continue(self) -> None:
        """If there is an unfinished game, offer it until a person moves in this one."""
        if saved := next(recent_games(unfinished=True), None):
            players, board, _, when = describe(saved)
            self._actions.resume.triggered.connect(lambda: self._files.take_up(saved))
            self._actions.resume.setVisible(True)
            self._draw()
            self._page.coach.say(f"You have an unfinished game from {when}: {players}, {board}.")

    def restore_thinking_time(self) -> None:
        """Let `hard` think as long as was chosen last time."""
        if (seconds := preferences.last_seconds()) is not None:
            self._session.think_for(seconds)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._leave_practice()
        self._session.close()
        self._runner.close()
        preferences.remember(geometry=self.saveGeometry())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange and self.centralWidget():
            self._restyle()
        return super().event(event)

    @property
    def _sitting(self) -> Session | Practice:
        return self._practice or self._session

    def _wire(self) -> None:
        actions, session, files = self._actions, self._session, self._files
        sidebar = self._page.sidebar
        for action, slot in {
            actions.new: lambda: session.new_game(),
            actions.rematch: session.rematch,
            actions.custom: sidebar.sizes.ask,
            actions.recent: files.list_recent,
            actions.open: files.open,
            actions.save: files.save,
            actions.copy: lambda: files.copy(str(self._now.board), "position"),
            actions.copy_moves: lambda: files.copy(move_string(self._now.moves), "moves"),
            actions.paste: files.paste,
            actions.quit: self.close,
            actions.undo: session.undo,
            actions.redo: session.redo,
            actions.back: lambda: session.go_to(len(self._now.moves) - 1),
            actions.forward: lambda: session.go_to(len(self._now.moves) + 1),
            actions.play_on: session.play_on,
            actions.hint: lambda: (self._practice or session.adviser).give_hint(),
            actions.review: lambda: session.review(jump=True),
            actions.next_mistake: lambda: session.step_review(1),
            actions.previous_mistake: lambda: session.step_review(-1),
            actions.try_again: session.try_again,
            actions.practice: lambda: self._practise(mine=False),
            actions.practise_mine: lambda: self._practise(mine=True),
            actions.next_puzzle: self._confirm,
            actions.leave_practice: self._leave_practice,
            actions.help: self._help,
        }.items():
            action.triggered.connect(slot)
        actions.outcomes.toggled.connect(session.adviser.show_outcomes)
        session.adviser.warns = preferences.wants_warnings()
        actions.warn.setChecked(session.adviser.warns)
        actions.warn.toggled.connect(self._set_warnings)
        self._changed.connect(self._draw)
        self._board.chosen.connect(self._play)
        self._board.confirmed.connect(self._confirm)
        self._page.coach.stepped.connect(lambda steps: self._sitting.adviser.step_line(steps))
        sidebar.moves.currentRowChanged.connect(session.look_at)
        sidebar.seated.connect(self._seat)
        sidebar.sizes.chosen.connect(self._resize_board)
        sidebar.times.chosen.connect(self._choose_time)
        sidebar.sizes.activated.connect(lambda: self._board.setFocus())
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def _restyle(self) -> None:
        for part in (self._page, self.menuBar()):  # not dialogs, which keep the system's look
            part.setStyleSheet(system_theme().style_sheet())
        self._draw()

    def _draw(self) -> None:
        self._now = now = self._sitting.snapshot()
        if self._drawn_game is not self.game:
            self._drawn_game = self.game
            self._actions.resume.setVisible(False)
            if not now.moves:
                self._board.centre_cursor(now.board)
                self._board.setFocus()
        self._actions.show_snapshot(now, self._practice)
        self._page.show_snapshot(now, self._practice)

    def _play(self, row: int, col: int) -> None:
        board, cell = self._now.board, Move(row, col)
        if not (self._practice or board[cell]):
            self._actions.resume.setVisible(False)
        try:
            self._sitting.play(board.turn, cell, self._now.revision)
        except IllegalMoveError as error:
            name = cell_name(board, cell).capitalize()
            self._page.coach.say(str(error).replace(str(cell), name))

    def _confirm(self) -> None:
        if self._practice and self._practice.is_done:
            self._practise(mine=self._is_practising_mine and not self._now.trouble)
        elif self._practice:
            self._practice.next()
        elif self._now.phase == "decided":
            self._session.rematch()
        elif self._now.phase == "paused":
            self._session.play_on()

    def _practise(self, *, mine: bool) -> None:
        if self._practice:
            self._practice.close()
        empty, self._is_practising_mine = self.game.board.emptied(), mine
        self._practice = Practice(self._runner, empty, mine=mine, on_change=self._changed.emit)
        self._practice.next()
        self._board.centre_cursor(self._now.board)
        self._board.setFocus()

    def _leave_practice(self) -> None:
        if self._practice:
            self._practice.close()
            self._practice = None
            self._draw()
            self._board.setFocus()

    def _set_warnings(self, wanted: bool) -> None:
        self._session.adviser.warns = wanted
        preferences.remember(warn=wanted)

    def _seat(self, mark: str, spec: str) -> None:
        self._session.seat(Mark(mark), spec)
        preferences.remember(**{mark.lower(): seat.spec for mark, seat in self._now.seats.items()})
        self._board.setFocus()

    def _choose_time(self, seconds: float) -> None:
        self._session.think_for(seconds)
        preferences.remember(seconds=seconds)
        self._board.setFocus()

    def _resize_board(self, board: Board) -> None:
        try:
            self._session.new_game(board)
        except InvalidBoardError as error:  # a player cannot play this variant
            self._draw()
            dialogs.tell(self, "Not this board", str(error))
            return
        preferences.remember(
            width=board.width, height=board.height, k=board.k, variant=board.variant
        )

    def _help(self) -> None:
        dialogs.tell(self, "How to play", dialogs.help_for(self._now.board))


class TicTacToeGUI(GameWindow):
    """A game in a window. `x` and `o` are "human", "human:NAME", "random", a level, or a bot."""

    def __init__(self, game: TicTacToe | None = None, *, x: str = HUMAN, o: str = HUMAN) -> None:
        super().__init__(game or TicTacToe(), {Mark.X: check_spec(x), Mark.O: check_spec(o)})
