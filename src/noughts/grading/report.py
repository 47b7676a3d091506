"""The teacher's report: the whole class on one HTML page that needs no other file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from importlib.resources import files
from statistics import median
from typing import NamedTuple

from noughts.grading.grades import (
    MAX_LINE_CHARACTERS,
    RESULT_WORDS,
    Grade,
    headline,
    percent,
    total,
)
from noughts.grading.report_evidence import blocks_of, exhibits_of, without_repeats
from noughts.grading.scoring import BY_HAND
from noughts.text import counted, printable

MAX_FAULTS_SHOWN = 6


class Student(NamedTuple):
    """A grade, and the id of its section in the page."""

    grade: Grade
    anchor: str


def report_page(grades: Sequence[Grade]) -> str:
    """The report on these grades, as HTML in which nothing that a student wrote is markup."""
    import jinja2

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        blocks=blocks_of,
        counted=counted,
        exhibits=exhibits_of,
        number=lambda number: f"{round(number, 3):g}",
        printable=partial(printable, limit=MAX_LINE_CHARACTERS),
        result_word=RESULT_WORDS.get,
        without_repeats=without_repeats,
    )
    template = files("noughts.grading").joinpath("report.html.jinja").read_text("utf-8")
    students = [Student(grade, f"student-{number}") for number, grade in enumerate(grades, 1)]
    students.sort(key=lambda student: not student.grade.needs_person)
    scores = [score for grade in grades if (score := _score_so_far(grade)) is not None]
    check_counts = Counter(name for grade in grades for name in grade.checks)
    return environment.from_string(template).render(
        students=students,
        reasons=_reasons_to_look(students),
        to_mark=_items_to_mark(grades),
        scores=scores,
        median=median(scores) if scores else None,
        histogram=_histogram(scores),
        faults=_faults(students)[:MAX_FAULTS_SHOWN],
        check_ids=[name for name, _ in check_counts.most_common()],
    )


def _score_so_far(grade: Grade) -> int | None:
    """The score, or while only by-hand items are left, the share of what has been marked."""
    out_of = total(item.max_points for item in grade.items if item.points is not None)
    if grade.score is not None or grade.needs_person or not out_of:
        return grade.score
    return percent(grade.points_so_far, out_of)


def _reasons_to_look(students: Iterable[Student]) -> dict[str, list[Student]]:
    """Each reason for a person to look, with those to whom it applies."""
    reasons = defaultdict(list)
    for student in students:
        if student.grade.needs_person:
            for reason in student.grade.reasons_to_look:
                if not reason.startswith(BY_HAND):  # the report counts those items instead
                    reasons[reason].append(student)
    return reasons


def _items_to_mark(grades: Iterable[Grade]) -> Counter[str]:
    """Each of the rubric's by-hand items, with how many students still lack that mark."""
    return Counter(
        item.name
        for grade in grades
        for item in grade.items
        if grade.has_rubric and item.points is None and item.name not in grade.checks
    )


def _faults(students: Iterable[Student]) -> list[tuple[tuple[str, str], list[Student]]]:
    """Each fault, as a check's id and a sentence, with those who have it. The commonest first."""
    faults = defaultdict(list)
    for student in students:
        for name, check in student.grade.checks.items():
            if check.passed is False and not student.grade.result(name):  # not overruled
                faults[name, headline(check.evidence)].append(student)
    return sorted(faults.items(), key=lambda fault: -len(fault[1]))


def _histogram(scores: Iterable[int]) -> dict[int, int]:
    """How many scores are from 0 to 9, from 10 to 19 and so on. 100 has a bar of its own."""
    bars = dict.fromkeys(range(0, 101, 10), 0)
    for score in scores:
        bars[score // 10 * 10] += 1
    return bars
