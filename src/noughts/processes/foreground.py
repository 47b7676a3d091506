"""Lending our own terminal to a program, and taking it back as it was."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from noughts.processes.errors import ChildError

POLL_SECONDS = 0.2  # between two looks at which processes the program has started
PLAIN_TEXT_AND_CURSOR = "\x1b[0m\x1b[?25h"


def run_in_foreground(command: list[str], folder: Path, env: Mapping[str, str]) -> int:
    """Run a program with our keyboard and screen, and with no limits. Return its exit status.

    Ctrl-C ends it and all that it has started, even if it takes no notice, and is then raised.
    """
    with _terminal_restored():
        try:
            program = subprocess.Popen(command, cwd=folder, env={**os.environ, **env})
        except OSError as error:
            raise ChildError(f"could not be started: {error.strerror}") from None
        started: set[psutil.Process] = set()
        try:
            while True:
                # Noted as we go, since a process cannot be traced once its parent has ended.
                with suppress(psutil.Error):
                    started.update(psutil.Process(program.pid).children(recursive=True))
                with suppress(subprocess.TimeoutExpired):
                    return program.wait(POLL_SECONDS)
        except KeyboardInterrupt:
            program.kill()
            for process in started:
                with suppress(psutil.Error):  # it may have ended already
                    process.kill()
            program.wait()
            raise


@contextmanager
def _terminal_restored() -> Iterator[None]:
    """Undo what a program leaves behind: typing that does not show, a colour, a hidden cursor."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return
    import termios

    settings = termios.tcgetattr(sys.stdin)
    try:
        yield
    finally:
        with suppress(termios.error, OSError):  # the terminal may have been closed
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, settings)
            if sys.stdout.isatty():
                print(PLAIN_TEXT_AND_CURSOR, end="", flush=True)
