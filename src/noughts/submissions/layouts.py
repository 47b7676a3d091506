"""Which parts of a tree are whose.

In doubt a folder is split: a spare row does less harm than a student who has none.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

from noughts.submissions import names, platforms
from noughts.submissions.programs import Outlines
from noughts.submissions.trees import Entry, File, Folder, Unread


class Work(NamedTuple):
    """What one student handed in, and what in the layout says that it is theirs."""

    name: str
    folder: Folder
    known_by: Literal["file", "folder", "platform", "whole"]
    id: str = ""  # the platform's, which tells namesakes apart


class Sorter:
    """Sorts trees into each student's work."""

    def __init__(self) -> None:
        self.outlines = Outlines()

    def sort(self, folder: Folder) -> list[Work]:
        """The work in a folder, which may be a class or one student's project."""
        if platforms.uploads_in(folder.entries):
            return self.split(folder)
        leads = self._leads(folder.entries)
        if len(leads) == 1 and isinstance(inner := leads[0], Folder) and inner.name != "src":
            found = self.sort(inner)  # a class in a wrapper, a class of one, or part of a project
            is_students_zip = folder.origin.lower().endswith(".zip") and _is_personal(folder)
            is_class_of_one = _is_personal(inner) and folder.entries == leads
            if found[0].known_by != "whole" or (is_class_of_one and not is_students_zip):
                return found
        return self.split(folder) if self._is_class(leads) else [Work(folder.name, folder, "whole")]

    def split(self, folder: Folder) -> list[Work]:
        """The work in a folder that is known to be a class."""
        uploads = platforms.uploads_in(folder.entries)
        rest = [each for each in folder.entries if each not in uploads]
        leads = self._leads(rest)
        prefix = platforms.assignment_prefix(folder, [e for e in leads if isinstance(e, Folder)])
        found = _by_student(folder, uploads)
        for lead in sorted(leads, key=lambda each: isinstance(each, Folder)):
            if not isinstance(lead, Folder):
                found.append(self.loose(lead, rest))
            elif platforms.uploads_in(lead.entries):
                found += self.split(lead)
            else:
                found.append(Work(lead.name.removeprefix(prefix) or lead.name, lead, "folder"))
        return found

    def loose(self, file: Entry, beside: Sequence[Entry]) -> Work:
        """A file that is a submission by itself, with what it needs of the files beside it."""
        name = PurePath(file.origin).name
        entries = self.outlines.with_helpers(file, beside)
        return Work(name, Folder(name, file.origin, entries), "file")

    def _leads(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries that could each be somebody's work, and are not just part of another."""
        outlines = self.outlines
        likely = [each for each in entries if self._may_be_work(each)]
        used = Counter(name for each in likely for name in outlines[each].uses)
        leads: set[Entry] = set()
        taken: set[Entry] = set()
        for entry in sorted(likely, key=lambda e: (e.stem in used, not outlines[e].is_program)):
            # A bot is somebody's even if a classmate's imports it.
            if entry not in taken or outlines[entry].is_bot or platforms.is_repository(entry):
                leads.add(entry)
                taken.update(outlines.with_helpers(entry, entries))
        coders = {each.stem for each in leads if outlines[each].is_code}
        return [e for e in likely if e in leads and (outlines[e].is_code or e.stem not in coders)]

    def _may_be_work(self, entry: Entry) -> bool:
        outline = self.outlines[entry]
        if isinstance(entry, Folder):
            is_ours = any(name.endswith(".noughts") for name in entry.left_out)  # an earlier --out
            return outline.is_code or (_is_personal(entry) and not is_ours)
        if outline.is_scaffolding or (isinstance(entry, File) and entry.suffix in names.TEACHERS):
            return False
        is_lost = isinstance(entry, Unread) and bool(entry.problem)
        return outline.is_program or is_lost or _is_personal(entry)

    def _is_class(self, leads: Sequence[Entry]) -> bool:
        programs = [each for each in leads if self.outlines[each].is_program]
        if any(each.name == "src" for each in programs):
            return False
        if programs and not any(map(_is_personal, programs)):
            return any(isinstance(e, Folder) and platforms.uploads_in(e.entries) for e in programs)
        return len(programs) > 1 or sum(map(_is_personal, leads)) > 1


def _is_personal(entry: Entry) -> bool:
    return not names.is_stock(entry.stem) or platforms.is_repository(entry)


def _by_student(export: Folder, uploads: dict[Entry, platforms.Upload]) -> list[Work]:
    """Gather each student's uploads. Of two with one name, the later counts."""
    latest: defaultdict[platforms.Student, dict[str, Entry]] = defaultdict(dict)
    for student, _, entry in sorted(uploads.values(), key=lambda each: each[:2]):
        latest[student][entry.name] = entry
    found = []
    for student, by_name in latest.items():
        entries = list(by_name.values())
        shared = f"{export.origin}/{student.name}_*{student.id}_*"
        folder = Folder(student.name, shared if entries[1:] else entries[0].origin, entries)
        found.append(Work(student.name, folder, "platform", student.id))
    return found
