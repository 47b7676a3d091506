"""Text for the terminal: coloured where that is allowed, and wrapped to its width."""

import re
import shutil
import textwrap

import click

from noughts.terminal.console import can_colour


def paint(text: str, colour: str | None = None, *, dim: bool = False, reverse: bool = False) -> str:
    """Text in bold colour, or dimmed, where the terminal allows."""
    if not can_colour():
        return text
    return click.style(
        text, fg=colour, bold=not dim or None, dim=dim or None, reverse=reverse or None
    )


def wrap(text: str, lead: str = "") -> str:
    """Fill the terminal's width after `lead`, and never break a line inside a cell's name."""
    width = min(max(shutil.get_terminal_size().columns, 40), 100) - 1
    glued = re.sub(r"(?<=\d,) (?=\d)", "\0", text)
    filled = textwrap.fill(glued, width, initial_indent=lead, subsequent_indent=" " * len(lead))
    return filled.replace("\0", " ")
