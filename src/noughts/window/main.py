"""The main window: it lays the parts out and wires them to the table and the adviser."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QSizePolicy, QVBoxLayout, QWidget

from noughts.game import HUMAN, TicTacToe
from noughts.players.seats import check_seat, saved_seat
from noughts.rules import Board, Mark
from noughts.rules.wording import printable
from noughts.window import choices, dialogs
from noughts.window.actions import Actions
from noughts.window.adviser import Adviser
from noughts.window.banner import Banner
from noughts.window.board import BoardDisplay
from noughts.window.shapes import app_icon
from noughts.window.sidebar import Sidebar
from noughts.window.table import Table
from noughts.window.theme import system_theme
from noughts.window.widgets import button, label, set_state


class TicTacToeGUI(QMainWindow):
    """A game in a window. `x` and `o` are "human", "random", a level, or a bot."""

    def __init__(self, game: TicTacToe | None = None, *, x: str = HUMAN, o: str = HUMAN) -> None:
        seats = {Mark.X: check_seat(x), Mark.O: check_seat(o)}
        super().__init__()
        self._table = Table(self, game or TicTacToe(), seats)
        self._adviser = Adviser(self._table)
        self._actions = Actions(self)
        self._banner = Banner(self._actions)
        self._board = BoardDisplay()
        self._coach = label("coach")
        self._lay_out()
        self._wire()
        self.setWindowTitle("Noughts")
        self.setWindowIcon(app_icon())
        self.resize(800, 660)
        self._restyle()
        self.display_board(self.game)
        self._board.setFocus()

    @property
    def game(self) -> TicTacToe:
        """The game that is shown."""
        return self._table.game

    def display_board(self, game: TicTacToe) -> None:
        """Show another game, or the same one after a program has changed it."""
        self._table.show(game)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._table.close()
        self._adviser.close()
        choices.remember(geometry=self.saveGeometry())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange and self.centralWidget():
            self._restyle()
        return super().event(event)

    def _lay_out(self) -> None:
        actions = self._actions
        self._coach.setWordWrap(True)
        self._coach.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._coach.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._coach.setFixedHeight(3 * self._coach.fontMetrics().lineSpacing() + 4)
        buttons = QHBoxLayout()
        buttons.setSpacing(8)
        buttons.addStretch()
        for action in (actions.undo, actions.redo, actions.hint, actions.outcomes):
            buttons.addWidget(button(action))
        buttons.addStretch()
        middle = QVBoxLayout()
        middle.setSpacing(4)
        for part in (self._banner, self._board, self._coach):
            middle.addWidget(part)
        middle.addLayout(buttons)
        self._sidebar = Sidebar(actions)
        self._page = page = QWidget()
        page.setObjectName("page")
        columns = QHBoxLayout(page)
        columns.setContentsMargins(16, 14, 16, 16)
        columns.setSpacing(16)
        columns.addLayout(middle, 1)
        columns.addWidget(self._sidebar)
        self.setCentralWidget(page)

    def _wire(self) -> None:
        actions, table, adviser, sidebar = self._actions, self._table, self._adviser, self._sidebar
        for action, slot in {
            actions.new: self._new_game,
            actions.swap: self._swap_sides,
            actions.custom: sidebar.sizes.ask,
            actions.open: self._open,
            actions.save: self._save,
            actions.quit: self.close,
            actions.undo: table.undo,
            actions.redo: table.redo,
            actions.back: table.step_back,
            actions.forward: table.step_forward,
            actions.play_on: table.play_on,
            actions.hint: adviser.give_hint,
            actions.turning_point: adviser.find_turning_point,
            actions.help: self._help,
        }.items():
            action.triggered.connect(slot)
        actions.outcomes.toggled.connect(adviser.show_outcomes)
        self._board.chosen.connect(table.click)
        self._board.aimed.connect(self._show_words)
        sidebar.moves.currentRowChanged.connect(table.go_to)
        sidebar.seated.connect(self._seat)
        sidebar.sizes.chosen.connect(self._resize_board)
        table.changed.connect(self._show_table)
        adviser.changed.connect(self._show_advice)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def _restyle(self) -> None:
        for part in (self._page, self.menuBar()):  # not dialogs, which keep the system's look
            part.setStyleSheet(system_theme().style_sheet())
        self._show_table()

    def _show_table(self) -> None:
        table, moves = self._table, self.game.moves
        last = moves[-1] if moves else None
        self._board.show_board(self.game.board, last, accepts_moves=table.awaits_human())
        for part in (self._actions, self._banner, self._sidebar):
            part.show_table(table)
        self._show_advice()

    def _show_advice(self) -> None:
        self._board.show_advice(self._adviser.hint, self._adviser.outcomes)
        self._show_words()

    def _show_words(self) -> None:
        words = self._table.fault or self._adviser.words(self._board.aim())
        goal = "" if self.game.moves else f"Get {self.game.board.k} in a row to win."
        self._coach.setText(words or goal)
        set_state(self._coach, "speaking", bool(words))

    def _new_game(self) -> None:
        self._table.new_game()
        self._board.setFocus()

    def _seat(self, mark: str, seat: str) -> None:
        self._table.seat(Mark(mark), seat)
        choices.remember(**{mark.lower(): seat})

    def _swap_sides(self) -> None:
        self._table.swap_sides()
        choices.remember(x=self._table.seats[Mark.X], o=self._table.seats[Mark.O])

    def _resize_board(self, board: Board) -> None:
        self._table.new_game(board)
        choices.remember(width=board.width, height=board.height, k=board.k)

    def _open(self) -> None:
        if game := dialogs.open_game(self):
            self._table.show(game, {mark: saved_seat(game.players[mark]) for mark in Mark})

    def _save(self) -> None:
        if path := dialogs.save_game(self, self.game):
            self._adviser.remark(f"Saved to {printable(path)}.")

    def _help(self) -> None:
        dialogs.tell(self, "How to play", dialogs.HELP.format(k=self.game.board.k))
