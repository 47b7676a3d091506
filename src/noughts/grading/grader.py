"""Grading a class: give each submission its examiner, and run several at a time."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from typing import Any

from noughts.arena import options
from noughts.arena.pool import Pool, has_result
from noughts.grading.bots import BotExaminer
from noughts.grading.checks import Examiner, Findings
from noughts.grading.console import ConsoleExaminer, Script, is_console_program
from noughts.grading.cs50 import Cs50Examiner
from noughts.grading.grades import Grade, Kind, scored
from noughts.grading.ledger import Ledger, fingerprint
from noughts.players.specs import TIMEOUT
from noughts.processes import MachineError
from noughts.rules import InvalidOptionError
from noughts.submissions import Submission, open_submissions, python_entry
from noughts.text import brief

AnyPath = str | os.PathLike[str]

GLANCE = 0.1  # seconds between two looks at how many are done
NOTHING_TO_RUN = (
    "It has no Java, C, C++ or Python source. For another language, give its command with --run."
)


def grade(
    paths: AnyPath | Iterable[AnyPath],
    *,
    run: str | None = None,
    move: str | None = None,
    answers: Iterable[str] = (),
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    progress: options.Progress = lambda done: None,
) -> list[Grade]:
    """Grade the submissions in files, folders and zips. They run with your own rights.

    `run`, `move` and `answers` say how to start a console program and talk to it, where that
    cannot be found out. Ctrl-C raises `Interrupted`, with the finished grades.
    """
    grader = Grader(Script(run, move, _several("answers", answers, str)), timeout, jobs)
    with open_submissions(_several("paths", paths, str, os.PathLike)) as submissions:
        return grader.grade(submissions, Ledger(), progress)


class Grader:
    """The teacher's options, checked, and the work of grading with them."""

    def __init__(self, script: Script, timeout: float, jobs: int | None) -> None:
        self._script = script
        self._timeout = options.checked_settings(None, timeout).timeout
        self._jobs = options.job_count(jobs)

    def grade(
        self, submissions: Sequence[Submission], ledger: Ledger, progress: options.Progress
    ) -> list[Grade]:
        """A grade for each submission, in order. Those in the ledger are not examined again."""
        keys = [fingerprint(each, self._script, self._timeout) for each in submissions]
        futures = [
            _recalled(each, ledger, key) for each, key in zip(submissions, keys, strict=True)
        ]
        pool = Pool(self._jobs)
        try:
            for at, submission in enumerate(submissions):
                if not futures[at].done():
                    futures[at] = pool.submit(self._examine, pool, submission)
            _wait_for(futures, progress)
        except KeyboardInterrupt:
            # Gathered before the pool closes, as a program that we kill would look faulty.
            raise options.Interrupted(_gather(submissions, keys, futures, ledger)) from None
        finally:
            pool.close()
        return _gather(submissions, keys, futures, ledger)

    def _examine(self, pool: Pool, submission: Submission) -> tuple[Kind, Findings]:
        kind: Kind = "unknown"
        try:
            if submission.problem:
                return kind, Findings({}, None, submission.problem)
            make: Callable[..., Examiner]
            if entry := python_entry(submission):
                kind, path = entry
                make = partial(Cs50Examiner if kind == "cs50" else BotExaminer, path)
            elif self._script.run or is_console_program(submission.files):
                kind = "console"
                make = partial(ConsoleExaminer, submission.folder, submission.files, self._script)
            else:
                return kind, Findings({}, None, NOTHING_TO_RUN)
            make_timed: Callable[[], Examiner] = partial(make, timeout=self._timeout)
            with pool.borrow(kind, make_timed, keep=False) as examiner:
                return kind, examiner.run()
        except MachineError as error:
            note = f"The computer was in trouble, so grade this one again: {error.args[0]}."
        except Exception as error:  # it must not cost the rest of the class their grades
            note = f"Noughts itself failed here, and the student is not to blame: {error!r}."
        return kind, Findings({}, None, note)


Examination = Future[tuple[Kind, Findings]]


def _recalled(submission: Submission, ledger: Ledger, key: str) -> Examination:
    """An examination that is already done if the ledger has it."""
    future = Examination()
    if earlier := ledger.recall(key, submission.folder):
        future.set_result(earlier)
    return future


def _wait_for(futures: Sequence[Examination], progress: options.Progress) -> None:
    """Count them as they finish, in any order. Short waits let Ctrl-C work on every system."""
    told = 0
    while told < len(futures):
        if (done := len(wait(futures, GLANCE).done)) > told:
            progress(told := done)


def _gather(
    submissions: Sequence[Submission],
    keys: Sequence[str],
    futures: Sequence[Examination],
    ledger: Ledger,
) -> list[Grade]:
    """The grades of the finished examinations, which also go into the ledger."""
    grades = []
    for submission, key, future in zip(submissions, keys, futures, strict=True):
        if has_result(future):
            kind, findings = future.result()
            ledger.enter(key, submission.folder, kind, findings)
            path = _graded_path(submission, findings)
            earned = scored(submission.name, path, kind, findings.checks, findings.note)
            grades.append(replace(earned, id=submission.id))
    return grades


def _graded_path(submission: Submission, findings: Findings) -> str:
    """The file that was run, or the only one, or else the whole, as the teacher knows it."""
    only = submission.files[0] if len(submission.files) == 1 else submission.folder
    return submission.origins.get(findings.main or only, submission.origins[submission.folder])


def _several(name: str, given: Any, *kinds: type) -> tuple[str, ...]:
    """One text or path, or any number of them, as a tuple."""
    is_many = isinstance(given, Iterable) and not isinstance(given, kinds)
    items = tuple(given) if is_many else (given,)
    if not all(isinstance(each, kinds) for each in items):
        raise InvalidOptionError(f"{name} must be text, or a list of texts, not {brief(given)}.")
    return tuple(map(os.fspath, items))
