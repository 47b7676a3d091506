"""The `grade` command. It imports the grading layer and Rich only when it runs."""

from dataclasses import asdict
from pathlib import Path

import click

from noughts.cli import data, options
from noughts.cli.hangup import treat_hangup_as_ctrl_c
from noughts.players.specs import DEFAULT_TIMEOUT_SECONDS
from noughts.terminal.console import INTERRUPTED, warn
from noughts.terminal.progress import progress
from noughts.text import counted, printable

NO_SANDBOX = "Students' programs run with your own rights. This is not a sandbox."


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@options.out("FOLDER", "Write grades.csv, and feedback for each student.")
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
      noughts grade TicTacToe.java
      noughts grade class --run "node {}" --move "{row} {col}" --answer Ann
    """
    from noughts.arena.options import Interrupted
    from noughts.grading import exports
    from noughts.grading.cache import GradeCache
    from noughts.grading.console import RunOptions
    from noughts.grading.grader import Grader
    from noughts.submissions import open_submissions
    from noughts.terminal.grades import feedback_text, grades_text

    grader = Grader(RunOptions(run, move, answers), timeout, jobs)
    layout = options.read_layout(is_single, is_class)
    treat_hangup_as_ctrl_c()
    with open_submissions(paths, layout=layout, warn=warn) as submissions:
        is_alone = len(submissions) == 1
        cache = exports.prepare_grades(out, is_single=is_alone) if out else GradeCache()
        warn(NO_SANDBOX)
        try:
            with progress("Grading", None if is_alone else len(submissions)) as advance:
                grades = grader.grade(submissions, cache, advance)
            status = 0 if all(each.score == 100 for each in grades) else 1
        except Interrupted as stop:
            if not stop.partial:
                raise
            grades, status = stop.partial, INTERRUPTED
    try:
        if status == INTERRUPTED:
            warn(f"Interrupted. These are the grades so far: {len(grades)} of {len(submissions)}.")
        if cache.hits:
            warn(f"Kept the earlier grades of {counted(cache.hits, 'unchanged submission')}.")
        data.show(
            as_json,
            {"submissions": [asdict(each) for each in grades]},
            lambda: feedback_text(grades[0]) if is_alone else grades_text(grades),
        )
    finally:  # the files are wanted even if the report's reader has gone
        if out:
            for path in exports.write_grades(out, grades, cache, is_single=is_alone):
                warn(f"Wrote {printable(path)}, so as not to replace a file of yours.")
            warn(f"The grades and the feedback are in {printable(out)}.")
        elif not (is_alone or as_json):
            warn("Add --out FOLDER for each student's feedback, or grade one submission alone.")
    raise SystemExit(status)
