"""Errors that may be this computer's doing, and so are never held against a student."""

import re

_REASONS = {  # a pattern in the output of the student's program or compiler, and what it means
    r"HeadlessException|TclError|pygame|No display|cannot open display|package javafx": (
        "It opens a window, and only a console game can be played automatically."
    ),
    r"parentheses in call to 'print'|'raw_input' is not": (
        'It is written for Python 2. Grade it with --run "python2 {}".'
    ),
    r"(ModuleNotFound|Import)Error|package \S+ does not exist|fatal error: .*(such|found)": (
        "It needs a library or a file that this computer does not have."
    ),
    r"Cannot run program|FileNotFound|NoSuchFile|UnsupportedClassVersion|Inappropriate ioctl": (
        "It needs a command, a file or a terminal that it did not get here."
    ),
    r"preview feature|not supported in -source|void main\(\)|SyntaxError: f-string": (
        "It may be written for another compiler, or a newer version of its language."
    ),
    r"\\ufffd|\ufffd.*error|Non-UTF-8 code|\(unicode error\) 'utf-8'|null bytes": (
        "Its source is not saved as UTF-8."
    ),
    r"MemoryError|[Cc]annot allocate|insufficient memory|No space left|unable to create.* thread": (
        "It ran short of memory or of disk space."
    ),
}
# C and C++ compilers differ in what they forgive. Only such errors are wrong for all of them.
_SURE_BUILD_ERROR = r"\.java:\d+: error|error: (expected|missing terminating|'else' without)"


def environment_error(output: str) -> str | None:
    """Why an error in a program's output may not be the student's fault, or None if it is."""
    return next(
        (reason for pattern, reason in _REASONS.items() if re.search(pattern, output)), None
    )


def build_environment_error(output: str) -> str | None:
    """Why a failed build may not be the student's fault, or None if its first error surely is."""
    if reason := environment_error(output):
        return reason
    first_error = next((line for line in output.splitlines() if "error" in line), "")
    if re.search(_SURE_BUILD_ERROR, first_error):
        return None
    return "It does not compile here, but it may with the student's own compiler."
