"""What earlier runs found, so that an unchanged submission is not examined twice."""

import hashlib
import json
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from noughts.grading.checks import Check, Findings
from noughts.grading.grades import SubmissionKind, is_decided
from noughts.submissions import Submission
from noughts.submissions.languages.language import STUBS


class _Entry(NamedTuple):
    """One submission's findings as they are stored: a JSON list of these fields, in this order."""

    kind: SubmissionKind
    checks: dict[str, tuple[bool | None, str]]  # by id: whether it passed, and the evidence
    main: str | None  # the file that was run, from the submission's folder
    note: str


class GradeCache:
    """Findings by fingerprint, which any thread may add to.

    It starts from the JSON of an earlier run, and gives `save` its own after every change.
    """

    def __init__(self, earlier: bytes = b"{}", save: Callable[[bytes], None] | None = None) -> None:
        self._save = save
        self._lock = threading.Lock()
        self._entries = {key: _Entry(*fields) for key, fields in json.loads(earlier).items()}
        self.hits = 0

    def get(self, key: str, folder: Path) -> tuple[SubmissionKind, Findings] | None:
        """What was found last time, for a submission that is now in `folder`."""
        entry = self._entries.get(key)
        if not entry:
            return None
        self.hits += 1
        checks = {
            name: Check(passed, evidence) for name, (passed, evidence) in entry.checks.items()
        }
        main = folder / entry.main if entry.main else None
        return entry.kind, Findings(checks, main, entry.note)

    def put(self, key: str, folder: Path, kind: SubmissionKind, findings: Findings) -> None:
        """Keep findings that give a score. Others may change once the teacher has acted."""
        if not is_decided(findings.checks, findings.note):
            return
        checks = {name: (each.passed, each.evidence) for name, each in findings.checks.items()}
        main = os.path.relpath(findings.main, folder) if findings.main else None
        with self._lock:
            self._entries[key] = _Entry(kind, checks, main, findings.note)
            if self._save:
                self._save(self.to_json())

    def to_json(self) -> bytes:
        """The file that the next run starts from."""
        return json.dumps(self._entries).encode()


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
