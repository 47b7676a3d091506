"""Reading a command line that the user gave us, without running a shell."""

import os
import shlex


def split_command(text: str, *, windows: bool = os.name == "nt") -> list[str]:
    """Split a command into words, as the system's shell would. An open quote is a `ValueError`."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if windows:  # where a backslash and an apostrophe are just parts of a path
        words.escape = ""
        words.quotes = '"'
    return list(words)
