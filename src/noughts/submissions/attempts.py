"""Which of a student's uploads count, when an export holds several attempts."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from noughts.submissions.platforms import Attempt, Upload
from noughts.submissions.summaries import Summaries
from noughts.submissions.trees import Entry, Folder, SkippedFile, may_hide_work, walk

_DATE_FORMATS = "%b %d %Y", "%d %b %Y", "%Y %m %d"
UNKNOWN_ORDER = (
    "It has several attempts, and Noughts cannot read their dates. Remove all but the latest."
)


def latest_work(uploads: Sequence[Upload], summaries: Summaries) -> list[Entry]:
    """What counts of one student's uploads. Of two with one name, it is always the later.

    Some students hand in one file at a time. So that is the latest attempt with a program, the
    attempts with none on either side of it, and any earlier files that it uses.
    """
    days = {each.attempt.date: _read_date(each.attempt.date) for each in uploads}
    if len(days) > 1 and None in days.values():
        return [SkippedFile("attempts", uploads[0].entry.origin, UNKNOWN_ORDER)]
    order = sorted(
        {each.attempt for each in uploads}, key=lambda each: (days[each.date], each.second)
    )
    attempts = [_by_name(uploads, each) for each in order]

    def has_program(entries: dict[str, Entry]) -> bool:
        return any(summaries[each].is_program or may_hide_work(each) for each in entries.values())

    work: dict[str, Entry] = {}
    while attempts and not (has_program(work) and has_program(attempts[-1])):
        work = attempts.pop() | work
    replaced = Folder("", "", [each for attempt in attempts for each in attempt.values()])
    earlier = {each.name: each for _, each in walk(replaced) if each.name not in work}
    for entry in list(work.values()):
        work |= {each.name: each for each in summaries.with_helpers(entry, [*earlier.values()])[1:]}
    return list(work.values())


def _by_name(uploads: Sequence[Upload], attempt: Attempt) -> dict[str, Entry]:
    """What was handed in at one attempt. A folder with no name of its own is the attempt itself."""
    entries: list[Entry] = []
    for upload in sorted(uploads, key=lambda each: each.number):
        if upload.attempt == attempt:
            entry = upload.entry
            entries += entry.entries if isinstance(entry, Folder) and not entry.name else [entry]
    return {each.name: each for each in entries}


def _read_date(text: str) -> datetime | None:
    """A date that has its month in English, or its year first. Any other gives None.

    >>> _read_date("Sept. 3, 2026") == _read_date("3 September 2026") == _read_date("2026-09-03")
    True
    """
    words = [each if each.isdigit() else each[:3] for each in re.findall(r"\w+", text)]
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(" ".join(words), form)
    return None
