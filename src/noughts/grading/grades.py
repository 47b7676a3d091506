"""A student's grade: the checks, the score that they come to, and the feedback."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from noughts.grading.checks import Check
from noughts.text import listed, printable

SubmissionKind = Literal["console", "cs50", "bot", "unknown"]

MAX_LINE_CHARACTERS = 2000
RESULT_WORDS = {True: "passed", False: "failed", None: "undecided"}


@dataclass(frozen=True)
class Item:
    """What one check, or one thing that is marked by hand, has earned. None is no mark yet."""

    name: str
    points: float | None
    max_points: float
    comment: str = ""  # the teacher's, for the student
    is_by_teacher: bool = False  # whether the points are the teacher's to give


@dataclass(frozen=True)
class Grade:
    """One submission's result. Its `str` is the student's feedback.

    `score` is the share of the checks that were passed, from 0 to 100. It is None where a person
    must look, and `note` then says why.
    """

    name: str
    path: str
    kind: SubmissionKind
    score: int | None
    note: str
    checks: Mapping[str, Check]
    advice: Mapping[str, Check] = field(default_factory=dict, kw_only=True)
    id: str = ""  # what the platform's gradebook knows the student by
    points: float | None = field(default=None, kw_only=True)  # None until every item is marked
    max_points: float = field(default=100, kw_only=True)
    items: Sequence[Item] = field(default=(), kw_only=True)

    @property
    def verdict(self) -> str:
        """The score in words."""
        return "a person must look" if self.score is None else f"{self.score} out of 100"

    @property
    def heading(self) -> str:
        """The first two lines of the feedback."""
        path = printable(self.path, MAX_LINE_CHARACTERS)
        return f"{printable(self.name)}: {self.verdict}\nGraded: {path}"

    def ids(self, passed: bool | None) -> list[str]:
        """The ids of the checks that were passed (True), failed (False) or undecided (None)."""
        return [name for name, check in self.checks.items() if check.passed is passed]

    def __str__(self) -> str:
        parts = [self.heading]
        if self.note:
            parts.append("\n".join(safe_lines(self.note)))
        for name, check in self.checks.items():
            evidence = [f"  {line}".rstrip() for line in safe_lines(check.evidence)]
            parts.append("\n".join([f"{name}: {RESULT_WORDS[check.passed]}", *evidence]))
        return "\n\n".join(parts)


def make_grade(
    name: str, path: str, kind: SubmissionKind, checks: Mapping[str, Check], note: str
) -> Grade:
    """The grade that these checks earn. A `note` is a reason for a person to look."""
    if is_decided(checks, note):
        return Grade(name, path, kind, percent_passed(checks), note, checks)
    undecided = [check_id for check_id, check in checks.items() if check.passed is None]
    note = note or f"Noughts could not tell the result of {listed(undecided)}."
    return Grade(name, path, kind, None, note, checks)


def is_decided(checks: Mapping[str, Check], note: str) -> bool:
    """Whether these checks give a score, with no need for a person to look."""
    # If it does not run, the other checks were not tried, and that leaves nothing in doubt.
    does_not_run = "runs" in checks and checks["runs"].passed is False
    return does_not_run or not (note or any(check.passed is None for check in checks.values()))


def percent_passed(checks: Mapping[str, Check]) -> int:
    """The percentage of the checks that were passed, which is 0 if there are none."""
    passed = sum(check.passed is True for check in checks.values())
    return round(100 * passed / len(checks)) if checks else 0


def commonest_faults(grades: Iterable[Grade]) -> list[tuple[tuple[str, str], int]]:
    """Each fault, as a check's id and a sentence, with how many have it. The commonest is first."""
    return Counter(
        (name, headline(grade.checks[name].evidence))
        for grade in grades
        for name in grade.ids(passed=False)
    ).most_common()


def safe_lines(text: str) -> list[str]:
    """The lines of a text that may quote a student's program, with no control codes."""
    lines = text.rstrip().replace("\r\n", "\n").split("\n") if text else []
    return [printable(line.expandtabs(), MAX_LINE_CHARACTERS) for line in lines]


def headline(text: str) -> str:
    """The first line of a note or of evidence, which stands alone."""
    return next(iter(safe_lines(text)), "")
