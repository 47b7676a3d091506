"""How each platform names what it exports. To add a platform, add an entry to `PLATFORMS`."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from noughts.submissions.languages import CODE_SUFFIXES
from noughts.submissions.trees import Entry, File, Folder, SkippedFile
from noughts.text import decoded

MAX_NAME_CHARACTERS = 500  # only an archive can hold a longer name, and it would be slow to match


class Student(NamedTuple):
    """Somebody, as a platform knows them. `id` is what its gradebook matches them by."""

    name: str
    id: str


class Attempt(NamedTuple):
    """When something was handed in, on a platform that exports earlier attempts too."""

    date: str  # as the platform wrote it
    second: int  # of that day


class Upload(NamedTuple):
    """One thing that a student handed in, under the name that they gave it."""

    student: Student
    attempt: Attempt
    number: int  # later ones are higher
    entry: Entry


class Platform(NamedTuple):
    """One platform's export.

    `pattern` matches the whole name of a file or a folder in it. It has the groups `name` and `id`
    for the student, and `file` for the name that they gave it. It may have `number`, by which
    uploads are ordered, and the `date`, `hour`, `minute`, `second` and `half` (a or p) of an
    attempt. `amend` puts right whatever the names alone do not tell.
    """

    pattern: str
    amend: Callable[[list[Upload]], list[Upload]] = list
    is_distinctive: bool = True  # if not, a few such names among many are taken for chance


def _amend_canvas(uploads: list[Upload]) -> list[Upload]:
    """Take off the -1 that Canvas adds to a name that it has seen before, as in game-1.py."""
    added = re.compile(r"(?<=.)-\d{1,2}(?=(?:\.\w+)?$)")
    return [
        each._replace(entry=replace(each.entry, name=added.sub("", each.entry.name)))
        for each in uploads
    ]


def _amend_blackboard(uploads: list[Upload]) -> list[Upload]:
    """Tell the username from the assignment's title before it, and set the receipts aside.

    Both may have underscores. A receipt states the username; without one, the title is what all
    the names start with.
    """
    title = _shared_prefix([each.student.name for each in uploads], "_")
    receipts = [each for each in uploads if each.entry.name == ".txt"]
    stated = {each.student: _username_in(each) for each in receipts}
    amended = []
    for upload in uploads:
        unstated = upload.student.name.removeprefix(title) if title else upload.student.id
        username = stated.get(upload.student) or unstated
        entry = upload.entry
        if entry.name == ".txt":
            entry = SkippedFile("receipt.txt", entry.origin)
        amended.append(upload._replace(student=Student(username, username), entry=entry))
    return amended


def _username_in(receipt: Upload) -> str:
    """The username on a receipt's first line, which is like "Name: Ann Lee (ann_lee)", or ""."""
    line = ""
    if isinstance(receipt.entry, File):
        with suppress(OSError), receipt.entry.path.open("rb") as file:
            line = decoded(file.readline(MAX_NAME_CHARACTERS))
    username = line.strip().rpartition("(")[2].removesuffix(")")
    return username if receipt.student.name.endswith(f"_{username}") else ""


_CANVAS_FILE = r"(?:(?P<number>\d{1,20})_(?=[^.])|(?=(?:text|link)\.html$))(?P<file>.+)"

