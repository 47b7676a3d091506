"""Keeping a long command's results when its terminal is closed."""

import os
import signal
import sys


def treat_hangup_as_ctrl_c() -> None:
    """From now on, closing the terminal interrupts us, so that the results are still written.

    Under `nohup` nothing changes. Windows has no such signal.
    """
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return
    on_terminal = [each.fileno() for each in (sys.stdout, sys.stderr) if each.isatty()]

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the system and the shell may each send it
        for descriptor in on_terminal:  # writing to a closed terminal would be an error
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGHUP, interrupt)
