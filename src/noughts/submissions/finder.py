"""From the paths that a teacher gives to each student's work, under a name of its own."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

from noughts.rules import InvalidOptionError
from noughts.submissions.data_files import data_names
from noughts.submissions.languages import CODE_SUFFIXES
from noughts.submissions.layouts import Layout, StudentWork, WorkSorter, is_certain
from noughts.submissions.platforms import uploads_in
from noughts.submissions.reader import TreeReader
from noughts.submissions.trees import Entry, File, Folder, files_in
from noughts.text import brief, listed, printable

MAX_NAMES_SHOWN = 3


class WorkFinder(WorkSorter):
    """Finds the work for one command, and unpacks into `scratch`.

    `layout` says what every folder and archive is. Without it, `guesses` gets a sentence for each
    that could have been taken in another way. `folders` gets the tree of each.
    """

    def __init__(self, scratch: Path, layout: Layout | None = None) -> None:
        super().__init__()
        self._reader = TreeReader(scratch)
        self._layout = checked_layout(layout)
        self.guesses: list[str] = []
        self.folders: list[Folder] = []

    def find(self, paths: Iterable[str | os.PathLike[str]]) -> list[StudentWork]:
        """The work in files, folders and archives. What is given twice is found once."""
        found: list[StudentWork] = []
        files: defaultdict[Path, list[Entry]] = defaultdict(list)
        given = {os.path.realpath(each): _checked_path(each) for each in paths}
        for path in given.values():
            tree = self._reader.read(path)
            if isinstance(tree, Folder) and (self._layout == "class" or not uploads_in([tree])):
                found += self._work_in_folder(tree, is_alone=len(given) == 1)
            else:
                files[path.parent].append(tree)
        for parent, entries in files.items():
            found += self._work_in_files(Folder(parent.name, str(parent), entries))
        by_origin = {(each.folder.origin, each.id): each for each in found}
        return unique_names(list(by_origin.values()))

    def _work_in_folder(self, folder: Folder, *, is_alone: bool) -> list[StudentWork]:
        """The work in one folder or archive that was given."""
        self.folders.append(folder)
        if is_alone and not folder.entries:
            return []
        sort = {"single": self.sort_as_single, "class": self.sort_as_class, None: self.sort}
        found = sort[self._layout](folder) or self.sort_as_single(folder)
        if not self._layout and not is_certain(found):
            self._note_guess(folder, found)
        if not is_alone and found[0].identified_by == "whole":
            # It takes the name that was given, and not that of a folder inside it.
            found = [StudentWork(folder.name, folder, "whole")]
        return self._without_starters(found)

    def _note_guess(self, folder: Folder, found: Sequence[StudentWork]) -> None:
        """Say what a folder was taken for, if a flag would give another number of students."""
        path = printable(folder.origin)
        if len(found) > 1:
            self.guesses.append(
                f"Took {path} for a class of {_head_count(found)}. "
                "If it is one student's work, add --single."
            )
        elif len(as_class := self.sort_as_class(folder)) > 1:
            self.guesses.append(
                f"Took {path} for one student's work. "
                f"If it is a class of {_head_count(as_class)}, add --class."
            )

    def _without_starters(self, found: Sequence[StudentWork]) -> list[StudentWork]:
        """Leave out the starter files: programs that classmates have too, beside a longer one."""
        code_files = [
            [file for file in files_in(work.folder) if self.summaries[file].is_code]
            for work in found
        ]
        digests = {file: _digest(file) for files in code_files for file in files}
        students_with: Counter[bytes] = Counter()
        for files in code_files:
            students_with.update({digests[file] for file in files})
        result = []
        for work, files in zip(found, code_files, strict=True):
            own = [file for file in files if students_with[digests[file]] == 1]
            starters = {file for file in files if file not in own and self._is_starter(file, own)}
            result.append(work._replace(folder=_without(work.folder, starters)))
        return result

    def _is_starter(self, shared: File, own: Sequence[File]) -> bool:
        """Whether a file that classmates have too is replaced by the student's `own` files."""
        summaries = self.summaries
        folder = PurePath(shared.origin).parent
        has_namesake_elsewhere = any(
            file.stem == shared.stem and PurePath(file.origin).parent != folder for file in own
        )
        is_linked = any(
            shared.stem in summaries[file].uses or file.stem in summaries[shared].uses
            for file in own
        )
        is_needed = is_linked and not has_namesake_elsewhere
        has_longer = any(summaries[file].is_program and file.size > shared.size for file in own)
        return summaries[shared].is_program and has_longer and not is_needed

    def _work_in_files(self, given: Folder) -> list[StudentWork]:
        """The work in files that were named one by one. Each counts unless another needs it."""
        if uploads_in(given.entries):
            return self.split_class(given)
        beside = self._with_neighbours(given)
        found: list[StudentWork] = []
        for entry in sorted(
            given.entries, key=lambda each: self._helpers_last(each, given.entries)
        ):
            is_helper = any(entry in work.folder.entries for work in found)
            if self.summaries[entry].is_bot or not is_helper:
                found.append(self.single_file(entry, beside))
        return found

    def _helpers_last(self, entry: Entry, among: Sequence[Entry]) -> tuple[bool, bool]:
        """A sort key that puts the files that others use, and those that cannot run, last."""
        is_used = any(entry.stem in self.summaries[each].uses for each in among)
        return is_used, self.summaries[entry].is_code and not self.summaries[entry].is_program

    def _with_neighbours(self, given: Folder) -> list[Entry]:
        """The files, and those beside them on the disk that they refer to."""
        found = list(given.entries)
        unread = []
        with suppress(OSError):
            origins = {each.origin for each in found}
            unread = [path for path in Path(given.origin).iterdir() if str(path) not in origins]
        for entry in found:  # which grows, as a helper may have helpers
            for path in [each for each in unread if each.stem in self.summaries[entry].uses]:
                unread.remove(path)
                if path.is_dir() or (path.is_file() and path.suffix.lower() in CODE_SUFFIXES):
                    found.append(self._reader.read(path))
            opened = data_names(entry)
            for path in [each for each in unread if each.name in opened and each.is_file()]:
                unread.remove(path)
                found.append(self._reader.read(path))
        return found


