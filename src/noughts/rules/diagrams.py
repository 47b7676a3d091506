"""Reading a position from a diagram, however someone has drawn it.

Drop the decoration, find the cells, read each cell. Where a step could go two ways, both are
followed, and each that ends in a rectangle of cells is a *reading*. If there are several, the one
of the stated size wins, or else a square one that takes no special pleading. Anything else is
refused, for a guess could be a silent misread.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import Any

from noughts.rules.errors import InvalidBoardError
from noughts.rules.grid import MAX_SIDE, MIN_SIDE
from noughts.rules.notation import EXAMPLE, SIGNS, read_rows
from noughts.text import brief, listed

MAX_LENGTH = 20_000
Size = tuple[int, int]
Layout = tuple[Sequence[Any], bool]  # cells for `read_rows`, and whether they are a natural guess

_TO_ASCII = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")  # the box-drawing characters
    | dict.fromkeys("─━═—–", "=")
    | dict.fromkeys("│┃║｜", "|")
    | {sign: cell for sign, cell in SIGNS.items() if not sign.isascii()}
    | dict.fromkeys("“”‘’", '"')
    | dict.fromkeys("\xa0\u3000", " ")
    | dict.fromkeys("\ufeff\ufe0f\u200b", "")
)
_RULE = r"(?!.* = )[-=_+|:\s]*[-=_][-=_+|:\s]*"
_SPACED_CELL = r"[WL]\d*|\d+[xo]|-?\d+|[^\s|,;]"
_BARE = r"[XOxo0 ]*"  # a row in which the spaces may be the empty cells


def read_diagram(text: str, size: Size | None = None) -> list[str]:
    r"""A position's rows. `size` only settles a doubt: the caller must check that it fits.

    >>> read_diagram(" X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |")
    ['X.O', '.X.', '...']
    """
    readings: dict[tuple[str, ...], bool] = {}
    errors = []
    for cells, is_natural in _layouts(text, size):
        try:
            rows = tuple(read_rows(cells))
        except InvalidBoardError as error:
            errors.append(error)
        else:
            readings[rows] = is_natural or readings.get(rows, False)
    if not readings:
        raise errors[0]
    sized = [rows for rows in readings if (len(rows[0]), len(rows)) == size] or list(readings)
    square = [rows for rows in sized if readings[rows] and len(rows) == len(rows[0])]
    if len(sized) == 1 or len(square) == 1:
        return list((square or sized)[0])
    choices = listed((f"{'/'.join(rows)} ({len(rows[0])}x{len(rows)})" for rows in sized), "or")
    raise InvalidBoardError(f"That could be {choices}. Paste the one you mean, or give --size.")


def check_text(text: object) -> None:
    """Refuse what is not worth reading."""
    if not isinstance(text, str):
        raise InvalidBoardError(f"A position is text, not {brief(text)}. {EXAMPLE}")
    if len(text) > MAX_LENGTH:
        raise InvalidBoardError(f"The position is too long: a side has at most {MAX_SIDE} cells.")


def _layouts(text: str, size: Size | None) -> Iterator[Layout]:
    if re.fullmatch(r"[XO.]++(/[XO.]++)++|[XO-]++(\r?\n[XO-]++){2,}+[\r\n]*+", text):
        rows = re.findall(r"[XO.-]+", text)  # as we write it ourselves
        if len(set(map(len, rows))) == 1 and size in (None, (len(rows[0]), len(rows))):
            yield rows, True
            return
    text = re.sub(r"\x1b\[[\d;]*m|^```.*\n?", "", text.translate(_TO_ASCII), flags=re.MULTILINE)
    text = re.sub(r":white_\w+_square:", ".", re.sub(r":([xo]):", r"\1", text))  # emoji by name
    if cells := _list_literal(text):
        yield cells, True
        return
    lines = _without_prose(text.strip("'\"`").replace("\\n", "\n").splitlines())
    written = [line for line in lines if line.strip()]
    if len(written) > 1 or (len(lines) >= MIN_SIDE and all(len(line) < 9 for line in written)):
        yield from _drawn([_without_highlights(line.removesuffix("/")) for line in lines], size)
    else:
        yield from _on_one_line("".join(written or lines))


# Dropping the decoration


def _without_prose(lines: list[str]) -> list[str]:
    """The picture among any sentences, if there is just one."""
    runs = [list(run) for is_prose, run in groupby(lines, _is_prose) if not is_prose]
    for least in (MIN_SIDE, 1):
        if pictures := [run for run in runs if sum(bool(x.strip()) for x in run) >= least]:
            return pictures[0] if len(pictures) == 1 else lines
    return lines


def _is_prose(line: str) -> bool:
    words = re.findall(r"[a-z]{2,}", line)
    return "|" not in line and any(len(re.sub("[xoe]", "", word)) > 1 for word in words)


def _without_highlights(line: str) -> str:
    """`[X]` and `*X*` between bars are just X; in `[X][ ][O]` the brackets are the bars."""
    if "|" in line:
        return re.sub(r"\[([XO])\]|\*([XO])\*", r" \1\2 ", line)
    return re.sub(r"\]\s*\[|[\[\]]", "|", line)


def _counts_up(labels: Sequence[str]) -> bool:
    """Whether these are row or column labels: from 0, 1 or a, in either direction."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    runs = [map(str, range(30)), map(str, range(1, 30)), letters, letters.replace("i", "")]
    given = [label.lower() for label in labels]
    return len(given) >= MIN_SIDE and any(
        list(run)[: len(given)] in (given, given[::-1]) for run in runs
    )


