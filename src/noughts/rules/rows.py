"""Reading a position from lists of cells, whichever signs or numbers stand for the marks."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from numbers import Real

from noughts.rules.errors import InvalidBoardError
from noughts.rules.grid import MAX_SIDE, MIN_SIDE
from noughts.rules.notation import EXAMPLE, are_plain_rows
from noughts.text import brief, counted

SIGNS = (
    dict.fromkeys("Xx❌✖✕✗✘×❎●⚫", "X")
    | dict.fromkeys("Oo0⭕○◯〇⚪", "O")
    | dict.fromkeys(["", *" .-_+*eE·•⬜□◻▫"], ".")
)
_REPORT_LABEL = r"[WL]\d*|[=?!]|\d+[xo]"  # what our own reports write in an empty cell

Table = Sequence[Sequence[object]]


def read_rows(rows: Iterable[Iterable[object]]) -> list[str]:
    """Turn rows of cells, or one flat list, into equal strings of `X`, `O` and `.`.

    >>> read_rows([["x", None, ""], "0 -", "___"]), read_rows([1, 0, 0, -1, 0, 0, 0, 0, 0])
    (['X..', 'O..', '...'], ['X..', 'O..', '...'])
    """
    if isinstance(rows, str):
        raise InvalidBoardError("Give a list of rows, or use Board.parse for a position in text.")
    items = _as_list(rows, "The board", "rows", MAX_SIDE**2)
    if are_plain_rows(items):
        return list(map(str, items))
    if all(_is_one_cell(item) for item in items):
        items = _split_into_square(items)
    table = [
        _as_list(row, f"Row {number}", "cells", MAX_SIDE)
        for number, row in enumerate(_as_list(items, "The board", "rows", MAX_SIDE))
    ]
    numbers = _meaning_of_numbers(table)
    texts = [
        "".join(_read_cell(cell, row_number, numbers) for cell in row)
        for row_number, row in enumerate(table)
    ]
    _check_rectangle(texts)
    return texts


def _as_list(value: object, what: str, parts: str, limit: int) -> list[object]:
    """The items of an ordered collection. `what` and `parts` name it and them in an error."""
    if not isinstance(value, Iterable) or isinstance(value, (Set, Mapping)):
        raise InvalidBoardError(f"{what} must be a list of {parts}, not {brief(value)}.")
    items = list(islice(value, limit + 1))
    if len(items) > limit:
        raise InvalidBoardError(f"{what} has too many {parts}: the limit is {MAX_SIDE}.")
    return items


def _is_one_cell(item: object) -> bool:
    return len(item) < 2 if isinstance(item, str) else not isinstance(item, Iterable)


def _split_into_square(cells: list[object]) -> list[object]:
    side = math.isqrt(len(cells))
    if side < MIN_SIDE or side * side != len(cells):
        raise InvalidBoardError(
            f"The position has {counted(len(cells), 'cell')} and no / between rows. {EXAMPLE}"
        )
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def _check_rectangle(rows: list[str]) -> None:
    width, height = len(rows[0]), len(rows)
    for number, row in enumerate(rows):
        if len(row) != width:
            raise InvalidBoardError(
                f"Row {number} has {counted(len(row), 'cell')}, but row 0 has {width}."
            )
    if min(width, height) < MIN_SIDE:
        raise InvalidBoardError(
            f"The position is {width}x{height}, but a side has from {MIN_SIDE} to {MAX_SIDE} cells."
        )


def _as_number(cell: object) -> object:
    """The number that a cell is, or is written as; otherwise None."""
    if isinstance(cell, str):
        return int(cell) if re.fullmatch(r"-?[0-9]{1,3}", cell) else None
    return cell if isinstance(cell, Real) and not isinstance(cell, bool) else None


def _meaning_of_numbers(table: Table) -> dict[object, str]:
    """What each number stands for: numbers are either the marks, or the labels of empty cells."""
    cells = [cell for row in table for cell in row]
    numbers = {_as_number(cell) for cell in cells}
    if numbers <= {0, 1, -1} or numbers <= {0, 1, 2}:
        return {0: ".", 1: "X", -1: "O", 2: "O"}
    others = [cell for cell in cells if _as_number(cell) is None]
    has_empty_sign = any(not isinstance(cell, str) or SIGNS.get(cell) == "." for cell in others)
    if not has_empty_sign:
        number_pad = table[::-1]
        labels = _cell_labels(table, 0) or _cell_labels(table, 1) or _cell_labels(number_pad, 1)
        if labels:
            return dict.fromkeys(labels, ".")
    has_zero_for_o = any(isinstance(cell, str) and cell == "0" for cell in cells)
    return {} if has_zero_for_o else {0: "."}


def _cell_labels(table: Table, first: int) -> list[int]:
    """The table's numbers, if each is its own cell's place when counting from `first`."""
    labels = []
    for place, cell in enumerate((cell for row in table for cell in row), first):
        number = _as_number(cell)
        is_an_o = number == 0 and first != 0  # where no cell is numbered 0, a zero is a mark
        if number == place:
            labels.append(place)
        elif number is not None and not is_an_o:
            return []
    return labels


def _read_cell(cell: object, row_number: int, numbers: Mapping[object, str]) -> str:
    if cell is None:
        return "."
    if _as_number(cell) in numbers:
        return numbers[_as_number(cell)]
    if isinstance(cell, str) and (cell in SIGNS or re.fullmatch(_REPORT_LABEL, cell)):
        return SIGNS.get(cell, ".")
    raise InvalidBoardError(
        f"Row {row_number} holds {brief(cell)}. A cell is X, O, or . when empty."
    )
