"""A student's grade: the checks, the score that they come to, and the feedback."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from noughts.grading.checks import Check
from noughts.text import printable

SubmissionKind = Literal["console", "cs50", "bot", "unknown"]

MAX_LINE_CHARACTERS = 2000
POINTS_DECIMALS = 9
ADVICE = "advice, not scored"
RESULT_WORDS = {True: "passed", False: "failed", None: "undecided"}


@dataclass(frozen=True)
class Item:
    """What one check, or one thing that is marked by hand, has earned. None is no mark yet."""

    name: str
    points: float | None
    max_points: float
    comment: str = ""  # the teacher's, for the student
    is_by_teacher: bool = False  # whether the points are the teacher's to give


class Section(NamedTuple):
    """One part of a student's feedback: a check, a by-hand item or a piece of advice."""

    name: str
    outcome: str  # such as "failed, 0 of 3 points"
    passed: bool | None
    text: str


@dataclass(frozen=True)
class Grade:
    """One submission's result. Its `str` is the student's feedback.

    `score` is the share of the points, from 0 to 100. With no rubric every check counts the same,
    and `points` is that score. Both are None where a person must look, and `note` then says why.
    `advice` has the checks that apply and do not count.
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
    has_rubric: bool = field(default=False, kw_only=True)

    @property
    def points_so_far(self) -> float:
        """The points of the items that have a mark."""
        return total(item.points for item in self.items)

    @property
    def has_undecided_check(self) -> bool:
        """Whether a check that counts is still without a result, or a mark in place of one."""
        return any(item.points is None and item.name in self.checks for item in self.items)

    @property
    def needs_person(self) -> bool:
        """Whether more is left to do than the by-hand items, which the whole class has."""
        return self.has_undecided_check if self.has_rubric else self.score is None

    @property
    def reasons_to_look(self) -> list[str]:
        """Why a person must look. With a rubric, each line of the note is a reason of its own."""
        return safe_lines(self.note) if self.has_rubric else [headline(self.note)]

    @property
    def checks_to_show(self) -> dict[str, Check]:
        """The checks, without the doubts that the teacher's marks have settled."""
        return {
            name: check
            for name, check in self.checks.items()
            if check.passed is not None or self.result(name) is None
        }

    @property
    def verdict(self) -> str:
        """The score in words."""
        if not self.has_rubric:
            return "a person must look" if self.score is None else f"{self.score} out of 100"
        points = f"{points_text(self.points_so_far)} out of {points_text(self.max_points)} points"
        return f"{points} so far, and a person must look" if self.points is None else points

    @property
    def heading(self) -> str:
        """The first two lines of the feedback."""
        path = printable(self.path, MAX_LINE_CHARACTERS)
        return f"{printable(self.name)}: {self.verdict}\nGraded: {path}"

    def item(self, name: str) -> Item | None:
        """The scored check or by-hand item of this name."""
        return next((item for item in self.items if item.name == name), None)

    def result(self, name: str) -> bool | None:
        """Whether a check or by-hand item is passed. A teacher's mark passes it only if full."""
        item = self.item(name)
        if item and item.is_by_teacher:
            return None if item.points is None else item.points == item.max_points
        return self.checks[name].passed if name in self.checks else None

    def is_part_mark(self, name: str) -> bool:
        """Whether the teacher gave an item some of its points, but not all."""
        item = self.item(name)
        return bool(item and item.points and item.points < item.max_points)

    def ids(self, passed: bool | None) -> list[str]:
        """The ids of the checks that were passed (True), failed (False) or undecided (None)."""
        return [name for name in self.checks if self.result(name) is passed]

    def sections(self) -> list[Section]:
        """The feedback on each check and by-hand item."""
        by_hand = [item.name for item in self.items if self.has_rubric or item.points is not None]
        return [self._section(name) for name in dict.fromkeys([*self.checks, *by_hand])]

    def advice_sections(self) -> list[Section]:
        """The feedback on each check that does not count, if it could be told."""
        return [
            Section(name, f"{RESULT_WORDS[each.passed]} ({ADVICE})", each.passed, each.evidence)
            for name, each in self.advice.items()
            if each.passed is not None
        ]

    def _section(self, name: str) -> Section:
        item, check = self.item(name), self.checks_to_show.get(name)
        outcome = RESULT_WORDS[check.passed] if check else "to be marked by hand"
        if check and check.passed is None and item and item.points == 0 < item.max_points:
            outcome = "not tried"  # as the work does not run
        lines = [f"Your teacher says: {item.comment}"] if item and item.comment else []
        if item and item.points is not None and item.is_by_teacher:
            if check:
                lines.append(f"Your teacher's mark replaces Noughts' own result: {outcome}.")
            outcome = "marked by your teacher"
        if item and (self.has_rubric or (item.is_by_teacher and item.points is not None)):
            earned = "?" if item.points is None else points_text(item.points)
            outcome += f", {earned} of {points_text(item.max_points)}"
        lines += [check.evidence] if check else []
        return Section(name, outcome, self.result(name), "\n".join(lines))

    def __str__(self) -> str:
        parts = [self.heading]
        if self.note:
            parts.append("\n".join(safe_lines(self.note)))
        for section in self.sections() + self.advice_sections():
            lines = [f"  {line}".rstrip() for line in safe_lines(section.text)]
            parts.append("\n".join([f"{section.name}: {section.outcome}", *lines]))
        return "\n\n".join(parts)


def total(points: Iterable[float | None]) -> float:
    """A sum of points, with None as nothing and without the noise of binary fractions.

    >>> total([0.1, 0.2, None]), total([1.5, 1.5])
    (0.3, 3)
    """
    exact = round(float(sum(each or 0 for each in points)), POINTS_DECIMALS)
    return int(exact) if exact.is_integer() else exact


def percent(points: float, out_of: float) -> int:
    """Points as a score from 0 to 100. Only full marks are rounded to 100."""
    return 100 if points == out_of else min(round(100 * points / out_of), 99)


def points_text(points: float) -> str:
    """Points as a person writes them, with no needless zeros."""
    return f"{points:.{POINTS_DECIMALS}f}".rstrip("0").rstrip(".")


def commonest_faults(
    grades: Iterable[Grade], *, in_advice: bool = False
) -> list[tuple[tuple[str, str], int]]:
    """Each fault, as a check's id and a sentence, with how many have it. The commonest is first.

    These are the faults that cost points, or else those `in_advice`.
    """
    return Counter(
        (name, headline(check.evidence))
        for grade in grades
        for name, check in (grade.advice if in_advice else grade.checks).items()
        if check.passed is False and not grade.result(name)
    ).most_common()


def safe_lines(text: str) -> list[str]:
    """The lines of a text that may quote a student's program, with no control codes."""
    lines = text.rstrip().replace("\r\n", "\n").split("\n") if text else []
    return [printable(line.expandtabs(), MAX_LINE_CHARACTERS) for line in lines]


def headline(text: str) -> str:
    """The first line of a note or of evidence, which stands alone."""
    return next(iter(safe_lines(text)), "")
