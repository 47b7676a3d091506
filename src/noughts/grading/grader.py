"""Grading a class: give each submission its examiner, and run several at a time."""

import os
import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from noughts.arena.options import Interrupted, Progress, checked_settings, job_count
from noughts.arena.pool import Pool, has_result
from noughts.grading.bots import BotExaminer
from noughts.grading.cache import GradeCache, Remembered, fingerprint
from noughts.grading.checks import Examiner, Findings
from noughts.grading.console import ConsoleExaminer, RunOptions, is_console_program
from noughts.grading.cs50 import Cs50Examiner
from noughts.grading.grades import Grade, SubmissionKind
from noughts.grading.mark_sheet import read_sheet
from noughts.grading.marking import Marking
from noughts.grading.rubric import Rubric, read_rubric
from noughts.players.specs import DEFAULT_TIMEOUT_SECONDS
from noughts.processes import MachineError
from noughts.rules import InvalidOptionError
from noughts.submissions import Layout, Submission, open_submissions, python_entry
from noughts.submissions.languages import LANGUAGES
from noughts.submissions.limits import MB
from noughts.text import brief, listed

AnyPath = str | os.PathLike[str]

MIN_FREE_BYTES = 5 * MB  # with less on the disk, a build or a run may have failed for want of room
POLL_SECONDS = 0.1  # between two looks at how many are done
NOTHING_TO_RUN = (
    f"It has no source in {listed((each.name for each in LANGUAGES), 'or')}. "
    "For another language, give its command with --run."
)


def grade(
    paths: AnyPath | Iterable[AnyPath],
    *,
    rubric: AnyPath | None = None,
    marks: AnyPath | None = None,
    run: str | None = None,
    move: str | None = None,
    answers: Iterable[str] = (),
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    jobs: int | None = None,
    progress: Progress = lambda done: None,
    layout: Layout | None = None,
) -> list[Grade]:
    """Grade the submissions in files, folders and zips. They run with your own rights.

    `rubric` is a TOML file of the teacher's points, and `marks` a filled-in `to-mark.csv`.
    `run`, `move` and `answers` say how to start a console program and talk to it, where that
    cannot be found out. `layout` says that each folder or zip is a "single" student's work, or a
    "class". Ctrl-C raises `Interrupted`, with the finished grades.
    """
    grader = Grader(RunOptions(run, move, _as_tuple("answers", answers, str)), timeout, jobs)
    given = _as_tuple("paths", paths, str, os.PathLike)
    the_rubric = None if rubric is None else read_rubric(_as_path("rubric", rubric))
    sheet = None if marks is None else read_sheet(_as_path("marks", marks))
    with open_submissions(given, layout=layout) as submissions:
        marking = Marking(submissions, the_rubric, sheet)
        return grader.grade(submissions, marking, GradeCache(), progress)


@dataclass
class _Job:
    """The grading of one submission."""

    submission: Submission
    options: RunOptions
    timeout: float
    cache_key: str
    future: Future[Grade]


