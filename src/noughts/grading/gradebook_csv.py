"""A CSV file in which some cells can be changed while every other byte stays as it was.

The `csv` module cannot do that, as it forgets which cells were quoted and how each line ended.
"""

import codecs
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from noughts.rules import InvalidOptionError

_QUOTED = '"(?:[^"]|"")*+"'


class Cell(NamedTuple):
    """A cell's text, without its quotes and outer spaces, and where it stands in the file."""

    text: str
    start: int
    end: int


class Row(NamedTuple):
    """The cells of one row, and its number as a spreadsheet shows it."""

    number: int
    cells: list[Cell]

    def text(self, column: int) -> str:
        """The text in a column, which is empty if the row is too short."""
        return self.cells[column].text if column < len(self.cells) else ""


class EditableCsv:
    """A CSV file's rows, leaving out the empty ones.

    >>> table = EditableCsv(b'"name";mark\\r\\nx;')
    >>> table.with_cells({table.rows[1].cells[1]: "7,5"})
    b'"name";mark\\r\\nx;7,5'
    """

    def __init__(self, data: bytes) -> None:
        self._encoding = _lossless_encoding(data)
        self._text = data.decode(self._encoding)
        first_separator = re.search("[,;\t]", self._text)
        self.separator = first_separator[0] if first_separator else ","
        self.rows = [row for row in self._read_rows() if any(cell.text for cell in row.cells)]

    def with_cells(self, new_texts: Mapping[Cell, str]) -> bytes:
        """The file with a new text, which has no quotes or line ends, in each of these cells."""
        parts, position = [], 0
        for cell in sorted(new_texts, key=lambda cell: cell.start):
            text = new_texts[cell]
            needs_quotes = self.separator in text or self._text.startswith('"', cell.start)
            parts += [self._text[position : cell.start], f'"{text}"' if needs_quotes else text]
            position = cell.end
        return "".join([*parts, self._text[position:]]).encode(self._encoding)

    def _read_rows(self) -> Iterator[Row]:
        unquoted = f'(?!")[^{self.separator}\r\n]*'
        pattern = re.compile(rf"({_QUOTED}|{unquoted})({self.separator}|\r\n?|\n|\Z)")
        position = 1 if self._text.startswith("\ufeff") else 0  # after a byte-order mark
        row = Row(1, [])
        while position < len(self._text) or row.cells:
            found = pattern.match(self._text, position)
            if not found:
                raise InvalidOptionError(f"Row {row.number} has a quotation mark out of place.")
            text = found[1][1:-1].replace('""', '"') if found[1].startswith('"') else found[1]
            row.cells.append(Cell(text.strip(), *found.span(1)))
            position = found.end()
            if found[2] != self.separator:
                yield row
                row = Row(row.number + 1, [])


def _lossless_encoding(data: bytes) -> str:
    """An encoding in which these bytes can be read, and then written back as they were."""
    utf_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    encoding = utf_16.get(data[:2], "utf-8")
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return "latin-1"  # which has a character for every byte
    return encoding
