"""Cutting a diagram's rows into cells. Where that can be done in several ways, each is offered."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from noughts.rules.grid import MIN_SIDE
from noughts.rules.notation import Size

MARKS_AND_SPACES = r"[XOxo0 ]*"  # a row in which the spaces may be the empty cells
_SEPARATED_CELL = r"[WL]\d*|\d+[xo]|-?\d+|[^\s|,;]"  # a report's label, a number or one sign


class Layout(NamedTuple):
    """One way to see a diagram as cells."""

    cells: Sequence[Any]  # rows of cells or one flat list, as `read_rows` takes them
    is_likely: bool = True  # False for one that needs a lopsided frame or an odd indent


def has_separators(row: str) -> bool:
    """Whether spaces, bars, commas or semicolons stand between a row's cells."""
    return bool(re.search(r"[\s|,;]", row.strip(" \t|")))


def cells_in(row: str) -> list[str]:
    """Everything in a row but its separators. Without separators, each character is a cell."""
    return re.findall(_SEPARATED_CELL if has_separators(row) else r"[^\s|]", row)


def are_marks_and_spaces(rows: list[str]) -> bool:
    """Whether the rows have no sign for an empty cell, nor any separator but spaces."""
    return all(re.fullmatch(MARKS_AND_SPACES, row) for row in rows)


def list_literal_cells(text: str) -> list[Any]:
    """The cells of a list as Python, JSON, Java or NumPy prints it; none if it is no list."""
    rows: list[list[Any]] = []
    without_comments = re.sub(r"#.*", "", text)
    for inside in re.findall(r"[\[({]([^\[\](){}]*)[\])}]", without_comments):
        items = inside.split(",") if "," in inside else re.findall(r"'.*?'|\".*?\"|\S+", inside)
        has_trailing_comma = re.search(r",(\s*\n\s*)?$", inside)
        if has_trailing_comma and len(items) > MIN_SIDE:
            items.pop()
        rows.append([_literal_value(item.strip()) for item in items])
    if max(map(len, rows), default=0) < MIN_SIDE:
        return []
    return rows[0] if len(rows) == 1 else rows


def _literal_value(item: str) -> object:
    if item[:1] in ("'", '"'):
        return None if item[1:-1] == "EMPTY" else item[1:-1]
    if re.fullmatch(r"-?\d{1,3}\.?0*", item):
        return int(float(item))
    return None if item in ("None", "null", "EMPTY") else item


def cut_into_cells(rows: list[str], *, has_top_rule: bool = False) -> Iterator[Layout]:
    """Cut each row at a separator, or by what is written in it, or else by position."""
    written = [row for row in rows if row.strip(" ")]
    for separator in "|,;\t":
        table = [row.split(separator) for row in written]
        if _is_table_of_cells(table):
            yield from _without_frame(table, has_top_rule)
            return
    by_character = Layout([list(row) for row in rows])
    if not are_marks_and_spaces(rows):
        cells = [cells_in(row) for row in written]
        yield Layout(cells)
        if len(set(map(len, cells))) > 1:  # perhaps a space is an empty cell after all
            yield by_character
        return
    yield by_character
    if all(re.fullmatch(r" *\S( +)\S(\1\S)+ *", row) for row in rows):  # evenly spaced marks
        yield Layout([row.split() for row in rows])
    if all(len(row) % 2 and not row[1::2].strip() for row in rows):  # a space after each cell
        yield Layout([list(row[::2]) for row in rows])


def _is_table_of_cells(table: list[list[str]]) -> bool:
    """Whether every row was split into enough pieces, none of which holds several cells."""
    if not table or min(map(len, table)) < MIN_SIDE:
        return False
    pieces = [piece.strip(" \t_") for row in table for piece in row]
    return all(len(re.findall(_SEPARATED_CELL, piece)) <= 1 for piece in pieces)


def _without_frame(table: list[list[str]], has_top_rule: bool) -> Iterator[Layout]:
    """Decide whether the blanks outside the first and last bar are cells or only a margin."""
    cells = [[piece.strip(" \t_") for piece in row] for row in table]
    left_is_blank = not any(row[0].strip() for row in table)
    right_is_blank = not any(row[-1].strip() for row in table)
    cell_width = max(1, len(table[0][1]) - 1)
    left_fits_a_cell = any(len(row[0]) >= cell_width for row in table)
    right_fits_a_cell = any(len(row[-1]) >= cell_width for row in table)
    has_empty_sign = any(piece.strip() not in "XOxo0" for row in table for piece in row)
    may_be_framed = left_is_blank and right_is_blank and len(cells[0]) >= MIN_SIDE + 2

    # Each choice says whether to drop the left piece, and whether to drop the right one.
    if has_empty_sign:  # then no blank is a cell
        choices = [(left_is_blank, right_is_blank)]
    elif may_be_framed and (not left_fits_a_cell or (has_top_rule and not right_fits_a_cell)):
        choices = [(True, True)]
    elif left_fits_a_cell and right_fits_a_cell and not has_top_rule:
        choices = [(False, False)]
    else:
        choices = list(product({False, left_is_blank}, {False, right_is_blank}))
    for drops_left, drops_right in choices:
        rows = [row[drops_left : len(row) - drops_right] for row in cells]
        has_no_blanks = all(all(row) for row in rows)
        yield Layout(rows, is_likely=drops_left == drops_right or has_no_blanks)


def with_spaces_restored(lines: list[str], size: Size | None) -> Iterator[Layout]:
    """Layouts for rows whose empty cells are spaces, after an editor trimmed or indented them."""
    width, height = size or (MIN_SIDE, MIN_SIDE)
    indent = len(lines[0]) - len(lines)  # if the board is square
    if len(set(map(len, lines))) > 1 and len(lines) == height:
        yield Layout([list(line.ljust(width)) for line in lines])
        if not any(line[1::2].strip() or len(line) > 2 * width for line in lines):
            yield Layout([list(line[::2].ljust(width)) for line in lines])
    elif indent > 0 and not any(line[:indent].strip() for line in lines):
        rows = [line[indent:] for line in lines]
        yield Layout([list(row) for row in rows], is_likely=all(" " not in row for row in rows))
