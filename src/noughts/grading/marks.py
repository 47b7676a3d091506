"""The teacher's own marks: each row of a filled-in sheet, checked against the class and rubric."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from noughts.grading.grades import points_text
from noughts.grading.mark_sheet import WINDOWS_ENCODING, MarkSheet, Row, refusal
from noughts.grading.spelling import KnownNames, in_quotes
from noughts.rules import InvalidOptionError
from noughts.text import listed, printable

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)")


class Mark(NamedTuple):
    """What the teacher typed for one item. A comment may come without points."""

    points: float | None
    comment: str
    row: int
    is_for_earlier_work: bool = False


Marks = dict[str, dict[str, Mark]]  # by the student's name, and then by the item's


def marks_in(
    sheet: MarkSheet,
    names: Iterable[str],
    max_points: Mapping[str, float],
    warn: Callable[[str], None] = lambda warning: None,
    *,
    skip_bad_rows: bool = False,
) -> Marks:
    """The marks in a sheet's filled rows. A row that cannot be right is refused, by its number."""
    students, items = KnownNames(names), KnownNames(max_points)
    marks: Marks = {}
    rows_with_old_maximum = []
    for row in sheet.rows:
        if not (row.points or row.comment):
            continue
        try:
            name = students.require(row.name, "student with a submission")
            item = items.require(row.item, "scored check, or by-hand item of a --rubric,")
            mark = Mark(_points(row, max_points[item]), row.comment, row.number)
            first = marks.setdefault(name, {}).setdefault(item, mark)
            if (first.points, first.comment) != (mark.points, mark.comment):
                raise InvalidOptionError(
                    f"Row {first.row} also marks {in_quotes(item)} for {in_quotes(name)}. Keep one."
                )
        except InvalidOptionError as error:
            if skip_bad_rows:
                continue
            raise refusal(sheet.path, f"See row {row.number}. {error}") from None
        if row.points and _number(row.max_points) not in (None, max_points[item]):
            rows_with_old_maximum.append(row.number)
    path = printable(sheet.path)
    if rows_with_old_maximum:
        warn(
            f"In {path}, max_points is not what the item is now worth in row "
            f"{listed(rows_with_old_maximum)}. The points count as they were typed."
        )
    if sheet.encoding == WINDOWS_ENCODING:
        warn(f"{path} was read as Western European text. If letters look wrong, save it as UTF-8.")
    return marks


def _points(row: Row, maximum: float) -> float | None:
    if not row.points:
        return None
    points = _number(row.points)
    if points is None or not 0 <= points <= maximum:
        raise InvalidOptionError(
            f"The points of {in_quotes(row.name)} for {in_quotes(row.item)} must be a number from "
            f"0 to the maximum of {points_text(maximum)}, and not {in_quotes(row.points)}."
        )
    return points


def _number(text: str) -> float | None:
    """The number in a cell, with a decimal point or a decimal comma, or None for anything else."""
    text = text.removeprefix("'")  # a spreadsheet's sign for "keep this as text"
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
