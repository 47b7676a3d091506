"""Drives a window with the mouse and the keyboard, and reads what it shows."""

from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QComboBox, QLabel, QPushButton

from noughts.window import BoardDisplay
from noughts.window.theme import system_theme


class WindowDriver:
    """Uses a window only as a person could."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.board = window.findChild(BoardDisplay)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()

    def spot(self, cell):
        return self.board.cell_rect(*cell).center().toPoint()

    def click(self, *cells):
        for cell in cells:
            self.qtbot.mouseClick(self.board, Qt.MouseButton.LeftButton, pos=self.spot(cell))

    def press(self, title):
        """Click the button with this text or the arrow with this name, or else use the menu."""
        shown = self.buttons()
        titled = [each for each in shown if each.text() == title]
        if found := titled or [each for each in shown if each.accessibleName() == title]:
            self.qtbot.mouseClick(found[0], Qt.MouseButton.LeftButton)
        else:
            assert self.menu_entry(title).isEnabled()
            self.pick(title)

    def buttons(self):
        return [each for each in self.window.findChildren(QPushButton) if each.isVisible()]

    def pick(self, title):
        """Choose an entry in a menu."""
        self.menu_entry(title).trigger()

    def menu_entry(self, title):
        (entry,) = [each for each in self.window.findChildren(QAction) if each.iconText() == title]
        return entry

    def type(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            self.qtbot.keyClick(self.board, combination.key(), combination.keyboardModifiers())

    def drop_down(self, name):
        (box,) = [b for b in self.window.findChildren(QComboBox) if b.accessibleName() == name]
        return box

    def choose(self, name, title):
        box = self.drop_down(name)
        box.setCurrentText(title)
        box.activated.emit(box.currentIndex())

    def reads(self, name):
        return " ".join(label.text() for label in self.window.findChildren(QLabel, name))

    def wait(self, condition):
        self.qtbot.waitUntil(condition, timeout=20_000)

    def sees(self, cell):
        """What is drawn in a cell, in words: its mark, and "last", "struck", "hint" or "focus"."""
        picture, theme = self.looks(cell), system_theme()

        def is_at(x, y, colour):
            found = picture.pixelColor(round(x * picture.width()), round(y * picture.height()))
            pairs = zip(found.getRgb(), QColor(colour).getRgb(), strict=True)
            return all(abs(a - b) < 24 for a, b in pairs)

        def is_edged(colour):
            return any(is_at(x / 100, y / 200, colour) for x in range(30, 50) for y in range(4, 14))

        signs = {
            "X": is_at(0.35, 0.35, theme.x) and is_at(0.65, 0.35, theme.x),
            "O": is_at(0.5, 0.25, theme.o) and not is_at(0.5, 0.5, theme.o),
            "ghost": not any(is_at(0.5, 0.5, each) for each in (theme.card, theme.x, theme.text))
            and is_at(0.5, 0.15, theme.card),
            "last": is_at(0.88, 0.12, theme.text),
            "struck": is_at(0.5, 0.5, theme.text),
            "hint": is_edged(theme.win),
            "focus": is_edged(theme.accent),
        }
        return " ".join(name for name, is_seen in signs.items() if is_seen)

    def reads_cell(self, cell):
        """The words that are painted in a cell."""
        return " ".join(self.reads_board(self.board.cell_rect(*cell)))

    def reads_board(self, area=None):
        """The words that are painted on the game's board, or on an area of it."""
        board, rect = self.window.game.board, self.board.cell_rect
        inside = (area or rect(0, 0) | rect(board.height - 1, board.width - 1)).contains
        drawing, paper = QSvgGenerator(), QBuffer()
        drawing.setOutputDevice(paper)
        self.board.render(drawing)
        texts = ElementTree.fromstring(paper.data().data()).iterfind(".//{*}text")
        return [t.text for t in texts if inside(float(t.get("x")), float(t.get("y")))]

    def colour_at(self, cell, x, y):
        """The colour of a point in a cell, which is given as shares of its width and height."""
        picture = self.looks(cell)
        return picture.pixelColor(round(x * picture.width()), round(y * picture.height()))

    def looks(self, cell):
        return self.board.grab(self.board.cell_rect(*cell).toRect()).toImage()

    @property
    def moves(self):
        return list(self.window.game.moves)
