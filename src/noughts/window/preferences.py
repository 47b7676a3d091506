"""What was chosen in the window last time. A damaged file just means the defaults."""

from PySide6.QtCore import QByteArray, QSettings

from noughts.game import HUMAN
from noughts.game.autosave import data_folder
from noughts.players.specs import BUILT_IN, is_person
from noughts.presenter.choices import THINKING_SECONDS
from noughts.rules import Board, Mark, empty_board

DEFAULT_SPECS = {Mark.X: HUMAN, Mark.O: "medium"}


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def remember(**choices: object) -> None:
    """Keep some choices for next time."""
    settings = _settings()
    for key, value in choices.items():
        settings.setValue(key, value)
    settings.sync()


def remember_board(board: Board) -> None:
    """Keep a board's size and variant for next time."""
    remember(width=board.width, height=board.height, k=board.k, variant=board.variant)


def last_spec(mark: Mark) -> str:
    """The player last chosen for a side, unless it was a bot: none is started unasked."""
    spec = str(_settings().value(mark.lower()))
    return spec if spec in BUILT_IN or is_person(spec) else DEFAULT_SPECS[mark]


def last_board() -> Board:
    """An empty board of the size and variant chosen last."""
    try:
        width, height, k = (int(str(_settings().value(key))) for key in ("width", "height", "k"))
        variant = str(_settings().value("variant", Board.variant))
        return empty_board((width, height), k=k, variant=variant)
    except ValueError:
        return Board()


def last_seconds() -> float | None:
    """The thinking time that was chosen, if one was."""
    saved = str(_settings().value("seconds"))
    return next((each for each in THINKING_SECONDS if saved in (f"{each:g}", str(each))), None)


def wants_warnings() -> bool:
    """Whether the coach's warnings were left on."""
    return str(_settings().value("warn")).lower() == "true"


def last_geometry() -> QByteArray:
    """The window's size and place, for `restoreGeometry`."""
    geometry = _settings().value("geometry")
    return geometry if isinstance(geometry, QByteArray) else QByteArray()
