"""The folder that --out fills: the grades, the feedback, and the cache for the next run."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from noughts.arena.csv_tables import csv_bytes
from noughts.arena.output_folder import OutputFolder
from noughts.arena.output_names import unique_stems
from noughts.grading.cache import GradeCache
from noughts.grading.gradebook import Gradebook
from noughts.grading.grades import (
    MAX_LINE_CHARACTERS,
    RESULT_WORDS,
    Grade,
    headline,
    points_text,
    safe_lines,
    total,
)
from noughts.grading.mark_history import HISTORY_FILE
from noughts.grading.mark_sheet import SHEET_FILE, Row, new_sheet, read_sheet
from noughts.grading.markdown import feedback_page
from noughts.grading.marking import Marking
from noughts.grading.report import report_page
from noughts.grading.spelling import KnownNames
from noughts.rules import InvalidOptionError
from noughts.text import counted, printable

TABLE_FILE = "grades.csv"
GRADESCOPE_FILE = "results.json"
GRADEBOOK_FILE = "gradebook.csv"
REPORT_FILE = "report.html"
CACHE_FILE = ".grades.json"
JOURNAL_FILE = ".grades-journal.noughts"  # the findings of a run that has yet to write CACHE_FILE
HOW_TO_GO_ON = "The grades before this one are kept. Mend that, and run the same command to go on."
PROVISIONAL = "This score is provisional: it counts only the passed checks, until a person looks."


def prepare_grades(folder: Path, *, is_single: bool) -> GradeCache:
    """Refuse a folder that cannot be written, before the long work.

    Return its grade cache, which writes each new grade to the folder at once.
    """
    names = [TABLE_FILE, CACHE_FILE, HISTORY_FILE, "feedback/any student.md"]
    if is_single:
        names.append(GRADESCOPE_FILE)
    OutputFolder(folder, "grades").check_writable(*names)
    cache, journal = folder / CACHE_FILE, folder / JOURNAL_FILE
    return GradeCache(
        cache.read_bytes() if cache.exists() else b"{}",
        journal.read_bytes() if journal.is_file() else b"",
        partial(_add_to_journal, journal),
    )


def _add_to_journal(path: Path, line: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _append(path, line)
    except OSError as error:
        reason = f"Cannot write {printable(path)}: {error.strerror}."
        raise InvalidOptionError(f"{reason} {HOW_TO_GO_ON}") from None


def _append(path: Path, data: bytes) -> None:
    with path.open("ab") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_grades(
    folder: Path,
    grades: Sequence[Grade],
    cache: GradeCache,
    marking: Marking,
    *,
    gradebook: Gradebook | None,
    is_single: bool,
    warn: Callable[[str], None],
) -> None:
    """Write everything over an earlier run's, and `warn` of what the teacher should know."""
    files = {
        TABLE_FILE: _grades_csv(grades),
        REPORT_FILE: report_page(grades).encode(),
        CACHE_FILE: cache.to_json(),
        HISTORY_FILE: marking.history_json(),
    }
    for grade, stem in zip(grades, unique_stems(each.name for each in grades), strict=True):
        files[f"feedback/{stem}.md"] = feedback_page(grade).encode()
    if is_single:
        files[GRADESCOPE_FILE] = json.dumps(_gradescope_results(grades[0]), indent=2).encode()
    if gradebook:
        filled = gradebook.filled(grades)
        files[GRADEBOOK_FILE] = filled.data
        for note in filled.notes:
            warn(note)
    output = OutputFolder(folder, "grades")
    unmarked = [
        Row(grade.name, item.name, points_text(item.max_points))
        for grade in grades
        for item in grade.items
        if item.points is None
    ]
    if not _add_to_teachers_sheet(output, unmarked, warn):
        files[SHEET_FILE] = new_sheet(unmarked)
    had_gradebook = (folder / GRADEBOOK_FILE).exists()
    for name, path in output.replace(files).items():
        if path != folder / name:
            warn(f"Wrote {printable(path)}, so as not to replace a file of yours.")
    if had_gradebook and not (folder / GRADEBOOK_FILE).exists():
        warn(f"Removed the last run's {GRADEBOOK_FILE}. Add --gradebook to write it again.")
    with suppress(OSError):  # if it stays, the next run only reads the same findings twice
        (folder / JOURNAL_FILE).unlink()
    if unmarked:
        warn(f"Left for you in {printable(folder / SHEET_FILE)}: {counted(len(unmarked), 'mark')}.")


