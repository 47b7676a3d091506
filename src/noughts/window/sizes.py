"""Choosing a board: a preset, or any size."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from noughts.rules import Board, UltimateBoard
from noughts.rules.grid import MAX_SIDE, MIN_SIDE
from noughts.window.widgets import DropDown

PRESETS = {
    Board(): "3×3, classic",
    UltimateBoard(): "Ultimate",
    Board(6, k=4): "6×6, 4 in a row",
    Board(15): "15×15, gomoku",
}


def size_title(board: Board) -> str:
    """A board's size and k in words, or its variant."""
    return PRESETS.get(board.emptied(), f"{board.width}×{board.height}, {board.k} in a row")


class SizeChooser(DropDown):
    """The presets, the present board if it is none of them, and "Custom…"."""

    chosen = Signal(object)  # an empty Board

    def __init__(self) -> None:
        super().__init__("Board size")
        self._board = Board()
        self._boards: list[Board] = []
        self.activated.connect(self._choose)

    def show_board(self, board: Board) -> None:
        """Show the size of the board in play."""
        if (empty := board.emptied()) != self._board or not self._boards:
            titles = PRESETS | {empty: size_title(board)}
            self._board, self._boards = empty, list(titles)
            self.clear()
            self.addItems([*titles.values(), "Custom…"])
            self.setCurrentIndex(self._boards.index(empty))

    def ask(self) -> None:
        """Open the dialog for a custom size."""
        dialog = SizeDialog(self.window(), self._board.width, self._board.height, self._board.k)
        dialog.accepted.connect(lambda: self.chosen.emit(dialog.board()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _choose(self, index: int) -> None:
        if index == len(self._boards):
            self.setCurrentIndex(self._boards.index(self._board))
            self.ask()
        elif self._boards[index] != self._board:
            self.chosen.emit(self._boards[index])


class SizeDialog(QDialog):
    """Three numbers, which can only be set to a board that is allowed."""

    def __init__(self, parent: QWidget, width: int, height: int, k: int) -> None:
        super().__init__(parent)
        self.setWindowTitle("Custom board")
        form = QFormLayout(self)
        self._boxes = QSpinBox(), QSpinBox(), QSpinBox()
        titles = "&Columns", "&Rows", "&In a row to win"
        for box, title, value in zip(self._boxes, titles, (width, height, k), strict=True):
            box.setRange(MIN_SIDE, MAX_SIDE)
            box.setValue(value)
            box.setMinimumWidth(90)
            form.addRow(title, box)
        for box in self._boxes[:2]:
            box.valueChanged.connect(self._limit_k)
        self._limit_k()
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(buttons)

    def board(self) -> Board:
        """The board that was asked for."""
        width, height, k = (box.value() for box in self._boxes)
        return Board(width, height, k=k)

    def _limit_k(self) -> None:
        width, height, k = self._boxes
        k.setMaximum(max(width.value(), height.value()))
