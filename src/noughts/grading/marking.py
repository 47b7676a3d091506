"""All that the teacher brings to one class: the rubric, and the marks given by hand."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from noughts.grading.cache import work_hash
from noughts.grading.checks import Check, Findings
from noughts.grading.grades import Grade, SubmissionKind
from noughts.grading.mark_history import MarkHistory
from noughts.grading.mark_sheet import SHEET_FILE, MarkSheet, read_sheet
from noughts.grading.marks import marks_in
from noughts.grading.names import check_names
from noughts.grading.rubric import NAMES_CHECK, Rubric
from noughts.grading.scoring import DEFAULT_MAX_POINTS, scored
from noughts.grading.spelling import in_quotes
from noughts.rules import InvalidOptionError
from noughts.submissions import Submission
from noughts.text import listed, printable


class Marking:
    """Turns findings into grades. Making one refuses marks that do not fit the class."""

    def __init__(
        self,
        submissions: Sequence[Submission],
        rubric: Rubric | None,
        sheet: MarkSheet | None,
        *,
        out: Path | None = None,
        warn: Callable[[str], None] = lambda warning: None,
    ) -> None:
        # The work is read before any program has run, as one may change the files in its folder.
        self._work = {each.name: work_hash(each) for each in submissions}
        self.rubric = rubric.for_class(self._work) if rubric else None
        self._max_points = rubric.max_points if rubric else DEFAULT_MAX_POINTS
        marks = marks_in(sheet, self._work, self._max_points, warn) if sheet else {}
        self._names_checks: dict[str, Check] = {
            each.name: check_names(each.files, rubric.names)
            for each in submissions
            if rubric and rubric.names and not each.problem
        }
        folders = [out, sheet.path.parent if sheet else None]
        self._history = MarkHistory(*filter(None, folders))
        self._marks = self._history.dated(marks, self._work)
        if out and self._date_marks_in(out / SHEET_FILE) and not sheet:
            warn(f"Your marks in {printable(out / SHEET_FILE)} count only with --marks.")

    def _date_marks_in(self, path: Path) -> bool:
        """Record which work a sheet's marks are for, counted or not. Return whether it has any."""
        try:
            sheet = read_sheet(path)
        except InvalidOptionError:
            return False
        marks = marks_in(sheet, self._work, self._max_points, skip_bad_rows=True)
        self._history.dated(marks, self._work)
        return any(row.points or row.comment for row in sheet.rows)

    @cached_property
    def fingerprint(self) -> str:
        """A hash that changes with the points, the names that are demanded, and the marks."""
        tables = self.rubric and (self.rubric.max_points, self.rubric.names)
        return hashlib.sha256(ascii((tables, self._marks)).encode()).hexdigest()

    def grade(self, submission: Submission, kind: SubmissionKind, findings: Findings) -> Grade:
        """The grade that these findings earn."""
        if names := self._names_checks.get(submission.name):
            findings = replace(findings, advice=findings.advice | {NAMES_CHECK: names})
        path = _graded_path(submission, findings)
        blank = Grade(submission.name, path, kind, None, "", {}, submission.id)
        return scored(blank, findings, self.rubric, self._marks.get(submission.name, {}))

    def uncounted_marks(self, grades: Sequence[Grade]) -> Iterator[str]:
        """Warnings of the teacher's marks that these grades leave out."""
        for grade in grades:
            name, outdated_rows = in_quotes(grade.name), []
            for item, mark in self._marks.get(grade.name, {}).items():
                if not grade.item(item):
                    yield (
                        f"Row {mark.row} of the marks does not count, as {name} is not scored on "
                        f"{in_quotes(item)}."
                    )
                elif mark.is_for_earlier_work:
                    outdated_rows.append(mark.row)
            if outdated_rows:
                yield (
                    f"{name} has changed their work since the marks in row {listed(outdated_rows)}"
                    ", so those do not count. Look again, and then edit each row's points or "
                    "comment, or empty both to take Noughts' own result."
                )

    def history_json(self) -> bytes:
        """What the next run needs, to tell which marks are for work that has changed."""
        return self._history.to_json(self._work)


def _graded_path(submission: Submission, findings: Findings) -> str:
    """The file that was run, or the only one, or else the whole, as the teacher knows it."""
    only = submission.files[0] if len(submission.files) == 1 else submission.folder
    return submission.origins.get(findings.main or only, submission.origins[submission.folder])
