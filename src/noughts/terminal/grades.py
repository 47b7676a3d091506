"""The report of a class's grades, and one student's feedback."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from rich.cells import cell_len
from rich.text import Text

from noughts.grading.checks import INDENT
from noughts.grading.grades import Grade, commonest_faults, points_text, safe_lines
from noughts.submissions.platforms import uploaded_name
from noughts.terminal.console import paint, wrap
from noughts.terminal.tables import new_table, render
from noughts.text import counted, listed, printable

MAX_FAULTS_SHOWN = 8
MAX_ADVICE_SHOWN = 4
MAX_NAME_COLUMNS = 24  # up to here a name stays on one line
MAX_FILE_CHARACTERS = 18  # of a file's name; the whole path is in the feedback

_COLOURS = {True: "green", False: "red", None: "yellow"}


def feedback_text(grade: Grade) -> str:
    """One student's feedback, in colour, with its sentences fitted and its boards intact."""
    parts = [grade.heading]
    if grade.note:
        parts.append("\n".join(_wrapped_lines(grade.note)))
    for section in grade.sections() + grade.advice_sections():
        title = f"{section.name}: {paint(section.outcome, _COLOURS[section.passed])}"
        parts.append("\n".join([title, *_wrapped_lines(section.text, "  ")]))
    return "\n\n".join(parts)


def grades_text(grades: Sequence[Grade]) -> str:
    """A row for each student, those whom a person must look at, and the commonest faults."""
    faults = [
        wrap(f"{name}: {sentence}", f"{count:3}  ")
        for (name, sentence), count in commonest_faults(grades)[:MAX_FAULTS_SHOWN]
    ]
    faults += [
        wrap(f"{name} (advice): {sentence}", f"{count:3}  ")
        for (name, sentence), count in commonest_faults(grades, in_advice=True)[:MAX_ADVICE_SHOWN]
    ]
    sections = {
        "A person must look at these:": _undecided_lines(grades),
        "The commonest faults, and how many have each:": faults,
    }
    lists = ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join([_table(grades), *lists, wrap(_summary(grades))])


def _table(grades: Sequence[Grade]) -> str:
    score_heading = ">Points" if grades[0].has_rubric else ">Score"
    table = new_table("Student", "File", "Kind", score_heading, "Failed")
    names = [printable(grade.name) for grade in grades]
    table.columns[0].width = min(max(map(cell_len, ["Student", *names])), MAX_NAME_COLUMNS)
    table.columns[1].no_wrap = table.columns[3].no_wrap = True
    for name, grade in zip(names, grades, strict=True):
        failed = ", ".join(
            f"{name} (in part)" if grade.is_part_mark(name) else name
            for name in grade.ids(passed=False)
        )
        table.add_row(name, _file_name(grade), grade.kind, _score_text(grade), failed)
    return render(table, always_fit=True)


def _undecided_lines(grades: Sequence[Grade]) -> list[str]:
    """Why a person must look, and at whom. Each reason comes once, as a class may share it."""
    names = defaultdict(list)
    for grade in grades:
        if grade.score is None:
            for reason in grade.reasons_to_look:
                names[reason].append(printable(grade.name))
    return [
        wrap(f"{'Everyone' if len(whose) == len(grades) > 1 else listed(whose)}: {reason}", "  - ")
        for reason, whose in names.items()
    ]


def _wrapped_lines(text: str, indent: str = "") -> list[str]:
    """Evidence with its sentences wrapped to the terminal, and its boards and code intact."""
    return [
        (indent + line).rstrip() if line.startswith(INDENT) else wrap(line, indent)
        for line in safe_lines(text)
    ]


def _file_name(grade: Grade) -> str:
    """The end of the graded file's name, or "" for a folder, which would repeat the student's."""
    path = PurePath(grade.path)
    name = printable(uploaded_name(path.name), 500) if path.suffix else ""
    return name if len(name) <= MAX_FILE_CHARACTERS else "..." + name[3 - MAX_FILE_CHARACTERS :]


def _score_text(grade: Grade) -> Text:
    """The score, or with a rubric the points, where `4+?/10` has some still to be marked."""
    is_open = grade.score is None
    text = "?" if is_open else str(grade.score)
    if grade.has_rubric:
        text = f"{points_text(grade.points_so_far)}{'+?' * is_open}/{points_text(grade.max_points)}"
    return Text(text, _COLOURS[None if is_open else grade.score == 100])


def _summary(grades: Sequence[Grade]) -> str:
    scores = [grade.score for grade in grades]
    perfect, undecided = scores.count(100), sum(grade.needs_person for grade in grades)
    imperfect = len(scores) - perfect - scores.count(None)
    tally = {
        "passed everything": perfect,
        "with less than full marks" if grades[0].has_rubric else "failed a check": imperfect,
        "with only your by-hand marks to come": scores.count(None) - undecided,
        "left to a person": undecided,
    }
    parts = ", ".join(f"{number} {words}" for words, number in tally.items() if number)
    return f"{counted(len(grades), 'submission')}: {parts}."
