"""The window's colours, light and dark."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication

from noughts.rules import Mark


@dataclass(frozen=True)
class Theme:
    """Colours by their role. Nothing is shown by colour alone, as not everyone can see it."""

    background: str
    card: str  # cells, buttons and lists
    border: str
    text: str
    muted: str  # less important text
    accent: str
    on_accent: str  # text on any strong colour
    x: str
    o: str
    win: str
    loss: str
    highlight: str  # the cells that the coach speaks of

    def mark_colour(self, mark: Mark) -> QColor:
        """A mark's colour."""
        return QColor(self.x if mark is Mark.X else self.o)

    def style_sheet(self) -> str:
        """How the buttons, lists and labels look."""
        return f"""
            #page, QMenuBar {{ color: {self.text}; background: {self.background}; border: none; }}
            QLabel {{ color: {self.text}; background: transparent; }}
            #draws, #note, #step, #coach {{ color: {self.muted}; }}
            #coach[prominent="true"] {{ color: {self.text}; }}
            #card, #banner {{ border: 2px solid transparent; border-radius: 12px; }}
            #card, #banner[over="true"] {{ background: {self.card}; }}
            #card[active="true"], #banner[over="true"] {{ border-color: {self.accent}; }}
            QPushButton, QComboBox {{
                color: {self.text}; background: {self.card}; outline: none;
                border: 1px solid {self.border}; border-radius: 8px; padding: 7px 11px;
            }}
            #card QComboBox {{ border-color: transparent; padding-left: 6px; }}
            QPushButton:hover, QComboBox:hover, #card QComboBox:hover {{
                border-color: {self.muted};
            }}
            QPushButton:disabled {{ color: {self.muted}; background: transparent; }}
            QPushButton:checked, QPushButton[primary="true"] {{
                color: {self.on_accent}; background: {self.accent}; border-color: {self.accent};
            }}
            QPushButton:focus, QComboBox:focus, #card QComboBox:focus,
            QListWidget:focus {{ border: 1px dashed {self.text}; }}
            #arrow {{ padding: 1px 12px 3px; font-size: 18px; }}
            QProgressBar {{ background: {self.border}; border: none; border-radius: 4px; }}
            QProgressBar::chunk {{ background: {self.win}; border-radius: 4px; }}
            QComboBox {{ combobox-popup: 0; }}
            QComboBox::drop-down {{ border: none; }}
            QAbstractItemView {{
                color: {self.text}; background: {self.card}; outline: none;
                selection-color: {self.text}; selection-background-color: {self.border};
            }}
            QListWidget {{ border: 1px solid transparent; border-radius: 12px; padding: 6px; }}
            #entries, #entries:focus {{ background: transparent; border: none; padding: 0; }}
            QAbstractItemView::item {{ padding: 3px 6px; border-radius: 6px; }}
            QAbstractItemView::item:selected, QMenuBar::item:selected {{
                color: {self.text}; background: {self.border};
            }}
            QScrollBar {{ background: transparent; width: 6px; }}
            QScrollBar::handle {{
                background: {self.border}; border-radius: 3px; min-height: 24px;
            }}
            QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
            QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
        """


LIGHT = Theme(
    background="#eceef3",
    card="#ffffff",
    border="#d5d9e3",
    text="#1f2533",
    muted="#626b7f",
    accent="#4553c9",
    on_accent="#ffffff",
    x="#e0523c",
    o="#0e8aa6",
    win="#1a7f4b",
    loss="#a8327a",
    highlight="#e0a100",
)
DARK = Theme(
    background="#16191f",
    card="#262b35",
    border="#3a4150",
    text="#e9ecf2",
    muted="#98a1b3",
    accent="#97a3ff",
    on_accent="#14172b",
    x="#ff8168",
    o="#4cc9e4",
    win="#5fd697",
    loss="#f08cc8",
    highlight="#f2c744",
)


def system_theme() -> Theme:
    """The dark theme if the system asks for it or has dark windows, and otherwise the light."""
    says_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    looks_dark = QGuiApplication.palette().window().color().lightness() < 128
    return DARK if says_dark or looks_dark else LIGHT


def with_opacity(colour: QColor | str, opacity: float) -> QColor:
    """A colour that lets the background through."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
