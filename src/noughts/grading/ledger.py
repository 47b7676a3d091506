"""What earlier runs found, so that an unchanged submission is not examined twice."""

import hashlib
import json
import os
import sys
from functools import cache
from pathlib import Path

from noughts.grading.checks import Check, Findings
from noughts.grading.grades import Kind
from noughts.submissions import Submission


class Ledger:
    """Findings by fingerprint. It starts from the bytes of an earlier one, if there are any."""

    def __init__(self, earlier: bytes = b"{}") -> None:
        self._entries = json.loads(earlier)
        self.recalled = 0

    def recall(self, key: str, folder: Path) -> tuple[Kind, Findings] | None:
        """What was found last time, for a submission that is now in `folder`."""
        if key not in self._entries:
            return None
        self.recalled += 1
        kind, checks, main, note = self._entries[key]
        checks = {name: Check(*fields) for name, fields in checks.items()}
        return kind, Findings(checks, main and folder / main, note)

    def enter(self, key: str, folder: Path, kind: Kind, findings: Findings) -> None:
        """Keep findings, unless the program never got its chance, as with no compiler."""
        if findings.checks.get("runs", Check(None)).passed is not None:
            checks = {name: (each.passed, each.evidence) for name, each in findings.checks.items()}
            main = findings.main and os.path.relpath(findings.main, folder)
            self._entries[key] = kind, checks, main, findings.note

    def __bytes__(self) -> bytes:
        return json.dumps(self._entries).encode()


def fingerprint(submission: Submission, *options: object) -> str:
    """A hash of all that a grade depends on: the work, the options, Python and our own code."""
    work = _hashes(submission.folder, "*")
    parts = submission.name, submission.problem, work, options, sys.version, _our_code()
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


@cache
def _our_code() -> list[tuple[str, str]]:
    return _hashes(Path(__file__).parents[1], "*.py")


def _hashes(folder: Path, pattern: str) -> list[tuple[str, str]]:
    return [
        (path.relative_to(folder).as_posix(), hashlib.sha256(path.read_bytes()).hexdigest())
        for path in sorted(folder.rglob(pattern))
        if path.is_file()
    ]
