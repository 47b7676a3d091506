"""The `grade` command. It imports the grading layer and Rich only when it runs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from noughts.cli import data, options
from noughts.cli.hangup import treat_hangup_as_ctrl_c
from noughts.players.specs import DEFAULT_TIMEOUT_SECONDS
from noughts.terminal.console import INTERRUPTED, warn
from noughts.terminal.progress import progress
from noughts.text import counted, printable

if TYPE_CHECKING:
    from noughts.grading.grader import Grader
    from noughts.grading.grades import Grade
    from noughts.grading.rubric import Rubric
    from noughts.submissions import Layout

FILE = click.Path(readable=False, path_type=Path)  # whoever reads it says what is wrong
NO_SANDBOX = "Students' programs run with your own rights. This is not a sandbox."


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@options.out("FOLDER", "Write report.html, grades.csv, to-mark.csv and each student's feedback.")
@click.option(
    "--rubric", "rubric_file", metavar="FILE", type=FILE, help="Your points, in a TOML file."
)
@click.option(
    "--marks",
    "marks_file",
    metavar="FILE",
    type=FILE,
    help="Your own marks: to-mark.csv, filled in.",
)
@click.option(
    "--gradebook",
    "gradebook_file",
    metavar="FILE",
    type=FILE,
    help="Your Canvas export or Moodle worksheet. --out gets it filled in, as gradebook.csv.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column for these marks.")
@click.option("--play", metavar="NAME", help="Build one student's program, and play it yourself.")
@options.layout_flags
@click.option(
    "--run",
    metavar="COMMAND",
    help="How to start a console program, in its own folder. {} stands for its main file.",
)
@click.option(
    "--move",
    metavar="TEMPLATE",
    help="How a move is typed: {number} is 1-9, {index} 0-8, {row} and {col} count from 1, "
    r"{row0} and {col0} from 0, and {letter} is the row as a-c. \n separates two prompts.",
)
@click.option(
    "--answer",
    "answers",
    metavar="TEXT",
    multiple=True,
    help="The answer to an opening question. Repeat it for each, in order.",
)
@options.duration(
    "--timeout", DEFAULT_TIMEOUT_SECONDS, "How long a program may take for one answer."
)
@options.jobs
@options.as_json
def grade(
    paths: tuple[str, ...],
    out: Path | None,
    rubric_file: Path | None,
    marks_file: Path | None,
    gradebook_file: Path | None,
    column: str | None,
    play: str | None,
    is_single: bool,
    is_class: bool,
    run: str | None,
    move: str | None,
    answers: tuple[str, ...],
    timeout: float,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Grade console games, CS50 files and bots.

    A PATH is a file, one student's project, or a class's folder or zip, such as an export from
    Canvas, Moodle, Blackboard or Brightspace. The exit status is 1 unless every submission passed
    everything. A program runs with your own rights: its process contains accidents, and is not a
    sandbox.

    \b
    Examples:
      noughts grade submissions.zip --out grades
      noughts grade submissions.zip --rubric lab5.toml --out grades --marks grades/to-mark.csv
      noughts grade submissions.zip --play doeann
      noughts grade TicTacToe.java
      noughts grade class --run "node {}" --move "{row} {col}" --answer Ann
    """
    from noughts.arena.options import Interrupted
    from noughts.grading import exports
    from noughts.grading.cache import GradeCache
    from noughts.grading.console import RunOptions
    from noughts.grading.gradebook import read_gradebook
    from noughts.grading.grader import Grader
    from noughts.grading.mark_sheet import read_sheet
    from noughts.grading.marking import Marking
    from noughts.grading.rubric import read_rubric
    from noughts.submissions import open_submissions
    from noughts.terminal.grades import feedback_text, grades_text

    grader = Grader(RunOptions(run, move, answers), timeout, jobs)
    layout = options.read_layout(is_single, is_class)
    if column is not None and not gradebook_file:
        raise click.UsageError("--column names a column of the --gradebook, so give that too.")
    if gradebook_file and not out:
        raise click.UsageError("--gradebook needs --out, the folder for the filled-in copy.")
    rubric = read_rubric(rubric_file) if rubric_file else None
    treat_hangup_as_ctrl_c()
    if play is not None:
        raise SystemExit(_play(play, paths, layout, grader, rubric))
    sheet = read_sheet(marks_file) if marks_file else None
    gradebook = read_gradebook(gradebook_file, column) if gradebook_file else None
    with open_submissions(paths, layout=layout, warn=warn) as submissions:
        is_alone = len(submissions) == 1
        cache = exports.prepare_grades(out, is_single=is_alone) if out else GradeCache()
        marking = Marking(submissions, rubric, sheet, out=out, warn=warn)
        warn(NO_SANDBOX)
        try:
            with progress("Grading", None if is_alone else len(submissions)) as advance:
                grades = grader.grade(submissions, marking, cache, advance)
            status = 0 if all(each.score == 100 for each in grades) else 1
        except Interrupted as stop:
            if not stop.partial:
                raise
            grades, status = stop.partial, INTERRUPTED
            gradebook = None  # half a class is not for uploading
    try:
        if status == INTERRUPTED:
            warn(f"Interrupted. These are the grades so far: {len(grades)} of {len(submissions)}.")
        if cache.hits:
            warn(f"Kept the earlier grades of {counted(cache.hits, 'unchanged submission')}.")
        if cache.undecided_hits:
            warn(f"To examine the {cache.undecided_hits} undecided again, repeat this command.")
        data.show(
            as_json,
            {"submissions": [_grade_data(each) for each in grades]},
            lambda: feedback_text(grades[0]) if is_alone else grades_text(grades),
        )
    finally:  # the files are wanted even if the report's reader has gone
        for warning in marking.uncounted_marks(grades):
            warn(warning)
        if out:
            exports.write_grades(
                out, grades, cache, marking, gradebook=gradebook, is_single=is_alone, warn=warn
            )
            warn(f"The grades and the feedback are in {printable(out)}.")
        elif not (is_alone or as_json):
            warn("Add --out FOLDER for each student's feedback, or grade one submission alone.")
    raise SystemExit(status)


def _play(
    typed: str,
    paths: tuple[str, ...],
    layout: "Layout | None",
    grader: "Grader",
    rubric: "Rubric | None",
) -> int:
    """Hand the terminal to one student's program, with their own options. Return the status."""
    from noughts.grading.hand_play import play_by_hand
    from noughts.grading.spelling import KnownNames
    from noughts.submissions import open_submissions

    with open_submissions(paths, layout=layout, warn=warn) as submissions:
        by_name = {each.name: each for each in submissions}
        name = KnownNames(by_name).require(typed, "student in this class")
        run_options, _ = grader.options_for(name, rubric.for_class(by_name) if rubric else None)
        warn(NO_SANDBOX)
        return play_by_hand(by_name[name], run_options)


def _grade_data(grade: "Grade") -> data.Data:
    """A grade as JSON."""
    checks, advice = (
        {name: {"passed": each.passed, "evidence": each.evidence} for name, each in table.items()}
        for table in (grade.checks, grade.advice)
    )
    return {
        "name": grade.name,
        "path": grade.path,
        "kind": grade.kind,
        "score": grade.score,
        "note": grade.note,
        "checks": checks,
        "id": grade.id,
        "points": grade.points,
        "max_points": grade.max_points,
        "advice": advice,
    }