class Grader:
    """Grades submissions with the teacher's options, which it checks first."""

    def __init__(self, options: RunOptions, timeout: float, jobs: int | None) -> None:
        self._options = options
        self._timeout = checked_settings(None, timeout).timeout
        self._job_count = job_count(jobs)

    def options_for(self, name: str, rubric: Rubric | None) -> tuple[RunOptions, float]:
        """One student's options and timeout: the class's, but for those that the rubric gives."""
        own = dict(rubric.students.get(name, {})) if rubric else {}
        timeout = own.pop("timeout", self._timeout)
        return replace(self._options, **own), timeout

    def grade(
        self,
        submissions: Sequence[Submission],
        marking: Marking,
        cache: GradeCache,
        progress: Progress,
    ) -> list[Grade]:
        """A grade for each submission, in order. Those in the cache are not examined again."""
        jobs = [self._job_from_cache(each, marking, cache) for each in submissions]
        pool = Pool(self._job_count)
        try:
            for job in jobs:
                if not job.future.done():
                    job.future = pool.submit(self._examine_and_record, pool, job, marking, cache)
            _wait_for(jobs, progress)
        except KeyboardInterrupt:
            # Collected before the pool closes, as a program that we kill would look faulty.
            raise Interrupted(_collect_grades(jobs)) from None
        finally:
            pool.close()
        return _collect_grades(jobs)

    def _job_from_cache(self, submission: Submission, marking: Marking, cache: GradeCache) -> _Job:
        """A submission's job, which is already done if the cache has findings that will serve.

        A run with new points or marks only adds up again. A run that changes neither can only be
        meant to try the undecided checks again, as after installing a module.
        """
        options, timeout = self.options_for(submission.name, marking.rubric)
        job = _Job(
            submission, options, timeout, fingerprint(submission, options, timeout), Future()
        )
        if earlier := cache.get(job.cache_key, submission.folder):
            grade = marking.grade(submission, earlier.kind, earlier.findings)
            if earlier.marking != marking.fingerprint or not grade.has_undecided_check:
                cache.reuse(job.cache_key, marking.fingerprint, grade.has_undecided_check)
                job.future.set_result(grade)
        return job

    def _examine_and_record(
        self, pool: Pool, job: _Job, marking: Marking, cache: GradeCache
    ) -> Grade:
        """Examine a submission, and put its findings in the cache before the next one starts."""
        kind, findings = self._examine(pool, job)
        if not pool.is_closed:  # or else we may have killed the program, so that it looks faulty
            found = Remembered(kind, findings, marking.fingerprint)
            cache.put(job.cache_key, job.submission.folder, found)
        return marking.grade(job.submission, kind, findings)

    def _examine(self, pool: Pool, job: _Job) -> tuple[SubmissionKind, Findings]:
        """Run the examiner for a submission's kind. Any trouble of our own becomes a note."""
        submission = job.submission
        kind: SubmissionKind = "unknown"
        try:
            if submission.problem:
                return kind, Findings({}, None, submission.problem)
            examiner: Examiner
            if entry := python_entry(submission):
                kind, path = entry
                examiner_class = Cs50Examiner if kind == "cs50" else BotExaminer
                examiner = examiner_class(path, timeout=job.timeout)
            elif job.options.run or is_console_program(submission.files):
                kind = "console"
                examiner = ConsoleExaminer(
                    submission.folder, submission.files, job.options, timeout=job.timeout
                )
            else:
                return kind, Findings({}, None, NOTHING_TO_RUN)
            with pool.borrow(kind, lambda: examiner, keep=False):  # so that Ctrl-C closes it
                findings = examiner.run()
            has_failed = any(check.passed is False for check in findings.checks.values())
            if has_failed and shutil.disk_usage(submission.folder).free < MIN_FREE_BYTES:
                raise MachineError("the disk is full")
            return kind, findings
        except MachineError as error:
            note = f"The computer was in trouble, so grade this one again: {error.reason}."
        except Exception as error:  # it must not cost the rest of the class their grades
            note = f"Noughts itself failed here, and the student is not to blame: {error!r}."
        return kind, Findings({}, None, note)


def _wait_for(jobs: Sequence[_Job], progress: Progress) -> None:
    """Count jobs as they finish, and raise the error of one that could not be recorded.

    Short waits let Ctrl-C work on every system.
    """
    pending = {job.future for job in jobs}
    while pending:
        done, pending = wait(pending, POLL_SECONDS, FIRST_EXCEPTION)
        for future in done:
            future.result()
        if done:
            progress(len(jobs) - len(pending))


def _collect_grades(jobs: Sequence[_Job]) -> list[Grade]:
    """The grades of the finished jobs."""
    return [job.future.result() for job in jobs if has_result(job.future)]


def _as_path(name: str, given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InvalidOptionError(f"{name} must be the path of a file, not {brief(given)}.")
    return Path(given)


def _as_tuple(name: str, given: Any, *types: type) -> tuple[str, ...]:
    """The option `name`, which is one text or path or any number of them, as a tuple."""
    is_many = isinstance(given, Iterable) and not isinstance(given, types)
    items = tuple(given) if is_many else (given,)
    if not all(isinstance(each, types) for each in items):
        raise InvalidOptionError(f"{name} must be text, or a list of texts, not {brief(given)}.")
    return tuple(map(os.fspath, items))
