"""The folder that --out fills: the grades, the feedback, and the cache for the next run."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from noughts.arena.csv_tables import csv_bytes
from noughts.arena.output_folder import OutputFolder
from noughts.arena.output_names import unique_stems
from noughts.grading.cache import GradeCache
from noughts.grading.grades import (
    MAX_LINE_CHARACTERS,
    RESULT_WORDS,
    Grade,
    headline,
    percent_passed,
    safe_lines,
)
from noughts.grading.markdown import feedback_page
from noughts.rules import InvalidOptionError
from noughts.text import printable

TABLE_FILE = "grades.csv"
GRADESCOPE_FILE = "results.json"
CACHE_FILE = ".grades.json"
HOW_TO_GO_ON = "The grades before this one are kept. Mend that, and run the same command to go on."
PROVISIONAL = "This score is provisional: it counts only the passed checks, until a person looks."


def prepare_grades(folder: Path, *, is_single: bool) -> GradeCache:
    """Refuse a folder that cannot be written, before the long work.

    Return its grade cache, which writes each new grade to the folder at once.
    """
    names = [TABLE_FILE, CACHE_FILE, "feedback/any student.md"]
    if is_single:
        names.append(GRADESCOPE_FILE)
    output = OutputFolder(folder, "grades")
    output.check_writable(*names)
    path = folder / CACHE_FILE
    earlier = path.read_bytes() if path.exists() else b"{}"
    return GradeCache(earlier, partial(_save_cache, output))


def _save_cache(output: OutputFolder, data: bytes) -> None:
    try:
        output.update(CACHE_FILE, data)
    except InvalidOptionError as error:
        raise InvalidOptionError(f"{error} {HOW_TO_GO_ON}") from None


def write_grades(
    folder: Path, grades: Sequence[Grade], cache: GradeCache, *, is_single: bool
) -> list[Path]:
    """Write everything over an earlier run's. Return the files that had to take another name."""
    files = {TABLE_FILE: _grades_csv(grades), CACHE_FILE: cache.to_json()}
    for grade, stem in zip(grades, unique_stems(each.name for each in grades), strict=True):
        files[f"feedback/{stem}.md"] = feedback_page(grade).encode()
    if is_single:
        files[GRADESCOPE_FILE] = json.dumps(_gradescope_results(grades[0]), indent=2).encode()
    written = OutputFolder(folder, "grades").replace(files)
    return [path for name, path in written.items() if path != folder / name]


def _grades_csv(grades: Sequence[Grade]) -> bytes:
    """A row for each student, and a column for each check that anyone was given."""
    ids = list(dict.fromkeys(name for grade in grades for name in grade.checks))
    rows = [
        (
            printable(grade.name),
            grade.id,
            printable(grade.path, MAX_LINE_CHARACTERS),
            grade.kind,
            grade.score,
            *(
                RESULT_WORDS[grade.checks[name].passed] if name in grade.checks else ""
                for name in ids
            ),
            headline(grade.note),
        )
        for grade in grades
    ]
    return csv_bytes([("name", "id", "path", "kind", "score", *ids, "note"), *rows])


def _gradescope_results(grade: Grade) -> dict[str, object]:
    """A grade in Gradescope's format. That needs a score, so an undecided one is provisional."""
    tests = []
    for name, check in grade.checks.items():
        test: dict[str, object] = {"name": name, "output": "\n".join(safe_lines(check.evidence))}
        if check.passed is None:
            test["name"] = f"{name} ({RESULT_WORDS[None]})"
        else:
            test["status"] = RESULT_WORDS[check.passed]
        tests.append(test)
    caveat = [PROVISIONAL] if grade.score is None else []
    return {
        "score": percent_passed(grade.checks) if caveat else grade.score,
        "output": "\n".join(caveat + safe_lines(grade.note)),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }
