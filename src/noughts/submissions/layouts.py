"""Working out whether a folder is a class or a project, and which of its parts are whose.

In doubt a folder is split: a spare row does less harm than a student who has none.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

from noughts.submissions.attempts import latest_work
from noughts.submissions.data_files import data_names
from noughts.submissions.file_names import (
    DATA_SUFFIXES,
    DOCUMENT_SUFFIXES,
    is_assignment_name,
    is_build_file,
    is_generic_name,
    is_part_name,
    is_side_name,
)
from noughts.submissions.platforms import (
    Student,
    Upload,
    assignment_prefix,
    is_repository,
    uploads_in,
)
from noughts.submissions.sources import Source, read_source
from noughts.submissions.summaries import Summaries
from noughts.submissions.trees import Entry, File, Folder, may_hide_work

Layout = Literal["single", "class"]  # a path is one student's work, or a class


class StudentWork(NamedTuple):
    """What one student handed in.

    `identified_by` says what marks it as one student's: it is a file or a folder in a class, a
    platform has named it, or it is the whole of what was given.
    """

    name: str
    folder: Folder
    identified_by: Literal["file", "folder", "platform", "whole"]
    id: str = ""  # what the platform calls them, which tells namesakes apart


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
            is_students_zip = folder.is_archive and _may_name_a_student(folder)
            is_class_of_one = _may_name_a_student(inner) and folder.entries == candidates
            is_inside = found[0].identified_by != "whole" or (
                is_class_of_one and not is_students_zip
            )
            if is_inside and (is_certain(found) or not is_repository(folder)):
                return found
        if self._is_class(folder, candidates):
            return self.split_class(folder)
        return [StudentWork(folder.name, folder, "whole")]

    def sort_as_single(self, folder: Folder) -> list[StudentWork]:
        """A folder as one student's work. If a platform has named just one, it is theirs."""
        found = self.split_class(folder)
        if len(found) == 1 and found[0].identified_by == "platform":
            return found
        return [StudentWork(folder.name, folder, "whole")]

    def sort_as_class(self, folder: Folder) -> list[StudentWork]:
        """A folder as a class. If it holds only a folder, that may be a wrapper around it."""
        found = self.split_class(folder)
        if len(found) != 1 or found[0].identified_by != "folder":
            return found
        inner = found[0].folder
        is_wrapper = folder.is_archive or inner.name == folder.name or is_generic_name(inner.name)
        if is_wrapper or any(
            each.identified_by in ("folder", "platform") for each in self.sort(inner)
        ):
            return self.sort_as_class(inner) or found
        return found

    def split_class(self, folder: Folder) -> list[StudentWork]:
        """The work in a folder that is known to be a class."""
        uploads = uploads_in(folder.entries)
        rest = [each for each in folder.entries if each not in uploads]
        candidates = self._candidates(rest)
        subfolders = [each for each in candidates if isinstance(each, Folder)]
        prefix = assignment_prefix(folder, subfolders)
        found = self._by_student(folder, uploads)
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
        opened = {name for each in entries for name in data_names(each)}
        entries += [each for each in beside if each.name in opened and isinstance(each, File)]
        return StudentWork(name, Folder(name, file.origin, entries), "file")

    def _by_student(self, export: Folder, uploads: dict[Entry, Upload]) -> list[StudentWork]:
        """Gather each student's uploads."""
        theirs: defaultdict[Student, list[Upload]] = defaultdict(list)
        for upload in uploads.values():
            theirs[upload.student].append(upload)
        found = []
        for student, own in sorted(theirs.items()):
            pattern = f"{export.origin}/*{student.name}*"
            origin = own[0].entry.origin if len(own) == 1 else pattern
            folder = Folder(student.name, origin, latest_work(own, self.summaries))
            found.append(StudentWork(student.name, folder, "platform", student.id))
        return found

    def _candidates(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries that could each be somebody's work, and are not just part of another."""
        summaries = self.summaries
        opened = {name for each in entries for name in data_names(each)}
        likely = [
            each
            for each in entries
            if self._may_be_work(each) and not (isinstance(each, File) and each.name in opened)
        ]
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
            return summary.is_code or may_hide_work(entry) or _may_name_a_student(entry)
        if summary.is_scaffolding or entry.suffix in DATA_SUFFIXES or is_build_file(entry.name):
            return False
        return summary.is_program or may_hide_work(entry) or _may_name_a_student(entry)

    def _is_class(self, folder: Folder, candidates: Sequence[Entry]) -> bool:
        """Whether a folder's candidates are several students' work, and not a project's parts."""
        programs = [each for each in candidates if self.summaries[each].is_program]
        if any(each.name == "src" for each in programs):
            return False
        if any(isinstance(each, Folder) and uploads_in(each.entries) for each in programs):
            return True
        if is_repository(folder):
            return sum(map(is_repository, candidates)) > 1
        if not programs:
            return sum(map(_may_name_a_student, candidates)) > 1
        mains = [each for each in programs if not is_side_name(each.stem)] or programs[:1]
        has_build_file = any(is_build_file(each.name) for each in folder.entries)
        if has_build_file and all(is_assignment_name(each.stem) for each in mains):
            return False
        if not any(map(_may_name_a_student, mains)):
            return self._count_unrelated(mains, folder) > 1
        return len(mains) > 1 or self._has_classmates(mains[0], candidates)

    def _count_unrelated(self, programs: Sequence[Entry], folder: Folder) -> int:
        """How many of some programs with generic names could each have been handed in alone.

        Programs that share a helper count as one. Bots do not, as a course may supply the helper.
        """
        needs = {each: self.summaries.with_helpers(each, folder.entries)[1:] for each in programs}
        helpers = {each for needed in needs.values() for each in needed}
        taken: set[Entry] = set()
        names = set()  # game.py and game.ipynb have one name by now
        for program, needed in needs.items():
            source = _python_source(program)
            if isinstance(program, Folder):
                is_separate = program.is_archive
            elif source and source.has_move_function:
                is_separate = not source.is_starter
            else:
                is_separate = not is_part_name(program.stem) and taken.isdisjoint(needed)
            if is_separate and program not in helpers:
                names.add(program.name)
            taken.update(needed)
        return len(names)

    def _has_classmates(self, program: Entry, candidates: Sequence[Entry]) -> bool:
        """Whether what is beside a folder's only program was handed in by other students."""
        others = [
            each
            for each in candidates
            if _may_name_a_student(each) and not self.summaries[each].is_program
        ]
        if isinstance(program, Folder):
            return any(isinstance(each, Folder) or _has_document(each) for each in others)
        return not is_assignment_name(program.stem) and any(map(_has_document, others))


def is_certain(found: Sequence[StudentWork]) -> bool:
    """Whether a platform or their repositories mark these students, so that it is no guess."""
    return all(each.identified_by == "platform" for each in found) or (
        len(found) > 1 and all(is_repository(each.folder) for each in found)
    )


def _may_name_a_student(entry: Entry) -> bool:
    return not is_generic_name(entry.stem) or is_repository(entry)


def _has_document(entry: Entry) -> bool:
    """Whether an entry is or holds an essay, say, or something that cannot be read."""
    if isinstance(entry, Folder):
        return any(map(_has_document, entry.entries))
    return entry.suffix in DOCUMENT_SUFFIXES or may_hide_work(entry)


def _python_source(entry: Entry) -> Source | None:
    return read_source(entry.path) if isinstance(entry, File) and entry.suffix == ".py" else None
