"""The folder that --out fills: the grades, the feedback, and the ledger for the next run."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from noughts.arena.exports import csv_bytes
from noughts.arena.outputs import Output
from noughts.grading.grades import MAX_LINE, OUTCOMES, Grade, headline, safe_lines, share_passed
from noughts.grading.ledger import Ledger
from noughts.grading.markdown import feedback_page
from noughts.text import printable

TABLE, GRADESCOPE, LEDGER = "grades.csv", "results.json", ".grades.json"
MAX_NAME = 50  # characters of up to four bytes, where a file's name may have 255
PROVISIONAL = "This score is provisional: it counts only the passed checks, until a person looks."

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # not file names on Windows


def prepare_grades(folder: Path, *, is_single: bool) -> Ledger:
    """Refuse a folder that cannot be written, before the long work. Returns its ledger."""
    names = [TABLE, LEDGER, "feedback/any student.md", *([GRADESCOPE] if is_single else [])]
    Output(folder, "grades").claim(*names)
    return Ledger((folder / LEDGER).read_bytes()) if (folder / LEDGER).exists() else Ledger()


def write_grades(
    folder: Path, grades: Sequence[Grade], ledger: Ledger, *, is_single: bool
) -> list[Path]:
    """Write everything in place of an earlier run's. Returns the files whose names were taken."""
    files = {TABLE: _table(grades), LEDGER: bytes(ledger)}
    for grade, stem in zip(grades, _file_stems(each.name for each in grades), strict=True):
        files[f"feedback/{stem}.md"] = feedback_page(grade).encode()
    if is_single:
        files[GRADESCOPE] = json.dumps(_gradescope_results(grades[0]), indent=2).encode()
    written = Output(folder, "grades").replace(files)
    return [path for name, path in written.items() if path != folder / name]


def _table(grades: Sequence[Grade]) -> bytes:
    """A row for each student, and a column for each check that anyone was given."""
    ids = list(dict.fromkeys(name for grade in grades for name in grade.checks))
    rows = [
        (
            printable(grade.name),
            grade.id,
            printable(grade.path, MAX_LINE),
            grade.kind,
            grade.score,
            *(OUTCOMES[grade.checks[name].passed] if name in grade.checks else "" for name in ids),
            headline(grade.note),
        )
        for grade in grades
    ]
    return csv_bytes([("name", "id", "path", "kind", "score", *ids, "note"), *rows])


def _file_stems(names: Iterable[str]) -> Iterator[str]:
    """Names that any system takes for a file, and that differ even where case is ignored."""
    taken = set()
    for name in names:
        stem = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFKC", name))[:MAX_NAME].strip("_-")
        stem = free = f"student_{stem}".rstrip("_") if not stem or _DEVICE.fullmatch(stem) else stem
        numbers = count(2)
        while free.casefold() in taken:
            free = f"{stem}-{next(numbers)}"
        taken.add(free.casefold())
        yield free


def _gradescope_results(grade: Grade) -> dict[str, object]:
    """Gradescope insists on a score, so one that awaits a person is said to be provisional."""
    tests = []
    for name, check in grade.checks.items():
        test: dict[str, object] = {"name": name, "output": "\n".join(safe_lines(check.evidence))}
        if check.passed is None:
            test["name"] = f"{name} ({OUTCOMES[None]})"
        else:
            test["status"] = OUTCOMES[check.passed]
        tests.append(test)
    caveat = [PROVISIONAL] if grade.score is None else []
    return {
        "score": share_passed(grade.checks) if caveat else grade.score,
        "output": "\n".join(caveat + safe_lines(grade.note)),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }
