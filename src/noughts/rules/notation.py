"""The short forms that Noughts itself writes: a position's rows, move strings and sizes."""

import re
from collections.abc import Iterable, Sequence

from noughts.rules.errors import InvalidBoardError
from noughts.rules.grid import MAX_SIDE, MIN_SIDE
from noughts.rules.marks import Move
from noughts.text import brief

Size = tuple[int, int]  # (width, height)

EXAMPLE = "A position looks like X.O/.X./..."
GOMOKU_SIZE = (15, 15)  # for move strings and records that give no size
MAX_CHARACTERS = 20_000  # in a position or a list of moves
_LETTER_MOVE = r"(?:\d+(?:\.+|\))\s*)?([a-z])(\d\d?)[\s_,;-]*"  # such as "h8" or "1. h8, "


def check_text(text: object) -> None:
    """Raise `InvalidBoardError` unless this is text, and short enough to be a position."""
    if not isinstance(text, str):
        raise InvalidBoardError(f"A position is text, not {brief(text)}. {EXAMPLE}")
    if len(text) > MAX_CHARACTERS:
        raise InvalidBoardError(f"The position is too long: a side has at most {MAX_SIDE} cells.")


def are_plain_rows(rows: Sequence[object]) -> bool:
    """Whether these are strings of `X`, `O` and `.` that make a board of an allowed size."""
    widths = set()
    for row in rows:
        if not isinstance(row, str) or row.strip("XO."):
            return False
        widths.add(len(row))
    return len(widths) == 1 and all(MIN_SIDE <= side <= MAX_SIDE for side in (*widths, len(rows)))


def plain_rows(text: str, size: Size | None) -> list[str]:
    r"""The rows of a position as `str(board)` or `compact(board)` writes it, or else no rows.

    Boards travel between processes in this form, so it is tried before any slower reader.

    >>> plain_rows("X--\n---\n--O", None), plain_rows("X . . / . . . / . . O", None)
    (['X..', '...', '..O'], [])
    """
    if "/" in text or "." in text:
        rows = text.split("/")
    else:
        rows = text.rstrip("\r\n").replace("-", ".").splitlines()
    if are_plain_rows(rows) and size in (None, (len(rows[0]), len(rows))):
        return rows
    return []


def read_moves(text: str) -> list[Move]:
    """The moves of a move string, or none if this is not one. Rows count from 1 at the top.

    >>> print(*read_moves("h8i9"), *read_moves("B1_A3"), *read_moves("X2O4X6O89"))
    (7, 7) (8, 8) (0, 1) (2, 0)
    """
    text = text.strip("\ufeff \t\r\n").lower()
    if not re.fullmatch(f"(?:{_LETTER_MOVE})++", text):
        return []
    if re.fullmatch(r"[xo\d\s,]{9,}", text):  # a board whose empty cells are numbered
        return []
    return [Move(int(row) - 1, ord(col) - ord("a")) for col, row in re.findall(_LETTER_MOVE, text)]


def move_string(moves: Iterable[Move]) -> str:
    """Write each move as its column's letter and its row's number, counted from 1 at the top.

    >>> move_string([Move(7, 7), Move(0, 1)])
    'h8b1'
    """
    return "".join(f"{chr(ord('a') + col)}{row + 1}" for row, col in moves)


def parse_size(text: str) -> Size:
    """Read a size as (width, height).

    >>> parse_size("15"), parse_size("7×6")
    ((15, 15), (7, 6))
    """
    found = re.fullmatch(r"\s*(-?\d{1,9})\s*(?:[xX×]\s*(-?\d{1,9})\s*)?", text)
    if not found:
        raise InvalidBoardError(
            f"A size looks like 15 or 7x6, with sides from {MIN_SIDE} to {MAX_SIDE}, "
            f"not {brief(text)}."
        )
    return int(found[1]), int(found[2] or found[1])
