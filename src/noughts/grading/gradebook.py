"""Filling in the marks in a teacher's own gradebook, and saying what was not filled in."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from noughts.grading.gradebook_csv import Cell, EditableCsv
from noughts.grading.gradebook_platforms import MarkColumn, StudentRow, find_column, number_in
from noughts.grading.grades import Grade
from noughts.grading.mark_sheet import SPREADSHEET_STARTS
from noughts.rules import InvalidOptionError
from noughts.submissions.limits import MB
from noughts.text import counted, listed, printable

MAX_GRADEBOOK_BYTES = 20 * MB
NO_MARK = ("", "-")

# What can be said of a student, in the order in which it is said.
REPLACED = "A different mark was replaced"
UNFINISHED = "Left alone, as the marking is not finished"
NOT_A_NUMBER = "Left alone, as the cell holds something other than points"
LOCKED = "Left alone, as the grade is locked"
SEVERAL = "Left alone, as several submissions have their number"
NO_SUBMISSION = "In the gradebook, but with no submission"
NO_ROW = "Graded, but not in the gradebook"
NO_NUMBER = "Graded, but with no number from the platform in the submission's name"
REMARKS = (REPLACED, UNFINISHED, NOT_A_NUMBER, LOCKED, SEVERAL, NO_SUBMISSION, NO_ROW, NO_NUMBER)


class Filled(NamedTuple):
    """The file to upload, and what the teacher should know first, in sentences safe to print."""

    data: bytes
    notes: list[str]


@dataclass(frozen=True)
class Gradebook:
    """Canvas's gradebook export or Moodle's grading worksheet, and the column that gets marks."""

    table: EditableCsv
    column: MarkColumn

    def filled(self, grades: Sequence[Grade]) -> Filled:
        """The file with each finished mark in the row that has that student's number."""
        by_id = defaultdict(list)
        for grade in grades:
            by_id[_platform_number(grade)].append(grade)
        names: dict[str, list[str]] = {remark: [] for remark in REMARKS}
        names[NO_NUMBER] = [grade.name for grade in by_id.pop("", [])]
        known_ids = {student.id for student in self.column.students}
        for unknown in (number for number in by_id if number not in known_ids):
            names[NO_ROW] += [f"{grade.name} ({unknown})" for grade in by_id[unknown]]

        decimal_mark = self._decimal_mark()
        new_texts: dict[Cell, str] = {}
        marked: list[Grade] = []
        for student in self.column.students:
            old_text, theirs = student.mark.text, by_id.get(student.id, [])
            if reason := _reason_to_leave(student, theirs):
                holds = f", now {old_text}" if old_text not in NO_MARK else ""
                names[reason].append(f"{student.name} ({student.id}{holds})")
                continue
            marked += theirs
            text = f"{self._mark(theirs[0]):.2f}".replace(".", decimal_mark)
            if number_in(text) != number_in(old_text):
                new_texts[student.mark] = text
                if old_text not in NO_MARK:
                    names[REPLACED].append(f"{student.name} ({old_text} becomes {text})")

        notes = [
            f'Filled in {counted(len(marked), "mark")} under "{printable(self.column.title)}".'
        ]
        notes += self._notes_on_maximum(marked)
        notes += [f"{remark}: {_joined(whose)}." for remark, whose in names.items() if whose]
        return Filled(self.table.with_cells(new_texts), notes)

    def _mark(self, grade: Grade) -> float:
        """A finished grade as the same share of the column's maximum, if there is one."""
        assert grade.points is not None
        maximum = number_in(self.column.maximum)
        if not maximum or not grade.max_points or maximum == grade.max_points:
            return grade.points
        return grade.points * maximum / grade.max_points

    def _notes_on_maximum(self, marked: Sequence[Grade]) -> list[str]:
        """A sentence, if the column's maximum is not what these grades are out of."""
        maximum = number_in(self.column.maximum)
        totals = sorted({grade.max_points for grade in marked} - {maximum, 0})
        if not totals:
            return []
        ours = f"The marks are out of {listed((f'{total:g}' for total in totals), 'or')}"
        if not maximum:
            return [f"{ours}, and the column is worth no points, so they were not scaled."]
        return [f"{ours} and the column is out of {maximum:g}, so they were scaled to that."]

    def _decimal_mark(self) -> str:
        """A comma if the column's own numbers have one. Both platforms always take a point."""
        for text in [self.column.maximum, *(each.mark.text for each in self.column.students)]:
            if number_in(text) is not None and ("," in text or "." in text):
                return "," if text.rfind(",") > text.rfind(".") else "."
        return "."


def read_gradebook(path: str | os.PathLike[str], column: str | None) -> Gradebook:
    """Read a gradebook, or refuse it. `column` is needed only if the file leaves that in doubt."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_GRADEBOOK_BYTES + 1)
        if data.startswith(SPREADSHEET_STARTS):
            raise InvalidOptionError("It is a zip or a workbook. Give the platform's CSV file.")
        if len(data) > MAX_GRADEBOOK_BYTES:
            raise InvalidOptionError(f"It is larger than {MAX_GRADEBOOK_BYTES // MB} MB.")
        table = EditableCsv(data)
        return Gradebook(table, find_column(table, column))
    except OSError as error:
        problem = f"{error.strerror}."
    except InvalidOptionError as error:
        problem = str(error)
    raise InvalidOptionError(f"Cannot use the gradebook {printable(path)}. {problem}")


def _platform_number(grade: Grade) -> str:
    """A student's number, or "". Canvas's anonymous id is none, even if it is all digits."""
    return "" if grade.name == f"anon_{grade.id}" else grade.id


def _reason_to_leave(student: StudentRow, grades: Sequence[Grade]) -> str | None:
    """Why a student's cell must stay as it is, given the grades that have their number."""
    if len(grades) != 1:
        return SEVERAL if grades else NO_SUBMISSION
    if student.mark.text not in NO_MARK and number_in(student.mark.text) is None:
        return NOT_A_NUMBER  # such as EX, by which Canvas says that they are excused
    if student.is_locked:
        return LOCKED
    return UNFINISHED if grades[0].points is None else None


def _joined(names: Sequence[str]) -> str:
    """Names with semicolons between them, as Canvas puts a comma in each."""
    return "; ".join(map(printable, names))
