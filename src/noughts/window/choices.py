"""What was chosen in the window last time. A damaged file just means the defaults."""

from PySide6.QtCore import QByteArray, QSettings

from noughts.game import HUMAN
from noughts.game.autosave import data_folder
from noughts.players.seats import BUILT_IN
from noughts.rules import Board, Mark

DEFAULT_SEATS = {Mark.X: HUMAN, Mark.O: "medium"}


def _file() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def remember(**choices: object) -> None:
    """Keep some choices for next time."""
    settings = _file()
    for key, value in choices.items():
        settings.setValue(key, value)
    settings.sync()


def last_seat(mark: Mark) -> str:
    """Who played this side. A bot is never started unasked."""
    seat = str(_file().value(mark.lower()))
    return seat if seat in BUILT_IN else DEFAULT_SEATS[mark]


def last_board() -> Board:
    """An empty board of the size chosen last."""
    try:
        width, height, k = (int(str(_file().value(key))) for key in ("width", "height", "k"))
        return Board(width, height, k=k)
    except ValueError:
        return Board()


def last_geometry() -> QByteArray:
    """The window's size and place, for `restoreGeometry`."""
    geometry = _file().value("geometry")
    return geometry if isinstance(geometry, QByteArray) else QByteArray()