def _without_labels(lines: list[str]) -> tuple[list[str], int | None]:
    """The lines with no labels around them, and the width if column labels have told it."""
    width, lines = None, list(lines)
    for end in (0, -1):
        written = [at for at, line in enumerate(lines) if re.search(r"\w", line.replace("_", ""))]
        if written and _counts_up(labels := re.findall(r"[^\W_]+", lines[written[end]])):
            width, lines = len(labels), lines[: written[end]] if end else lines[written[end] + 1 :]
    rows = [at for at, line in enumerate(lines) if line.strip() and not re.fullmatch(_RULE, line)]
    for label in (r"^[\s|]*(\d+|[a-zA-Z])(?:[:.)](?= )|\b)", r"\b(\d+|[a-zA-Z])\s*$"):
        found = {at: each for at in rows if (each := re.search(label, lines[at]))}
        is_labelled = all(at in found or not lines[at].strip(" |") for at in rows)
        if is_labelled and _counts_up([each[1] for each in found.values()]):
            for at, each in found.items():
                before = lines[at][: each.start()] or " " * len(each[0])  # the cells stay aligned
                lines[at] = before + lines[at][each.end() :]
    return lines, width


def _rules_in(lines: list[str]) -> list[bool]:
    """Which lines only part the rows. A line of dashes may also be a row of empty cells."""
    is_lined = [bool(re.fullmatch(_RULE, line)) for line in lines]
    rows = [_cells_in(line) for line, lined in zip(lines, is_lined, strict=True) if not lined]
    signs = {cell for row in rows for cell in row}
    width = max(map(len, rows), default=min(len(_cells_in(line)) for line in lines))
    has_gaps = bool(signs - {*"XOxo"}) or any(len(row) < width for row in rows)

    def is_row(line: str) -> bool:
        cells = _cells_in(line)
        if len(cells) != width or set(cells) not in ({"-"}, {"_"}):
            return False
        alternate = len(lines) > 4 and {line} in ({*lines[0::2]}, {*lines[1::2]})
        return not rows or cells[0] in signs or not (alternate or (has_gaps and "|" in line))

    return [lined and not is_row(line) for line, lined in zip(lines, is_lined, strict=True)]


def _without_rules(lines: list[str], is_rule: list[bool]) -> Iterator[list[str]]:
    runs = groupby(zip(is_rule, lines, strict=True), lambda pair: pair[0])
    bands = [[line for _, line in run] for rule, run in runs if not rule]
    rows = [line for band in bands for line in band]
    filled = [[line for line in band if line.strip(" |")] for band in bands]
    if len(bands) >= MIN_SIDE and all(len(each) <= 1 for each in filled):  # cells may be tall
        rows = [(each or band)[0] for each, band in zip(filled, bands, strict=True)]
    yield rows if len(rows) >= MIN_SIDE else lines
    if len(bands) == 2 and len(bands[0]) == 1 and not filled[0]:  # a Markdown table's empty head
        yield bands[1]


# Finding the cells


def _cells_in(row: str) -> list[str]:
    """Everything in a row but its separators. If nothing is parted, each character is a cell."""
    is_parted = re.search(r"[\s|,;]", row.strip(" \t|"))
    return re.findall(_SPACED_CELL if is_parted else r"[^\s|]", row)


def _list_literal(text: str) -> list[Any]:
    """The cells of a list as Python, JSON, Java or NumPy prints it; none if it is no list."""

    def value(item: str) -> object:
        if item[:1] in ("'", '"'):
            return None if item[1:-1] == "EMPTY" else item[1:-1]
        if re.fullmatch(r"-?\d{1,3}\.?0*", item):
            return int(float(item))
        return None if item in ("None", "null", "EMPTY") else item

    rows: list[list[Any]] = []
    for inside in re.findall(r"[\[({]([^\[\](){}]*)[\])}]", re.sub(r"#.*", "", text)):
        items = inside.split(",") if "," in inside else re.findall(r"'.*?'|\".*?\"|\S+", inside)
        if len(items) > MIN_SIDE and re.search(r",(\s*\n\s*)?$", inside):
            items.pop()
        rows.append([value(item.strip()) for item in items])
    if max(map(len, rows), default=0) < MIN_SIDE:
        return []
    return rows[0] if len(rows) == 1 else rows


