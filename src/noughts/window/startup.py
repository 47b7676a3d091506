"""Starting Qt, or saying what is missing. Left to itself, Qt would abort with a core dump."""

import ctypes
import os
import re
import sys
from pathlib import Path

from noughts.rules import NoughtsError

# Debian's and Ubuntu's packages for the libraries that a desktop most often lacks.
_PACKAGES = "libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0"
_NO_DISPLAY = "There is no display to open a window on. Run this on a desktop, or play without gui."


class NoWindowError(NoughtsError):
    """A window cannot be opened on this machine as it is."""


def start_qt() -> None:
    """Make the `QApplication`, or raise `NoWindowError` with a line or two of advice."""
    display_variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    try:
        from PySide6 import QtCore, QtWidgets
    except ModuleNotFoundError:
        raise NoWindowError(
            'The window needs the extra "gui". In a clone, use ./run gui. Otherwise install '
            'again with [gui] after the folder or the wheel, as in pip install ".[gui]".'
        ) from None
    except ImportError as error:
        raise NoWindowError(_missing_library(str(error))) from None
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, display_variables)):
        raise NoWindowError(_NO_DISPLAY)

    def explain_fatal_error(kind: QtCore.QtMsgType, context: object, message: str) -> None:
        if kind == QtCore.QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            print(f"Error: {_why_no_platform(Path(plugins))}", file=sys.stderr, flush=True)
            os._exit(2)

    QtCore.qInstallMessageHandler(explain_fatal_error)
    app = QtWidgets.QApplication(["noughts"])
    QtCore.qInstallMessageHandler(None)
    app.setApplicationName("Noughts")


def _why_no_platform(plugins: Path) -> str:
    """Why Qt could not start the plug-in that talks to the display, and what to do."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform == "linux" and chosen in ("", "xcb"):
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return _missing_library(str(error))
    elif chosen:
        return f"Qt cannot open a window with QT_QPA_PLATFORM={chosen}. Try without it."
    return (
        "The display cannot be reached. Check DISPLAY, run this on a desktop, or play without gui."
    )


def _missing_library(message: str) -> str:
    """What to install, given the error message from loading a shared library."""
    found = re.search(r"(lib[\w.+-]+?)\.so\.(\d+): cannot open", message)
    if not found:
        return f"Qt could not be loaded: {message.splitlines()[0]}. Try installing it again."
    name, version = found.groups()
    package = f"{name.lower()}{'-' if name[-1].isdigit() else ''}{version}"
    wanted = dict.fromkeys([*_PACKAGES.split(), *([package] if "xcb" in name else [])])
    return (
        f"Qt needs the system library {name}.so.{version}. On Debian or Ubuntu:\n"
        f"  sudo apt install {' '.join(wanted)}"
    )
