"""Standard input and output, what they are capable of, and text that suits them."""

import contextlib
import errno
import io
import locale
import os
import re
import sys
from functools import cache

import click

from noughts.players.human import strip_answer
from noughts.text import printable

MAX_LINE_LENGTH = 4096
INPUT_ENDED, BAD_INPUT, INTERRUPTED = 1, 2, 130  # exit statuses
QUIT_WORDS = ("quit", "q", "exit")


class Quit(Exception):  # noqa: N818  (a request, not an error)
    """The person wants to stop."""


def command_name() -> str:
    """How the user started us, for advice that they can paste. ./run sets this to itself."""
    return os.environ.get("NOUGHTS_COMMAND") or "noughts"


def warn(message: str) -> None:
    """Write a line to standard error."""
    click.echo(message, err=True)


def echo_bot(output: bytes) -> None:
    """Pass on what a bot prints, with its control codes made harmless."""
    lines = output.decode(errors="replace").expandtabs().replace("\r\n", "\n").split("\n")
    click.echo("\n".join(printable(line, 1000) for line in lines), err=True, nl=False)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has gone. Windows calls that an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")


def can_draw() -> bool:
    """Whether standard output is a terminal that shows more than ASCII."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    # Python writes UTF-8 even in the C locale, so ask the locale as well as the stream.
    encodings = [sys.stdout.encoding, *([locale.getencoding()] if os.name == "posix" else [])]
    return all(encoding.lower().replace("-", "") == "utf8" for encoding in encodings)


def can_colour() -> bool:
    """Whether colour is both possible and wanted."""
    return can_draw() and not os.environ.get("NO_COLOR") and _turn_on_escape_codes()


@cache
def _turn_on_escape_codes() -> bool:
    """A Windows console prints them as text until it is asked to obey them. Old ones refuse."""
    if sys.platform == "win32":
        import ctypes

        standard_output, virtual_terminal_processing = -11, 0x4
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(kernel.GetStdHandle(standard_output))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.pointer(mode))
            and kernel.SetConsoleMode(handle, mode.value | virtual_terminal_processing)
        )
    return True


class Console:
    """The two ends of a dialogue. It reads the same at a terminal and in a pipe."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding=None if self.is_terminal else "utf-8", errors="replace")
        if isinstance(sys.stdout, io.TextIOWrapper) and not can_draw():
            sys.stdout.reconfigure(encoding="ascii", errors="backslashreplace")
        if self.is_terminal:
            with contextlib.suppress(ImportError):  # Windows has line editing without it
                import readline  # noqa: F401  (importing it gives `input` editing and history)

    def say(self, text: str = "") -> None:
        """Write a line."""
        click.echo(text, file=sys.stdout)

    def ask(self, prompt: str) -> str:
        """Write a prompt and read a line. Raises `EOFError` when the input has ended."""
        if self.is_terminal:
            try:
                return strip_answer(input(prompt))
            except EOFError:
                self.say()
                raise
        print(prompt, end="", flush=True)
        line = rest = sys.stdin.readline(MAX_LINE_LENGTH)
        while len(rest) == MAX_LINE_LENGTH and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE_LENGTH)  # skip what is left of a huge line
            line = "(too long)"
        self.say()  # no terminal has echoed the Enter key
        if not line:
            raise EOFError
        return strip_answer(line)


def paint(text: str, colour: str | None = None, *, dim: bool = False, reverse: bool = False) -> str:
    """Text in bold colour, or dimmed, where the terminal allows."""
    if not can_colour():
        return text
    return click.style(
        text, fg=colour, bold=not dim or None, dim=dim or None, reverse=reverse or None
    )


def wrap(text: str, lead: str = "") -> str:
    """Fill the terminal's width after `lead`, and never break a line inside a cell's name."""
    import shutil
    import textwrap

    width = min(max(shutil.get_terminal_size().columns, 40), 100) - 1
    glued = re.sub(r"(?<=\d,) (?=\d)", "\0", text)
    filled = textwrap.fill(glued, width, initial_indent=lead, subsequent_indent=" " * len(lead))
    return filled.replace("\0", " ")