def _add_to_teachers_sheet(
    output: OutputFolder, rows: Sequence[Row], warn: Callable[[str], None]
) -> bool:
    """If the teacher has saved `to-mark.csv`, append the rows that it lacks, and change no other.

    Return whether it now has them all. If not, a new sheet is needed.
    """
    with suppress(InvalidOptionError):
        output.check_writable(SHEET_FILE)
        return False  # there is none, or it is still as we wrote it
    try:
        sheet = read_sheet(output.folder / SHEET_FILE)
        names, items = KnownNames(row.name for row in rows), KnownNames(row.item for row in rows)
        present = {(names.find(row.name), items.find(row.item)) for row in sheet.rows}
        if missing := [row for row in rows if (row.name, row.item) not in present]:
            _append(sheet.path, sheet.ending_with(missing))
            warn(f"Added {counted(len(missing), 'row')} at the end of {printable(sheet.path)}.")
    except (InvalidOptionError, OSError, UnicodeEncodeError):
        warn(f"Cannot add rows to your {SHEET_FILE}, so copy any that it lacks from the new one.")
        return False
    return True


def _grades_csv(grades: Sequence[Grade]) -> bytes:
    """A row for each student, and a column for each check that anyone was given."""
    ids = list(dict.fromkeys(name for grade in grades for name in grade.checks))
    has_rubric = grades[0].has_rubric
    points_columns = []
    if has_rubric:
        points_columns = ["points", "max_points", *(f"{x.name} points" for x in grades[0].items)]
    rows = [
        (
            printable(grade.name),
            grade.id,
            printable(grade.path, MAX_LINE_CHARACTERS),
            grade.kind,
            grade.score,
            *(_result_cell(grade, name) for name in ids),
            *(_points_cells(grade) if has_rubric else ()),
            headline(grade.note),
        )
        for grade in grades
    ]
    return csv_bytes(
        [("name", "id", "path", "kind", "score", *ids, *points_columns, "note"), *rows]
    )


def _result_cell(grade: Grade, check_id: str) -> str:
    if check_id not in grade.checks:
        return ""
    return "in part" if grade.is_part_mark(check_id) else RESULT_WORDS[grade.result(check_id)]


def _points_cells(grade: Grade) -> list[str]:
    numbers = [grade.points, grade.max_points, *(item.points for item in grade.items)]
    return ["" if each is None else points_text(each) for each in numbers]


def _gradescope_results(grade: Grade) -> dict[str, object]:
    """A grade in Gradescope's format. That needs a score, so an undecided one is provisional."""
    tests = []
    for section in grade.sections():
        output = "\n".join(safe_lines(section.text))
        test: dict[str, object] = {"name": section.name, "output": output}
        if section.passed is None:
            test["name"] = f"{section.name} ({RESULT_WORDS[None]})"
        else:
            test["status"] = RESULT_WORDS[section.passed]
        if grade.has_rubric and (item := grade.item(section.name)):
            test |= {"score": item.points or 0, "max_score": item.max_points}
        tests.append(test)
    lines = ([PROVISIONAL] if grade.score is None else []) + safe_lines(grade.note)
    for section in grade.advice_sections():
        if not section.passed:
            lines += [f"{section.name}: {section.outcome}", *safe_lines(section.text)]
    score = grade.points
    if score is None:
        share = grade.points_so_far / total(item.max_points for item in grade.items)
        score = grade.points_so_far if grade.has_rubric else round(100 * share)
    return {
        "score": score,
        "output": "\n".join(lines),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }
