"""Putting values into sentences, and making users' text safe to show."""

import re
import reprlib
from collections.abc import Iterable

# The characters that can move the cursor, break a line, reorder the text around them, or fail to
# be encoded. They are listed by code point because `str.isprintable` also rejects joiners, wide
# spaces and every emoji that is newer than this Python.
_UNSAFE = (
    "[\x00-\x1f\x7f-\x9f"  # control characters
    "\u2028\u2029"  # line and paragraph separators
    "\u202a-\u202e\u2066-\u2069"  # direction embeddings, overrides and isolates
    "\ud800-\udfff]"  # lone surrogates
)


def printable(text: object, limit: int = 200) -> str:
    r"""Make a user's text safe to show: one line, no control codes, at most `limit` characters.

    Everything else stays as it was typed, in any script.

    >>> print(printable("\x1b[2Jbot\n"))
    \x1b[2Jbot\n
    """
    safe = str(text)[: limit + 1]
    if not safe.isprintable():
        safe = re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], safe)
    return safe if len(safe) <= limit else safe[: limit - 3] + "..."


def brief(value: object) -> str:
    """A short, safe `repr` of any value."""
    try:
        return printable(reprlib.repr(value), 40)
    except ValueError:  # Python refuses to write out an integer of thousands of digits
        return "a huge number"


def counted(number: int, noun: str) -> str:
    """A number with its noun, which is plural unless the number is 1.

    >>> counted(1, "move"), counted(2000, "game")
    ('1 move', '2,000 games')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items with commas, and with the word `last` before the final one.

    >>> listed("abc", "or")
    'a, b or c'
    """
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def decoded(data: bytes) -> str:
    """A user's bytes as text: UTF-8, or the UTF-16 that Windows programs write."""
    import json

    return data.decode(json.detect_encoding(data), "replace")
