"""How people write cells, move strings and sizes."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from numbers import Real

from noughts.rules.errors import InvalidBoardError
from noughts.rules.grid import MAX_SIDE, MIN_SIDE
from noughts.rules.marks import Move
from noughts.text import brief, counted

EXAMPLE = "A position looks like X.O/.X./..."
GOMOKU_SIDE = 15  # for records that give no size
SIGNS = (
    dict.fromkeys("Xx❌✖✕✗✘×❎●⚫", "X")
    | dict.fromkeys("Oo0⭕○◯〇⚪", "O")
    | dict.fromkeys(["", *" .-_+*eE·•⬜□◻▫"], ".")
)
_NOTE = r"[WL]\d*|[=?!]|\d+[xo]"  # what our own reports write in an empty cell
_MOVE = r"(?:\d+\.\s*)?([a-z])(\d\d?)[\s_,;-]*"


def read_rows(rows: Iterable[Iterable[object]]) -> list[str]:
    """Turn rows of cells, or one flat list, into equal strings of `X`, `O` and `.`.

    >>> read_rows([["x", None, ""], "0 -", "___"]), read_rows([1, 0, 0, -1, 0, 0, 0, 0, 0])
    (['X..', 'O..', '...'], ['X..', 'O..', '...'])
    """
    if isinstance(rows, str):
        raise InvalidBoardError("Give a list of rows, or use Board.parse for a position in text.")
    items = _items(rows, "The board", "rows", MAX_SIDE**2)
    if _is_clean(items):  # as we write them ourselves, which is how boards are pickled
        return list(map(str, items))
    if not any(isinstance(x, Iterable) and not (isinstance(x, str) and len(x) < 2) for x in items):
        items = _squared(items)
    table = [
        _items(row, f"Row {number}", "cells", MAX_SIDE)
        for number, row in enumerate(_items(items, "The board", "rows", MAX_SIDE))
    ]
    numbers = _meaning_of_numbers(table)
    result = [
        "".join(_read_cell(cell, number, numbers) for cell in row)
        for number, row in enumerate(table)
    ]
    for number, row in enumerate(result):
        if len(row) != len(result[0]):
            raise InvalidBoardError(
                f"Row {number} has {counted(len(row), 'cell')}, but row 0 has {len(result[0])}."
            )
    if min(len(result), len(result[0])) < MIN_SIDE:
        raise InvalidBoardError(
            f"The position is {len(result[0])}x{len(result)}, "
            f"but a side has from {MIN_SIDE} to {MAX_SIDE} cells."
        )
    return result


def _is_clean(rows: list[object]) -> bool:
    widths = {len(row) if isinstance(row, str) and not row.strip("XO.") else 0 for row in rows}
    return len(widths) == 1 and all(MIN_SIDE <= n <= MAX_SIDE for n in (*widths, len(rows)))


def _items(value: object, what: str, parts: str, most: int) -> list[object]:
    if not isinstance(value, Iterable) or isinstance(value, (Set, Mapping)):
        raise InvalidBoardError(f"{what} must be a list of {parts}, not {brief(value)}.")
    items = list(islice(value, most + 1))
    if len(items) > most:
        raise InvalidBoardError(f"{what} has too many {parts}: the limit is {MAX_SIDE}.")
    return items


def _squared(cells: list[object]) -> list[object]:
    side = math.isqrt(len(cells))
    if side < MIN_SIDE or side * side != len(cells):
        raise InvalidBoardError(
            f"The position has {counted(len(cells), 'cell')} and no / between rows. {EXAMPLE}"
        )
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def _number(cell: object) -> object:
    """A cell as a number if it is one, or is written as one."""
    if isinstance(cell, str):
        return int(cell) if re.fullmatch(r"-?[0-9]{1,3}", cell) else None
    return cell if isinstance(cell, Real) and not isinstance(cell, bool) else None


def _meaning_of_numbers(table: Sequence[Sequence[object]]) -> dict[object, str]:
    """Numbers are either the marks themselves, or each the name of its own empty cell."""
    cells = [cell for row in table for cell in row]
    numbers = {_number(cell) for cell in cells}
    if numbers <= {0, 1, -1} or numbers <= {0, 1, 2}:
        return {0: ".", 1: "X", -1: "O", 2: "O"}
    signs = {
        SIGNS.get(cell) if isinstance(cell, str) else "." for cell in cells if _number(cell) is None
    }
    for rows, first in ((table, 0), (table, 1), (table[::-1], 1)):  # the last is a number pad
        own = {n: _number(cell) for n, cell in enumerate((c for row in rows for c in row), first)}
        named = [n for n, number in own.items() if number == n]
        if named and "." not in signs and all(number in (n, 0, None) for n, number in own.items()):
            if first == 0 and any(number == 0 != n for n, number in own.items()):
                continue  # zeros elsewhere are O's, so this one may well be too
            return dict.fromkeys(named, ".")
    return {} if any(isinstance(cell, str) and cell == "0" for cell in cells) else {0: "."}


def _read_cell(cell: object, row: int, numbers: Mapping[object, str]) -> str:
    if cell is None:
        return "."
    if _number(cell) in numbers:
        return numbers[_number(cell)]
    if isinstance(cell, str) and (cell in SIGNS or re.fullmatch(_NOTE, cell)):
        return SIGNS.get(cell, ".")
    raise InvalidBoardError(f"Row {row} holds {brief(cell)}. A cell is X, O, or . when empty.")


def read_moves(text: str) -> list[Move]:
    """The moves of a move string, or none if this is not one. Rows count from 1 at the top.

    >>> print(*read_moves("h8i9"), *read_moves("B1_A3"), *read_moves("X2O4X6O89"))
    (7, 7) (8, 8) (0, 1) (2, 0)
    """
    text = text.strip("\ufeff \t\r\n").lower()
    if not re.fullmatch(f"(?:{_MOVE})++", text) or re.fullmatch(r"[xo\d\s,]{9,}", text):
        return []
    return [Move(int(row) - 1, ord(col) - ord("a")) for col, row in re.findall(_MOVE, text)]


def move_string(moves: Iterable[Move]) -> str:
    """The inverse of `read_moves`."""
    return "".join(f"{chr(ord('a') + col)}{row + 1}" for row, col in moves)


def parse_size(text: str) -> tuple[int, int]:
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