def unique_names(found: Sequence[StudentWork]) -> list[StudentWork]:
    """Give namesakes their number on the platform or their folder; failing that, count them."""
    uses = Counter(each.name.casefold() for each in found)
    result: dict[str, StudentWork] = {}
    for work in found:
        name = work.name
        if uses[name.casefold()] > 1:
            above = Path(os.path.abspath(work.folder.origin)).parent.name
            name = f"{name} ({work.id})" if work.id else f"{above}/{name}"
        unique, number = printable(name), 1
        while unique.casefold() in result:
            number += 1
            unique = f"{printable(name)} ({number})"
        result[unique.casefold()] = work._replace(name=unique)
    return list(result.values())


def checked_layout(layout: Layout | None) -> Layout | None:
    """The option `layout`, or `InvalidOptionError` if it is none of its three values."""
    if layout not in (None, "single", "class"):
        raise InvalidOptionError(f'layout must be "single", "class" or None, not {brief(layout)}.')
    return layout


def _head_count(found: Sequence[StudentWork]) -> str:
    """How many students there are, and the first few names."""
    names = [printable(each.name, 30) for each in found[:MAX_NAMES_SHOWN]]
    more = [f"{len(found) - len(names):,} more"] if len(found) > len(names) else []
    return f"{len(found):,} ({listed(names + more)})"


def _checked_path(path: str | os.PathLike[str]) -> Path:
    if not os.fspath(path):  # as an unset shell variable gives; it is not the current folder
        raise InvalidOptionError("A path is empty.")
    return Path(path)


def _digest(file: File) -> bytes:
    try:
        with file.path.open("rb") as data:
            return hashlib.file_digest(data, "sha256").digest()
    except OSError:  # which is reported when the file is copied
        return os.fsencode(file.path)


def _without(folder: Folder, unwanted: set[File]) -> Folder:
    """A copy of a tree, less some files."""
    entries = [
        _without(entry, unwanted) if isinstance(entry, Folder) else entry
        for entry in folder.entries
        if entry not in unwanted
    ]
    return replace(folder, entries=entries)
