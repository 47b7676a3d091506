"""What earlier runs found, so that an unchanged submission is not examined twice."""

import hashlib
import json
import os
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from noughts.grading.checks import Check, Findings
from noughts.grading.grades import SubmissionKind
from noughts.submissions import Submission
from noughts.submissions.languages.language import STUBS

# By id: whether it passed, the evidence, and then the cells of its board, if it has one.
_StoredChecks = Mapping[str, list[Any]]


class _Entry(NamedTuple):
    """One submission's findings as they are stored: a JSON list of these fields, in this order."""

    kind: SubmissionKind
    checks: _StoredChecks
    main: str | None  # the file that was run, from the submission's folder
    note: str
    advice: _StoredChecks = MappingProxyType({})
    marking: str = ""  # the fingerprint of the rubric and marks that it was last graded with


class Remembered(NamedTuple):
    """What an earlier run found, and the fingerprint of the rubric and marks that it had."""

    kind: SubmissionKind
    findings: Findings
    marking: str


class GradeCache:
    """Findings by fingerprint, which any thread may add to.

    It starts from the JSON of an earlier run, and the `journal` of any that ended suddenly. Each
    new entry goes to `append` as one more line of that journal, so that it costs the same however
    large the class is.
    """

    def __init__(
        self,
        earlier: bytes = b"{}",
        journal: bytes = b"",
        append: Callable[[bytes], None] = lambda line: None,
    ) -> None:
        self._append = append
        self._lock = threading.Lock()
        self._entries = {key: _Entry(*fields) for key, fields in json.loads(earlier).items()}
        for line in journal.splitlines():
            with suppress(ValueError, TypeError):  # a line that a crash or a full disk cut short
                key, fields = json.loads(line)
                self._entries[key] = _Entry(*fields)
        self.hits = self.undecided_hits = 0

    def get(self, key: str, folder: Path) -> Remembered | None:
        """What was found last time, for a submission that is now in `folder`."""
        entry = self._entries.get(key)
        if not entry:
            return None
        main = folder / entry.main if entry.main else None
        findings = Findings(_loaded(entry.checks), main, entry.note, _loaded(entry.advice))
        return Remembered(entry.kind, findings, entry.marking)

    def reuse(self, key: str, marking: str, is_undecided: bool) -> None:
        """Note that an entry has stood in for examining, under this rubric and these marks."""
        self._entries[key] = self._entries[key]._replace(marking=marking)
        self.hits += 1
        self.undecided_hits += is_undecided

    def put(self, key: str, folder: Path, found: Remembered) -> None:
        """Keep what was found, unless the work could not be examined at all."""
        kind, findings, marking = found
        if not findings.checks:
            return
        main = os.path.relpath(findings.main, folder) if findings.main else None
        checks, advice = _stored(findings.checks), _stored(findings.advice)
        entry = _Entry(kind, checks, main, findings.note, advice, marking)
        with self._lock:
            self._entries[key] = entry
            self._append(b"\n" + json.dumps([key, entry]).encode())

    def to_json(self) -> bytes:
        """The file that the next run starts from."""
        return json.dumps(self._entries, default=dict).encode()


def _stored(checks: Mapping[str, Check]) -> _StoredChecks:
    return {name: [each.passed, each.evidence, *each.board] for name, each in checks.items()}


def _loaded(stored: _StoredChecks) -> dict[str, Check]:
    return {
        name: Check(passed, evidence, tuple(board))
        for name, (passed, evidence, *board) in stored.items()
    }


def work_hash(submission: Submission) -> str:
    """A hash of what a student's files hold, whatever the platform has called them."""
    contents = sorted(digest for _, digest in _file_hashes(submission.folder, "*"))
    return hashlib.sha256(ascii(contents).encode()).hexdigest()


def fingerprint(submission: Submission, *options: object) -> str:
    """A hash of all that a grade depends on: the work, the options, Python and our own code."""
    work = _file_hashes(submission.folder, "*")
    parts = submission.name, submission.problem, work, options, sys.version, _our_code_hashes()
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


@cache
def _our_code_hashes() -> list[tuple[str, str]]:
    stubs = [each for each in _file_hashes(STUBS, "*") if not each[0].endswith(".pyc")]
    return _file_hashes(Path(__file__).parents[1], "*.py") + stubs


def _file_hashes(folder: Path, pattern: str) -> list[tuple[str, str]]:
    return [
        (path.relative_to(folder).as_posix(), hashlib.sha256(path.read_bytes()).hexdigest())
        for path in sorted(folder.rglob(pattern))
        if path.is_file()
    ]