# A name belongs to the first platform that it matches.
PLATFORMS = {
    # Ann Lee_123_assignsubmission_file_Main.java, or a folder. 123 is her participant number.
    "Moodle": Platform(
        r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:[a-z]+_\.*(?=[^.]))?(?P<file>.+?)_?"
    ),
    # Lab 5_alee_attempt_2026-10-01-12-30-45_Main.java, and a receipt that ends in 45.txt
    "Blackboard": Platform(
        r"(?P<name>.+_(?P<id>[^_]+))_attempt_(?P<date>\d{4}-\d\d-\d\d)"
        r"-(?P<hour>\d\d)-(?P<minute>\d\d)-(?P<second>\d\d)_?(?P<file>.*)",
        _amend_blackboard,
    ),
    # 12345-6789 - Ann Lee - Oct 1, 2026 1230 PM - Main.java, or a folder. 6789 is the assignment.
    "Brightspace": Platform(
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) - "
        r"(?P<date>(?:(?! - ).){0,30}?\b20\d\d\b(?:(?! - ).){0,10}?)"
        r"\s(?P<hour>\d\d?)\D?(?P<minute>\d\d)(?!\d)(?i:\s?(?P<half>[ap])\.?\s?m\.?)?"
        r"\s?[-_]?\s?(?P<file>.*)"
    ),
    # LATE_anon_aB3xZ_456_Main.java
    "Canvas, graded anonymously": Platform(
        rf"(?:LATE_|late_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}}))_{_CANVAS_FILE}", _amend_canvas
    ),
    # leeann_LATE_123_456_Main-1.java, but not log_2026_10_01_game.txt
    "Canvas": Platform(
        r"(?P<name>.+?)_(?:LATE_|late_)?(?!(?:19|20)\d\d_\d\d_\d\d(?!\d))(?P<id>\d+)_"
        + _CANVAS_FILE,
        _amend_canvas,
        is_distinctive=False,
    ),
}


def uploads_in(entries: Sequence[Entry]) -> dict[Entry, Upload]:
    """Those entries that a platform named, each with whose it is."""
    uploads: dict[Entry, Upload] = {}
    for platform in PLATFORMS.values():
        rest = [each for each in entries if each not in uploads]
        found = {each: match for each in rest if (match := _match(platform, each.name))}
        if found and (platform.is_distinctive or not _may_be_chance([*found], len(entries))):
            amended = platform.amend([_upload(each, match) for each, match in found.items()])
            uploads.update(zip(found, amended, strict=True))
    return uploads


def students_named(names: Iterable[str]) -> set[Student]:
    """The students for whom a platform gave these names to files."""
    uploads = uploads_in([SkippedFile(name, name) for name in names])
    return {each.student for each in uploads.values()}


def uploaded_name(name: str) -> str:
    """A file's name without what a platform has put before it."""
    matches = (_match(platform, name) for platform in PLATFORMS.values())
    return next((match["file"].removeprefix(".txt") for match in matches if match), name)


def _may_be_chance(named: Sequence[Entry], total: int) -> bool:
    """Whether those of `total` entries with a platform's kind of name are few, or mere data."""
    are_data = all(isinstance(each, File) and each.suffix not in CODE_SUFFIXES for each in named)
    return 2 * len(named) < total or (are_data and len(named) < total)


def _match(platform: Platform, name: str) -> re.Match[str] | None:
    return re.fullmatch(platform.pattern, name) if len(name) <= MAX_NAME_CHARACTERS else None


def _upload(entry: Entry, match: re.Match[str]) -> Upload:
    groups = match.groupdict("")
    hour, minute, second, number = (
        int(groups.get(each) or 0) for each in ("hour", "minute", "second", "number")
    )
    if half := groups.get("half"):
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    attempt = Attempt(groups.get("date", ""), 3600 * hour + 60 * minute + second)
    renamed = replace(entry, name=groups["file"])
    return Upload(Student(groups["name"], groups["id"]), attempt, number, renamed)


def is_repository(entry: Entry) -> bool:
    """Whether an entry is a folder that was cloned or downloaded from GitHub."""
    return isinstance(entry, Folder) and not entry.clutter.isdisjoint({".git", ".github"})


def assignment_prefix(parent: Folder, folders: Sequence[Entry]) -> str:
    """What GitHub Classroom put before each student's name, if these folders are its work."""
    names = [each.name for each in folders]
    prefix = _shared_prefix([*names, f"{parent.name}-"], "-")
    if not prefix and len(folders) > 1 and all(map(is_repository, folders)):
        return _shared_prefix(names, "-")
    return prefix


def _shared_prefix(names: Sequence[str], separator: str) -> str:
    """The longest start of all the names that ends in `separator`."""
    prefixes = [names[0][: found.end()] for found in re.finditer(separator, names[0])]
    shared = [each for each in prefixes if all(name.startswith(each) for name in names)]
    return shared[-1] if shared else ""