def _on_one_line(line: str) -> Iterator[Layout]:
    rows = re.split("/" if 0 < line.count("/") < line.count("|") else "[/|]", line)
    if (len(rows) > 1 and any(len(row.strip()) > 1 for row in rows)) or 1 < len(rows) < 9:
        if not rows[-1] or (len(rows[-1]) < len(rows[0]) and rows[-1].isspace()):
            rows.pop()
        yield from _cut(rows[1:] if not rows[0] and len(rows) > 1 else rows)
    else:
        yield from ((cells[0], is_natural) for cells, is_natural in _cut([line]) if cells)
        yield list(line), True


def _drawn(lines: list[str], size: Size | None) -> Iterator[Layout]:
    if all(re.fullmatch(_BARE, line) for line in lines):
        yield from _trimmed(lines, size)
    has_blank_rows = all(re.fullmatch(f"{_BARE}|-+", line) for line in lines)
    lines = [line for line in lines if line.strip() or (line and has_blank_rows)] or [""]
    bare, width = _without_labels(lines)
    unlabelled = [(bare, width)] if bare and bare != lines else []
    for each, columns in [*unlabelled, (lines, None)]:
        is_rule = _rules_in(each)
        if any(is_rule) and any("|" in line for line in each):  # rules show where trimmed rows end
            each = [line.ljust(max(map(len, each))) for line in each]
        for rows in _without_rules(each, is_rule):
            layouts = list(_cut(rows, is_boxed=is_rule[0]))
            fitting = [(cells, True) for cells, _ in layouts if cells and len(cells[0]) == columns]
            yield from fitting or layouts


def _cut(rows: list[str], *, is_boxed: bool = False) -> Iterator[Layout]:
    """Cut each row at a separator, or by what is written in it, or else by position."""
    written = [row for row in rows if row.strip(" ")]
    for separator in "|,;\t":
        table = [row.split(separator) for row in written]
        pieces = [piece.strip(" \t_") for row in table for piece in row]
        is_parted = written and min(map(len, table)) >= MIN_SIDE
        if is_parted and all(len(_cells_in(f"{piece} .")) <= 2 for piece in pieces):
            yield from _without_frame(table, is_boxed)
            return
    if not all(re.fullmatch(_BARE, row) for row in rows):
        yield (cells := [_cells_in(row) for row in written]), True
        if len(set(map(len, cells))) > 1:  # perhaps a space is an empty cell after all
            yield [list(row) for row in rows], True
        return
    yield [list(row) for row in rows], True
    if all(re.fullmatch(r" *\S( +)\S(\1\S)+ *", row) for row in rows):
        yield [row.split() for row in rows], True
    if all(len(row) % 2 and not row[1::2].strip() for row in rows):
        yield [list(row[::2]) for row in rows], True


def _without_frame(table: list[list[str]], is_boxed: bool) -> Iterator[Layout]:
    """The blank outside the first or last bar may be a cell, or only the edge of the picture."""
    cells = [[piece.strip(" \t_") for piece in row] for row in table]
    room = max(1, len(table[0][1]) - 1)
    is_blank = [not any(row[side].strip() for row in table) for side in (0, -1)]
    has_room = [any(len(row[side]) >= room for row in table) for side in (0, -1)]
    has_signs = any(piece.strip() not in "XOxo0" for row in table for piece in row)
    if has_signs:  # an empty cell has a sign of its own, so no blank is a cell
        choices = [tuple(is_blank)]
    elif (
        all(is_blank)
        and len(cells[0]) >= MIN_SIDE + 2
        and (not has_room[0] or (is_boxed and not has_room[1]))
    ):
        choices = [(True, True)]
    elif all(has_room) and not is_boxed:
        choices = [(False, False)]
    else:
        choices = list(product({False, is_blank[0]}, {False, is_blank[1]}))
    for left, right in choices:
        rows = [row[left : len(row) - right] for row in cells]
        yield rows, left == right or all(map(all, rows))


def _trimmed(lines: list[str], size: Size | None) -> Iterator[Layout]:
    """Rows whose empty cells are spaces, some of which an editor has trimmed or added."""
    width, height = size or (MIN_SIDE, MIN_SIDE)
    indent = len(lines[0]) - len(lines)  # if the board is square
    if len(set(map(len, lines))) > 1 and len(lines) == height:
        yield [list(line.ljust(width)) for line in lines], True
        if not any(line[1::2].strip() or len(line) > 2 * width for line in lines):
            yield [list(line[::2].ljust(width)) for line in lines], True
    elif indent > 0 and not any(line[:indent].strip() for line in lines):
        yield [list(line[indent:]) for line in lines], all(" " not in x[indent:] for x in lines)
