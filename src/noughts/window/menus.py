"""The menu bar: where each action goes, and its keys. Labels and states come from the view."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from noughts.presenter.view import Action

_Standard = QKeySequence.StandardKey


class _Entry(NamedTuple):
    name: str  # of an action in the view
    mnemonic: str  # the letter to underline, if the label has it
    shortcuts: tuple[str | _Standard, ...] = ()


_SEPARATOR = None
_MENUS: dict[str, list[_Entry | None]] = {
    "&Game": [
        _Entry("new", "N", (_Standard.New,)),
        _Entry("swap-sides", "w", ("Ctrl+Shift+N",)),
        _Entry("custom-board", "b", ("Ctrl+B",)),
        _SEPARATOR,
        _Entry("continue", "i"),
        _Entry("my-games", "g", ("Ctrl+R",)),
        _Entry("open", "O", (_Standard.Open,)),
        _Entry("save", "S", (_Standard.Save,)),
        _SEPARATOR,
        _Entry("copy-position", "p", (_Standard.Copy,)),
        _Entry("copy-moves", "m", ("Ctrl+Shift+C",)),
        _Entry("paste", "t", (_Standard.Paste,)),
        _SEPARATOR,
    ],
    "&Moves": [
        _Entry("undo", "U", (_Standard.Undo,)),
        _Entry("redo", "R", ("Ctrl+Shift+Z", "Ctrl+Y")),
        _SEPARATOR,
        _Entry("step-back", "b", ("PgUp", "Alt+Left")),
        _Entry("step-forward", "f", ("PgDown", "Alt+Right")),
        _Entry("back-to-game", "g", ("Ctrl+End",)),
        _Entry("play-on", "P", ("Ctrl+P",)),
    ],
    "&Coach": [
        _Entry("hint", "H", ("H",)),
        _Entry("outcomes", "O", ("Ctrl+E",)),
        _Entry("warn", "W"),
        _Entry("line-back", "g", (",",)),
        _Entry("line-on", "S", (".",)),
        _SEPARATOR,
        _Entry("review", "R", ("Ctrl+T",)),
        _Entry("next-mistake", "N", ("N",)),
        _Entry("previous-mistake", "v", ("P",)),
        _Entry("try-again", "T", ("T",)),
        _SEPARATOR,
        _Entry("learn", "L", ("Ctrl+K",)),
        _Entry("practice", "P", ("Ctrl+L",)),
        _Entry("practise-mine", "m", ("Ctrl+Shift+L",)),
        _Entry("next-puzzle", "z"),
        _Entry("leave", "B", ("Esc",)),
    ],
    "&Help": [_Entry("rules", "H", ("F1",))],
}
_BUTTON_ONLY = "rematch", "take-back", "play-anyway", "suggested-step", "newer-games", "older-games"


class Menus(QObject):
    """Fills a menu bar. `actions` has a `QAction` for each name, which buttons follow too."""

    pressed = Signal(str)  # an action's name

    def __init__(self, bar: QMenuBar) -> None:
        super().__init__(bar)
        self.actions: dict[str, QAction] = {}
        self._mnemonics: dict[str, str] = {}
        self._menus = [self._add_menu(bar, title, entries) for title, entries in _MENUS.items()]
        for name in _BUTTON_ONLY:
            self._new_action(_Entry(name, ""))
        self.quit = self._menus[0].addAction("&Quit")
        self.quit.setShortcuts([QKeySequence("Ctrl+Q"), QKeySequence("Ctrl+W")])

    def show_actions(self, actions: Mapping[str, Action]) -> None:
        """Give each entry its action's label and state, and hide those that have no action."""
        for name, entry in self.actions.items():
            entry.setVisible(name in actions)
            if action := actions.get(name):
                entry.setText(_with_mnemonic(action.label, self._mnemonics[name]))
                entry.setIconText(action.label)
                entry.setEnabled(action.is_enabled)
                entry.setCheckable(action.is_on is not None)
                entry.setChecked(bool(action.is_on))
        for menu in self._menus:
            menu.setEnabled(not menu.isEmpty())

    def _add_menu(self, bar: QMenuBar, title: str, entries: list[_Entry | None]) -> QMenu:
        menu = bar.addMenu(title)
        for entry in entries:
            if entry:
                menu.addAction(self._new_action(entry))
            else:
                menu.addSeparator()
        return menu

    def _new_action(self, entry: _Entry) -> QAction:
        action = self.actions[entry.name] = QAction(self)
        action.setShortcuts([QKeySequence(keys) for keys in entry.shortcuts])
        action.triggered.connect(lambda: self.pressed.emit(entry.name))
        self._mnemonics[entry.name] = entry.mnemonic
        return action


def _with_mnemonic(label: str, letter: str) -> str:
    """A label with Qt's sign for an underline before the first such letter."""
    return label.replace(letter, f"&{letter}", 1) if letter else label
