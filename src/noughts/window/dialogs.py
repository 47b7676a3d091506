"""Small dialogs: a message, a player's name and a custom board. None of them blocks the game."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QInputDialog,
    QMessageBox,
    QSpinBox,
    QWidget,
)

from noughts.players.specs import MAX_NAME_CHARACTERS
from noughts.rules import Board
from noughts.rules.grid import MAX_SIDE, MIN_SIDE


def open_dialog(dialog: QDialog, title: str) -> None:
    """Show a dialog over its parent, and delete it once it is closed.

    The title may be an action's label, which loses its dots.
    """
    dialog.setWindowTitle(title.removesuffix("…"))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def show_message(parent: QWidget, title: str, text: str) -> None:
    """Show a message, as plain text."""
    box = QMessageBox(parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    open_dialog(box, title)


def ask_for_name(parent: QWidget, title: str, prompt: str, done: Callable[[str], None]) -> None:
    """Ask for a name, and give it to `done` unless the dialog is cancelled."""
    dialog = QInputDialog(parent)
    dialog.setLabelText(prompt)
    dialog.textValueSelected.connect(lambda name: done(name.strip()[:MAX_NAME_CHARACTERS]))
    open_dialog(dialog, title)


def ask_for_board(parent: QWidget, title: str, board: Board, done: Callable[[str], None]) -> None:
    """Ask for a size, starting from that of `board`, and give `done` its "WIDTH HEIGHT K"."""
    dialog = QDialog(parent)
    form = QFormLayout(dialog)
    width = _add_number(form, "&Columns", board.width)
    height = _add_number(form, "&Rows", board.height)
    k = _add_number(form, "&In a row to win", board.k)

    def limit_k() -> None:
        k.setMaximum(max(width.value(), height.value()))

    limit_k()
    width.valueChanged.connect(limit_k)
    height.valueChanged.connect(limit_k)
    form.addRow(dialog_buttons(dialog, QDialogButtonBox.StandardButton.Ok))
    dialog.accepted.connect(lambda: done(f"{width.value()} {height.value()} {k.value()}"))
    open_dialog(dialog, title)


def dialog_buttons(dialog: QDialog, accept: QDialogButtonBox.StandardButton) -> QDialogButtonBox:
    """A row of two buttons: one that accepts a dialog, and Cancel."""
    buttons = QDialogButtonBox(accept | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def _add_number(form: QFormLayout, label: str, value: int) -> QSpinBox:
    box = QSpinBox()
    box.setRange(MIN_SIDE, MAX_SIDE)
    box.setValue(value)
    box.setMinimumWidth(90)
    form.addRow(label, box)
    return box
