"""Where Canvas's export and Moodle's grading worksheet keep the students and their marks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from noughts.grading.gradebook_csv import Cell, EditableCsv, Row
from noughts.grading.spelling import in_quotes
from noughts.rules import InvalidOptionError
from noughts.text import listed, printable

UNKNOWN_FORMAT = (
    "It is neither Canvas's gradebook export, whose first row begins with Student and ID, nor "
    "Moodle's grading worksheet, whose first column has Participant numbers. "
    "Give the CSV file as the platform exports it."
)

_ASSIGNMENT = re.compile(r"(?P<title>.*?) ?\((?P<id>\d+)\)")  # Lab 5 (4711)
_PARTICIPANT = re.compile(r"\D+(?P<id>\d+)")  # Participant 12, in any language


class StudentRow(NamedTuple):
    """One student in the gradebook. `id` is the number that their submission's name has too."""

    id: str
    name: str
    mark: Cell
    is_locked: bool = False


class MarkColumn(NamedTuple):
    """The column to fill in. `maximum` is the text of its full marks, or "" if it has none."""

    title: str
    maximum: str
    students: list[StudentRow]


def find_column(table: EditableCsv, wanted: str | None) -> MarkColumn:
    """The column called `wanted`, or else the only one that can be meant."""
    if len(table.rows) < 2:
        raise InvalidOptionError(f"It has no students. {UNKNOWN_FORMAT}")
    header, *rows = table.rows
    titles = [cell.text for cell in header.cells]
    if titles[:2] == ["Student", "ID"] or titles[:3] == ["LastName", "FirstName", "ID"]:
        return _canvas_column(titles, rows, wanted)
    if "Identifier" in titles or _PARTICIPANT.fullmatch(rows[0].text(0)):
        return _moodle_column(titles, rows, wanted)
    raise InvalidOptionError(UNKNOWN_FORMAT)


def number_in(text: str) -> float | None:
    """The number in a cell, or None. As in Canvas, its last comma or point is the decimal one.

    >>> number_in("7,5"), number_in("1,000.00"), number_in("EX")
    (7.5, 1000.0, None)
    """
    if not re.fullmatch(r"-?\d+([.,\s]\d{3})*([.,]\d+)?", text):
        return None
    return float(re.sub(r"[.,](?=.*[.,])|\s", "", text).replace(",", "."))


def _canvas_column(titles: list[str], rows: list[Row], wanted: str | None) -> MarkColumn:
    if "Section" not in titles:
        raise InvalidOptionError("It has no Section column, without which Canvas refuses it.")
    maximums = next((row for row in rows if row.text(0) == "Points Possible"), None)
    if not maximums:
        raise InvalidOptionError("It has no Points Possible row. Export it from Canvas again.")
    # A total says "(read only)" in that row. A column of notes has nothing there, and no id.
    assignments = [
        column
        for column, title in enumerate(titles)
        if number_in(maximums.text(column)) is not None
        or (_ASSIGNMENT.fullmatch(title) and not maximums.text(column))
    ]
    if not assignments:
        raise InvalidOptionError("It has no assignment. Publish it in Canvas, and export again.")
    column = _chosen_column(titles, assignments, wanted)
    id_column = titles.index("ID")
    students = [
        StudentRow(
            row.text(id_column).removesuffix(".0"),  # as a spreadsheet may write it
            ", ".join(map(row.text, range(id_column))),
            _mark_cell(row, column, titles),
        )
        for row in rows
        if row is not maximums and any(map(row.text, range(id_column + 1)))
    ]
    return MarkColumn(titles[column], maximums.text(column), students)


def _moodle_column(titles: list[str], rows: list[Row], wanted: str | None) -> MarkColumn:
    """In every language, the identifier is first and the maximum comes just after the grade."""
    if "Scale" in titles:
        raise InvalidOptionError("Its assignment is graded on a scale. Set it to points in Moodle.")
    if wanted is None and "Grade" not in titles:
        raise InvalidOptionError(
            "If it is Moodle's grading worksheet, give its word for Grade with --column. "
            f"Its columns are {_quoted_list(titles)}."
        )
    column = _chosen_column(titles, range(len(titles)), wanted or "Grade")
    students = [_moodle_student(row, column, titles) for row in rows]
    maximum_column = titles.index("Maximum Grade") if "Maximum Grade" in titles else column + 1
    maximums = {number_in(row.text(maximum_column)) for row in rows}
    if "Grade" in titles and titles[column] != "Grade":
        raise InvalidOptionError('Moodle reads marks only from "Grade", so leave out --column.')
    if len(maximums) > 1 or None in maximums:
        raise InvalidOptionError(
            f"The column after {in_quotes(titles[column])} must hold the maximum grade, "
            "as one number for everyone. Check --column, and that Moodle grades this in points."
        )
    return MarkColumn(titles[column], rows[0].text(maximum_column), students)


def _moodle_student(row: Row, column: int, titles: list[str]) -> StudentRow:
    mark = _mark_cell(row, column, titles)
    by_title = {title: row.text(index) for index, title in enumerate(titles)}
    identifier = by_title.get("Identifier", row.text(0))
    participant = _PARTICIPANT.fullmatch(identifier)
    if not participant:
        raise InvalidOptionError(
            f'Row {row.number} has "{printable(identifier)}" where Moodle puts "Participant 12".'
        )
    name = by_title.get("Full name") or identifier
    return StudentRow(participant["id"], name, mark, by_title.get("Grade can be changed") == "No")


def _mark_cell(row: Row, column: int, titles: list[str]) -> Cell:
    """A row's cell in that column, unless its cells may have slipped out of their columns."""
    if not column < len(row.cells) <= len(titles):
        raise InvalidOptionError(
            f"The first row has {len(titles)} cells, but row {row.number} has {len(row.cells)}."
        )
    return row.cells[column]


def _chosen_column(titles: list[str], columns: Sequence[int], wanted: str | None) -> int:
    """The one of `columns` that is called `wanted`. With None, there must be only one."""
    matches = [each for each in columns if wanted is None or _is_called(titles[each], wanted)]
    if len(matches) == 1:
        return matches[0]
    choices = _quoted_list([titles[each] for each in matches or columns], "or")
    problem = "Several columns could be meant"
    if not matches:
        problem = f"No column for marks is called {in_quotes(wanted)}"
    raise InvalidOptionError(f"{problem}. Choose with --column: {choices}.")


def _is_called(title: str, wanted: str) -> bool:
    """Whether `wanted` is a column's title, or else its assignment's name or id alone."""
    assignment = _ASSIGNMENT.fullmatch(title)
    names = [title, *(assignment.groups() if assignment else ())]
    return wanted.strip().casefold() in map(str.casefold, names)


def _quoted_list(titles: list[str], last: str = "and") -> str:
    return listed(map(in_quotes, titles), last)
