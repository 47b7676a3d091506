"""Working out whether a folder is a class or a project, and which of its parts are whose.

In doubt a folder is split: a spare row does less harm than a student who has none.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

from noughts.submissions.file_names import DATA_SUFFIXES, is_generic_name
from noughts.submissions.platforms import (
    Student,
    Upload,
    assignment_prefix,
    is_repository,
    uploads_in,
)
from noughts.submissions.summaries import Summaries
from noughts.submissions.trees import Entry, File, Folder, SkippedFile


class StudentWork(NamedTuple):
    """What one student handed in.

    `identified_by` says what marks it as one student's: it is a file or a folder in a class, a
    platform has named it, or it is the whole of what was given.
    """

    name: str
    folder: Folder
    identified_by: Literal["file", "folder", "platform", "whole"]
    id: str = ""  # the platform's, which tells namesakes apart


class WorkSorter:
    """Sorts trees into each student's work."""

    def __init__(self) -> None:
        self.summaries = Summaries()

    def sort(self, folder: Folder) -> list[StudentWork]:
        """The work in a folder, which may be a class or one student's project."""
        if uploads_in(folder.entries):
            return self.split_class(folder)
        candidates = self._candidates(folder.entries)
        inner = candidates[0] if len(candidates) == 1 else None
        if isinstance(inner, Folder) and inner.name != "src":
            found = self.sort(inner)  # a class in a wrapper, a class of one, or part of a project
            is_students_zip = folder.origin.lower().endswith(".zip") and _may_name_a_student(folder)
            is_class_of_one = _may_name_a_student(inner) and folder.entries == candidates
            if found[0].identified_by != "whole" or (is_class_of_one and not is_students_zip):
                return found
        if self._is_class(candidates):
            return self.split_class(folder)
        return [StudentWork(folder.name, folder, "whole")]

    def split_class(self, folder: Folder) -> list[StudentWork]:
        """The work in a folder that is known to be a class."""
        uploads = uploads_in(folder.entries)
        rest = [each for each in folder.entries if each not in uploads]
        candidates = self._candidates(rest)
        subfolders = [each for each in candidates if isinstance(each, Folder)]
        prefix = assignment_prefix(folder, subfolders)
        found = _by_student(folder, uploads)
        for candidate in sorted(candidates, key=lambda each: isinstance(each, Folder)):
            if not isinstance(candidate, Folder):
                found.append(self.single_file(candidate, rest))
            elif uploads_in(candidate.entries):
                found += self.split_class(candidate)
            else:
                name = candidate.name.removeprefix(prefix) or candidate.name
                found.append(StudentWork(name, candidate, "folder"))
        return found

    def single_file(self, file: Entry, beside: Sequence[Entry]) -> StudentWork:
        """A file that is a submission by itself, with what it needs of the files beside it."""
        name = PurePath(file.origin).name
        entries = self.summaries.with_helpers(file, beside)
        return StudentWork(name, Folder(name, file.origin, entries), "file")

    def _candidates(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries that could each be somebody's work, and are not just part of another."""
        summaries = self.summaries
        likely = [each for each in entries if self._may_be_work(each)]
        used = {name for each in likely for name in summaries[each].uses}

        def helpers_last(entry: Entry) -> tuple[bool, bool]:
            return entry.stem in used, not summaries[entry].is_program

        chosen: set[Entry] = set()
        taken: set[Entry] = set()
        for entry in sorted(likely, key=helpers_last):
            # A bot is somebody's even if a classmate's imports it.
            if entry not in taken or summaries[entry].is_bot or is_repository(entry):
                chosen.add(entry)
                taken.update(summaries.with_helpers(entry, entries))
        # Beside ann.py, ann.pdf is no second student.
        stems_with_code = {each.stem for each in chosen if summaries[each].is_code}
        return [
            each
            for each in likely
            if each in chosen and (summaries[each].is_code or each.stem not in stems_with_code)
        ]

    def _may_be_work(self, entry: Entry) -> bool:
        """Whether an entry could be a student's work, and is not the teacher's or a tool's."""
        summary = self.summaries[entry]
        if isinstance(entry, Folder):
            # A folder that an earlier --out has filled holds a hidden manifest of ours.
            is_results = any(name.endswith(".noughts") for name in entry.clutter)
            return summary.is_code or (_may_name_a_student(entry) and not is_results)
        if summary.is_scaffolding or (isinstance(entry, File) and entry.suffix in DATA_SUFFIXES):
            return False
        is_unreadable = isinstance(entry, SkippedFile) and bool(entry.problem)
        return summary.is_program or is_unreadable or _may_name_a_student(entry)

    def _is_class(self, candidates: Sequence[Entry]) -> bool:
        """Whether these candidates are several students' work, rather than one project's parts."""
        programs = [each for each in candidates if self.summaries[each].is_program]
        if any(each.name == "src" for each in programs):
            return False
        if programs and not any(map(_may_name_a_student, programs)):
            return any(isinstance(each, Folder) and uploads_in(each.entries) for each in programs)
        return len(programs) > 1 or sum(map(_may_name_a_student, candidates)) > 1


def _may_name_a_student(entry: Entry) -> bool:
    return not is_generic_name(entry.stem) or is_repository(entry)


def _by_student(export: Folder, uploads: dict[Entry, Upload]) -> list[StudentWork]:
    """Gather each student's uploads. Of two with one name, the later counts."""
    latest: defaultdict[Student, dict[str, Entry]] = defaultdict(dict)
    for upload in sorted(uploads.values(), key=lambda each: (each.student, each.number)):
        latest[upload.student][upload.entry.name] = upload.entry
    found = []
    for student, by_name in latest.items():
        entries = list(by_name.values())
        if len(entries) == 1:
            origin = entries[0].origin
        else:
            origin = f"{export.origin}/{student.name}_*{student.id}_*"
        folder = Folder(student.name, origin, entries)
        found.append(StudentWork(student.name, folder, "platform", student.id))
    return found
