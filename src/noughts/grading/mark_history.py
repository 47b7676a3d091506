"""Which version of a student's work each of the teacher's marks was given for.

A sheet of marks does not say. So a mark that is new or edited is taken to be for the work that the
last run saw, which is the work that the teacher has had in front of them.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from noughts.grading.marks import Mark, Marks

HISTORY_FILE = ".marks.json"


class MarkHistory:
    """The hash of each student's work at the last run, and at the time of each mark."""

    def __init__(self, *folders: Path) -> None:
        """Start from the history in the first of these folders that has one."""
        self._work: dict[str, str] = {}
        self._marks: dict[str, str] = {}  # by the student's name, the item and what was typed
        for folder in folders:
            with suppress(OSError, ValueError, TypeError):
                self._work, self._marks = map(
                    dict, json.loads((folder / HISTORY_FILE).read_bytes())
                )
                break

    def dated(self, marks: Marks, work: Mapping[str, str]) -> Marks:
        """Record these marks, and flag those that were given for other work than today's."""
        return {
            name: {item: self._dated(name, item, mark, work[name]) for item, mark in own.items()}
            for name, own in marks.items()
        }

    def _dated(self, name: str, item: str, mark: Mark, work: str) -> Mark:
        key = json.dumps([name, item, mark.points, mark.comment.split()])
        marked_work = self._marks.setdefault(key, self._work.get(name, work))
        return mark._replace(is_for_earlier_work=marked_work != work)

    def to_json(self, work: Mapping[str, str]) -> bytes:
        """The file for the next run, to which today's work is the last that was seen."""
        return json.dumps([{**self._work, **work}, self._marks]).encode()
