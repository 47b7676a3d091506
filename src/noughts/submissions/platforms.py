"""How Canvas, Moodle and GitHub Classroom name what they export."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from noughts.submissions.trees import Entry, Folder

_DATE = r"(?:19|20)\d\d_\d\d_\d\d(?!\d)"
_CANVAS = re.compile(
    rf"(?P<name>.+?)_(?:LATE_|late_)?(?!{_DATE})(?P<id>\d+)_"
    r"(?:(?P<upload>\d{1,20})_(?=[^.])|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)_?(?P<file>.*)")
_RESUBMITTED = re.compile(r"(?<=.)-\d{1,2}(?=(?:\.\w+)?$)")  # the -1 of game-1.py


class Student(NamedTuple):
    """Somebody, as a platform knows them."""

    name: str
    id: str


class Upload(NamedTuple):
    """One thing that a student handed in, under the name that they gave it."""

    student: Student
    number: int  # later ones are higher
    entry: Entry


def uploads_in(entries: Sequence[Entry]) -> dict[Entry, Upload]:
    """Those entries that a platform named. A few names like Canvas's are taken for chance."""
    moodle, canvas = {}, {}
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            renamed = replace(entry, name=found["file"].lstrip(".") or found["plugin"])
            moodle[entry] = Upload(Student(found["name"], found["id"]), 0, renamed)
        elif found := _CANVAS.fullmatch(entry.name):
            renamed = replace(entry, name=_RESUBMITTED.sub("", found["file"]))
            student = Student(found["name"], found["id"])
            canvas[entry] = Upload(student, int(found["upload"] or 0), renamed)
    if moodle:
        return moodle
    return canvas if 2 * len(canvas) >= len(entries) else {}


def uploaded_name(name: str) -> str:
    """A file's name without what a platform has put before it."""
    found = _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)
    return found["file"] if found else name


def is_repository(entry: Entry) -> bool:
    """Whether an entry is a folder that was cloned or downloaded from GitHub."""
    return isinstance(entry, Folder) and not entry.clutter.isdisjoint({".git", ".github"})


def assignment_prefix(parent: Folder, folders: Sequence[Entry]) -> str:
    """What GitHub Classroom put before each student's name, if these folders are its work."""
    names = [each.name for each in folders]
    prefix = _shared_prefix([*names, f"{parent.name}-"])
    if not prefix and len(folders) > 1 and all(map(is_repository, folders)):
        return _shared_prefix(names)
    return prefix


def _shared_prefix(names: Sequence[str]) -> str:
    """The longest start of all the names that ends in a hyphen."""
    prefixes = [names[0][: hyphen.end()] for hyphen in re.finditer("-", names[0])]
    shared = [each for each in prefixes if all(name.startswith(each) for name in names)]
    return shared[-1] if shared else ""
