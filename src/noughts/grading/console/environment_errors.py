"""Errors that may be this computer's doing, and so are never held against a student."""

import re

from noughts.submissions.languages import LANGUAGES
from noughts.submissions.languages.language import OPENS_A_WINDOW

NEEDS_A_PACKAGE = (
    "It opens a window with a package, such as pygame, that the Python of Noughts does not have. "
    "Install it there, as with `pipx inject noughts pygame`, and try the game with --play."
)
_REASONS = {  # a pattern in the output of a program in any language, and what it means
    r"No module named '(_?tkinter|customtkinter|pygame|PyQt\d|PySide\d|kivy|wx|arcade|pyglet)'": (
        NEEDS_A_PACKAGE
    ),
    r"HeadlessException|TclError|pygame\.error|No display|cannot open display|Qt platform plugin": (
        OPENS_A_WINDOW
    ),
    r"(ModuleNotFound|Import|NoClassDefFound)Error": (
        "It needs a library or a file that this computer does not have. "
        "If the course allows it, install it and grade again."
    ),
    r"Cannot run program|FileNotFound|NoSuchFile|ENOENT|UnsupportedClassVer|Inappropriate ioctl": (
        "It needs a command, a file or a terminal that it did not get here."
    ),
    r"\\ufffd|\ufffd.*error|Non-UTF-8 code|\(unicode error\) 'utf-8'|null bytes|multibyte char": (
        "Its source is not saved as UTF-8."
    ),
    r"MemoryError|[Cc]annot allocate|insufficient memory|No space left|unable to create.* thread": (
        "It ran short of memory or of disk space."
    ),
}


def environment_error(output: str) -> str | None:
    """Why an error in a program's output may not be the student's fault, or None if it is."""
    for language in LANGUAGES:
        if reason := language.explain_crash(output):
            return reason
    return next(
        (reason for pattern, reason in _REASONS.items() if re.search(pattern, output)), None
    )
