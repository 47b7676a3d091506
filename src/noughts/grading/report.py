"""The teacher's report: the whole class on one HTML page that needs no other file."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from importlib.resources import files
from itertools import groupby
from statistics import median
from textwrap import dedent
from typing import NamedTuple

from noughts.grading.checks import INDENT
from noughts.grading.grades import MAX_LINE_CHARACTERS, RESULT_WORDS, Grade, headline, safe_lines
from noughts.text import counted, listed, printable

MAX_FAULTS_SHOWN = 6


class Student(NamedTuple):
    """A grade, and the id of its section in the page."""

    grade: Grade
    anchor: str


class Block(NamedTuple):
    """A sentence of evidence, or else some lines of a board, code or output."""

    text: str
    is_output: bool


def report_page(grades: Sequence[Grade]) -> str:
    """The report on these grades, as HTML in which nothing that a student wrote is markup."""
    import jinja2

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        blocks=_blocks,
        counted=counted,
        number=lambda number: f"{round(number, 2):g}",
        printable=partial(printable, limit=MAX_LINE_CHARACTERS),
        result_word=RESULT_WORDS.get,
    )
    template = files("noughts.grading").joinpath("report.html.jinja").read_text("utf-8")
    students = [Student(grade, f"student-{number}") for number, grade in enumerate(grades, 1)]
    students.sort(key=lambda each: (not _reason_to_look(each.grade), each.grade.score is not None))
    scores = [grade.score for grade in grades if grade.score is not None]
    return environment.from_string(template).render(
        students=students,
        scores=scores,
        median=median(scores) if scores else None,
        histogram=_histogram(scores),
        reasons=_reasons_to_look(students),
        to_mark=_items_to_mark(grades),
        faults=_faults(students)[:MAX_FAULTS_SHOWN],
        check_ids=list(dict.fromkeys(name for grade in grades for name in grade.checks)),
    )


def _reason_to_look(grade: Grade) -> str:
    """What Noughts could not tell and the teacher has not yet marked, or "".

    What is marked by hand for the whole class is no reason, as that would single out nobody.
    """
    if grade.score is not None:
        return ""
    unmarked = [item.name for item in grade.items if item.points is None]
    undecided = [name for name in unmarked if name in grade.checks]
    if grade.items and not undecided and grade.checks:
        return ""
    return headline(grade.note) or f"Noughts could not tell {listed(undecided or ['the result'])}."


def _reasons_to_look(students: Iterable[Student]) -> dict[str, list[Student]]:
    """Each reason for a person to look, with those to whom it applies."""
    reasons = defaultdict(list)
    for student in students:
        if reason := _reason_to_look(student.grade):
            reasons[reason].append(student)
    return reasons


def _items_to_mark(grades: Iterable[Grade]) -> dict[str, int]:
    """Each item that is marked by hand, with how many students still lack that mark."""
    counts: dict[str, int] = defaultdict(int)
    for grade in grades:
        for item in grade.items:
            if item.points is None and item.name not in grade.checks:
                counts[item.name] += 1
    return counts


def _faults(students: Iterable[Student]) -> list[tuple[tuple[str, str], list[Student]]]:
    """Each fault, as a check's id and a sentence, with those who have it. The commonest first."""
    faults = defaultdict(list)
    for student in students:
        for name in student.grade.ids(passed=False):
            faults[name, headline(student.grade.checks[name].evidence)].append(student)
    return sorted(faults.items(), key=lambda fault: -len(fault[1]))


def _histogram(scores: Iterable[int]) -> dict[int, int]:
    """How many scores are from 0 to 9, from 10 to 19 and so on. 100 has a bar of its own."""
    bars = dict.fromkeys(range(0, 101, 10), 0)
    for score in scores:
        bars[score // 10 * 10] += 1
    return bars


def _blocks(text: str) -> list[Block]:
    """Evidence as its sentences, and the indented lines that are set apart from them."""
    blocks = []
    # An empty line belongs to the output around it.
    for is_output, lines in groupby(safe_lines(text), lambda line: line[:4] in (INDENT, "")):
        if is_output:
            blocks.append(Block(dedent("\n".join(lines)).strip("\n"), True))
        else:
            blocks += [Block(line, False) for line in lines]
    return [block for block in blocks if block.text.strip()]
