"""Running a window until it is closed or Ctrl-C is pressed."""

import os
import signal
import socket
from typing import TYPE_CHECKING

from noughts.window.startup import start_qt

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

EXIT_INTERRUPTED = 130


class Application:
    """Qt's event loop, which Ctrl-C ends at any moment.

    A `KeyboardInterrupt` inside Qt's own code can crash it, so from here on none is raised.
    """

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, lambda *_: os._exit(EXIT_INTERRUPTED))  # no game has begun
        start_qt()

    def run(self, window: "QWidget") -> int:
        """Show a window until it closes, and return the exit status."""
        from PySide6.QtCore import QSocketNotifier
        from PySide6.QtWidgets import QApplication

        # Python's signal handlers cannot run while Qt waits. So Python is told to write a byte to
        # a socket when a signal comes, and Qt to watch the other end.
        receiver, sender = socket.socketpair()
        with receiver, sender:
            sender.setblocking(False)
            notifier = QSocketNotifier(receiver.fileno(), QSocketNotifier.Type.Read)
            notifier.activated.connect(lambda: QApplication.exit(EXIT_INTERRUPTED))
            signal.set_wakeup_fd(sender.fileno())
            signal.signal(signal.SIGINT, lambda *_: None)
            window.show()
            status = QApplication.exec()
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # let the last save finish
            signal.set_wakeup_fd(-1)
            notifier.setEnabled(False)
        window.close()
        return status
