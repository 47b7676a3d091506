"""Opening and saving files, and messages."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from noughts.game import TicTacToe, open_game
from noughts.rules import Board, SavedGameError
from noughts.rules.ultimate import SENDING_RULE

_STANDARD = """\
Take turns to mark a cell. The first to get {k} in a row, across, down or diagonally, wins. \
For nine boards in one, choose "Ultimate" in the list of sizes."""

_ULTIMATE = f"""\
Ultimate is nine small boards in one. Three in a row win a small board, and three small boards in \
a row win the game. {SENDING_RULE} A board that is won or full is closed, and a player who is sent \
there may play in any open board.

Play inside a solid rim. Point at a cell, and dots show where it sends your opponent."""

_CONTROLS = """\
Click a cell, or move with the arrow keys and press Enter or Space. On 3×3, the number pad is \
the board, and in ultimate it is the small board. Tab goes to the other controls, and the \
menus show their keys.

The coach draws what it says. A line across the board is a threat, and two lines are two ways \
to win. Numbered marks are the moves to come: step through them with the comma and the full \
stop. With "Show outcomes" on, point at a cell to see what would happen there.

"Review" marks each mistake in the list of moves. N goes to the next, P to the one before, and \
T lets you try again. "Practice" sets puzzles while your game waits, and "Warn me", in the Coach \
menu, speaks up before a move that loses at once.

On larger boards a cell is named (row, column), by the numbers around the board. Every game is \
saved as you play."""


def help_for(board: Board) -> str:
    """The rules of this board, and how to use the window."""
    rules = _ULTIMATE if board.small_boards() else _STANDARD.format(k=board.k)
    return f"{rules}\n\n{_CONTROLS}"


def tell(parent: QWidget, title: str, text: str) -> None:
    """Show a message, as plain text."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.finished.connect(box.deleteLater)
    box.open()


def ask_to_open(parent: QWidget) -> TicTacToe | None:
    """Ask for a saved game, and open it."""
    path, _ = QFileDialog.getOpenFileName(
        parent, "Open a game", "", "Games (*.json *.psq *.sgf);;All files (*)"
    )
    try:
        return open_game(path, partial(tell, parent, "Opened")) if path else None
    except SavedGameError as error:
        tell(parent, "Not opened", str(error))
        return None


def ask_to_save(parent: QWidget, game: TicTacToe) -> str | None:
    """Ask where to save a game, and return the file's name if that worked."""
    path, _ = QFileDialog.getSaveFileName(
        parent, "Save the game", "game.json", "Saved games (*.json);;All files (*)"
    )
    if not path:
        return None
    try:
        game.save(path)
    except SavedGameError as error:
        tell(parent, "Not saved", str(error))
        return None
    return path
