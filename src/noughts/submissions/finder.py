"""From the paths that a teacher gives to each student's work, under a name of its own."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

from noughts.rules import InvalidOptionError
from noughts.submissions import names, platforms
from noughts.submissions.layouts import Sorter, Work
from noughts.submissions.reader import Reader
from noughts.submissions.trees import Entry, File, Folder, files_in
from noughts.text import printable


class Finder(Sorter):
    """Finds the work for one command, and unpacks into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        super().__init__()
        self.reader = Reader(scratch)

    def find(self, paths: Iterable[str | os.PathLike[str]]) -> list[Work]:
        """The work in files, folders and zips. What is given twice is found once."""
        found: list[Work] = []
        files: defaultdict[Path, list[Entry]] = defaultdict(list)
        given = {os.path.realpath(each): _checked(each) for each in paths}
        for path in given.values():
            tree = self.reader.read(path)
            if isinstance(tree, Folder) and not platforms.uploads_in([tree]):
                if not tree.entries and len(given) == 1:
                    raise InvalidOptionError(f"There is no submission in {printable(path)}.")
                works = self.sort(tree)
                if len(given) > 1 and works[0].known_by == "whole":
                    works = [Work(tree.name, tree, "whole")]  # not named after a folder inside
                found += self.without_starters(works)
            else:
                files[path.parent].append(tree)
        for parent, entries in files.items():
            found += self._named_files(Folder(parent.name, str(parent), entries))
        return told_apart(list({each.folder.origin: each for each in found}.values()))

    def without_starters(self, found: Sequence[Work]) -> list[Work]:
        """Leave out a program that classmates have too, where a longer one stands apart from it."""
        code = [[f for f in files_in(work.folder) if self.outlines[f].is_code] for work in found]
        digests = {file: _digest(file) for files in code for file in files}
        owners = Counter(digest for files in code for digest in {digests[each] for each in files})
        result = []
        for work, files in zip(found, code, strict=True):
            own = [each for each in files if owners[digests[each]] == 1]
            starters = {each for each in files if each not in own and self._is_starter(each, own)}
            result.append(work._replace(folder=_without(work.folder, starters)))
        return result

    def _is_starter(self, shared: File, own: Sequence[File]) -> bool:
        outlines, folder = self.outlines, PurePath(shared.origin).parent
        twins = {each.stem for each in own if PurePath(each.origin).parent != folder}
        is_needed = shared.stem not in twins and any(
            shared.stem in outlines[each].uses or each.stem in outlines[shared].uses for each in own
        )
        is_outdone = any(outlines[each].is_program and each.size > shared.size for each in own)
        return outlines[shared].is_program and is_outdone and not is_needed

    def _named_files(self, given: Folder) -> list[Work]:
        """Files that were named one by one: each is a submission unless another needs it."""
        if platforms.uploads_in(given.entries):
            return self.split(given)
        beside = self._with_neighbours(given)
        found: list[Work] = []
        for entry in sorted(given.entries, key=lambda each: self._rank(each, given.entries)):
            if self.outlines[entry].is_bot or all(entry not in w.folder.entries for w in found):
                found.append(self.loose(entry, beside))
        return found

    def _rank(self, entry: Entry, among: Sequence[Entry]) -> tuple[bool, bool]:
        is_used = any(entry.stem in self.outlines[each].uses for each in among)
        return is_used, self.outlines[entry].is_code and not self.outlines[entry].is_program

    def _with_neighbours(self, given: Folder) -> list[Entry]:
        """The files, and those beside them on the disk that they refer to."""
        found, unread = list(given.entries), []
        with suppress(OSError):
            origins = {each.origin for each in found}
            unread = [path for path in Path(given.origin).iterdir() if str(path) not in origins]
        for entry in found:
            for path in [each for each in unread if each.stem in self.outlines[entry].uses]:
                unread.remove(path)
                if path.is_dir() or (path.is_file() and path.suffix.lower() in names.CODE):
                    found.append(self.reader.read(path))
        return found


def told_apart(found: Sequence[Work]) -> list[Work]:
    """Give namesakes their number on the platform or their folder; failing that, count them."""
    uses = Counter(each.name.casefold() for each in found)
    result: dict[str, Work] = {}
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


def _checked(path: str | os.PathLike[str]) -> Path:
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
    kept = [each for each in folder.entries if each not in unwanted]
    return replace(
        folder, entries=[_without(e, unwanted) if isinstance(e, Folder) else e for e in kept]
    )
