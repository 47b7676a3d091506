"""The file `to-mark.csv`, as Noughts writes it and as any spreadsheet saves it again."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from noughts.arena.csv_tables import csv_bytes
from noughts.rules import InvalidOptionError
from noughts.text import printable

SHEET_FILE = "to-mark.csv"
COLUMNS = "name", "item", "max_points", "points", "comment"
NEEDED_COLUMNS = {"name", "item", "points"}
WINDOWS_ENCODING = "cp1252"  # of Excel's plain "CSV" in the Americas and western Europe
SPREADSHEET_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx, .ods, .numbers and .xls begin


class Row(NamedTuple):
    """One row's cells, as text, and its number as a spreadsheet shows it."""

    name: str
    item: str
    max_points: str
    points: str = ""
    comment: str = ""
    number: int = 0


@dataclass(frozen=True)
class MarkSheet:
    """A file of marks: its rows, and the form in which it was saved."""

    path: Path
    rows: Sequence[Row]
    text: str  # all of it, with any byte-order mark
    encoding: str
    delimiter: str
    header: Sequence[str]

    def ending_with(self, rows: Iterable[Row]) -> bytes:
        """What to append to the file for it to gain these rows, or `UnicodeEncodeError`."""
        line_end = found[0] if (found := re.search(r"\r\n?|\n", self.text)) else "\r\n"
        added = io.StringIO()
        if not self.text.endswith(("\r", "\n")):
            added.write(line_end)
        writer = csv.writer(added, delimiter=self.delimiter, lineterminator=line_end)
        for cells in csv.DictReader(io.StringIO(new_sheet(rows).decode("utf-8-sig"))):
            if self.delimiter == ";":
                cells["max_points"] = cells["max_points"].replace(".", ",")
            writer.writerow(cells.get(column, "") for column in self.header)
        return added.getvalue().encode(self.encoding)


def new_sheet(rows: Iterable[Row]) -> bytes:
    """A file of these rows, with the points and the comments still to be filled in."""
    return csv_bytes([COLUMNS, *((row.name, row.item, row.max_points, "", "") for row in rows)])


def read_sheet(path: Path) -> MarkSheet:
    """The rows of a file of marks, or `InvalidOptionError` if it is no such file."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise refusal(path, f"{error.strerror}.") from None
    if data.startswith(SPREADSHEET_STARTS):
        raise refusal(path, "It is a spreadsheet's own file. Save it as CSV UTF-8.")
    encoding = _encoding_of(data)
    text = data.decode(encoding, "replace")
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="").readlines()
    for at, line in enumerate(lines):  # Numbers may put the table's title above the header
        for delimiter in ",;\t":
            header = _headings(line, delimiter)
            if NEEDED_COLUMNS.issubset(header):
                rows = _rows(path, lines, at + 1, delimiter, header)
                return MarkSheet(path, rows, text, encoding, delimiter, header)
    raise refusal(path, f"It needs a row of headings: {', '.join(COLUMNS)}.")


def refusal(path: Path, reason: str) -> InvalidOptionError:
    """The error for a file of marks that cannot be used."""
    return InvalidOptionError(f"Cannot use the marks in {printable(path)}. {reason}")


def _encoding_of(data: bytes) -> str:
    """An encoding that adds no byte-order mark of its own, so that rows can be appended in it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16-le" if data.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return WINDOWS_ENCODING
    return "utf-8"


def _headings(line: str, delimiter: str) -> list[str]:
    """A line's cells as the names of columns, so that `Max points` is `max_points`."""
    try:
        [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        return []
    return ["_".join(cell.replace("-", " ").casefold().split()) for cell in cells]


def _rows(path: Path, lines: list[str], start: int, delimiter: str, header: list[str]) -> list[Row]:
    """The rows under the header, which is row number `start`, less the empty ones."""
    for column in COLUMNS:
        if header.count(column) > 1:
            raise refusal(path, f'It has two columns called "{column}".')
    rows = []
    number = start
    records = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(records, start + 1):
            by_column = dict(zip(header, map(str.strip, cells), strict=False))
            name, item, max_points, points, comment = (by_column.get(each, "") for each in COLUMNS)
            extra = cells[len(header) :]
            if "".join(extra).strip() or (extra and comment.isdigit()):  # as from a bare 1,5
                raise refusal(
                    path,
                    f"Row {number} has more cells than there are headings. "
                    f"Put quotes around a number or a comment that has {delimiter!r} in it.",
                )
            if name or item or points or comment:
                rows.append(Row(name, item, max_points, points, comment, number))
    except csv.Error as error:
        raise refusal(path, f"Look at the quotes in row {number + 1}: {error}.") from None
    return rows
