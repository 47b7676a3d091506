"""Starting Qt, or saying what is missing. Left to itself, Qt would abort with a core dump."""

import ctypes
import os
import re
import signal
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from noughts.rules import NoughtsError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

INTERRUPTED = 130

# Debian's and Ubuntu's packages for the libraries that a desktop most often lacks.
_PACKAGES = "libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0"
_NO_DISPLAY = "There is no display to open a window on. Run this on a desktop, or play without gui."


class NoWindowError(NoughtsError):
    """A window cannot be opened on this machine as it is."""


class Application:
    """Qt's event loop, which Ctrl-C ends at any moment.

    A `KeyboardInterrupt` inside Qt's own code can crash it, so from here on none is raised.
    """

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))  # there is nothing to lose
        _start_qt()

    def run(self, window: "QWidget") -> int:
        """Show a window until it closes, and return the exit status."""
        from PySide6.QtCore import QSocketNotifier
        from PySide6.QtWidgets import QApplication

        bell, ringer = socket.socketpair()  # Python writes a byte to it when a signal comes
        with bell, ringer:
            ringer.setblocking(False)
            listener = QSocketNotifier(bell.fileno(), QSocketNotifier.Type.Read)
            listener.activated.connect(lambda: QApplication.exit(INTERRUPTED))
            signal.set_wakeup_fd(ringer.fileno())
            signal.signal(signal.SIGINT, lambda *_: None)
            window.show()
            status = QApplication.exec()
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # let the last save finish
            signal.set_wakeup_fd(-1)
            listener.setEnabled(False)
        window.close()
        return status


def _start_qt() -> None:
    """Make the `QApplication`, or raise `NoWindowError` with a line or two of advice."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    try:
        from PySide6 import QtCore, QtWidgets
    except ModuleNotFoundError:
        raise NoWindowError(
            'The window needs the extra "gui". In a clone, use ./run gui. Otherwise install '
            'again with [gui] after the folder or the wheel, as in pip install ".[gui]".'
        ) from None
    except ImportError as error:
        raise NoWindowError(_missing_library(str(error))) from None
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, screens)):
        raise NoWindowError(_NO_DISPLAY)

    def intercept(kind: QtCore.QtMsgType, context: object, message: str) -> None:
        if kind == QtCore.QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            print(f"Error: {_why_no_platform(Path(plugins))}", file=sys.stderr, flush=True)
            os._exit(2)

    QtCore.qInstallMessageHandler(intercept)
    app = QtWidgets.QApplication(["noughts"])
    QtCore.qInstallMessageHandler(None)
    app.setApplicationName("Noughts")


def _why_no_platform(plugins: Path) -> str:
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
