"""Reading files, folders and archives into a tree, within limits.

What is unpacked gets a number for its name, so no name in an archive can say where it is written.
"""

import errno
import os
import re
import stat
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple

from noughts.rules import InvalidOptionError
from noughts.submissions.archives import Member, archive_stem, open_archive
from noughts.submissions.file_names import PICTURE_SUFFIXES, SKIPPED_SUFFIXES, is_clutter
from noughts.submissions.languages import CODE_SUFFIXES
from noughts.submissions.limits import (
    MAX_CLASS_BYTES,
    MAX_CLASS_FILES,
    MAX_CLASS_PICTURE_BYTES,
    MAX_PICTURE_BYTES,
    MAX_STUDENT_BYTES,
    Quota,
    RefusedError,
)
from noughts.submissions.notebooks import code_of
from noughts.submissions.results import without_results
from noughts.submissions.trees import Entry, File, Folder, SkippedFile
from noughts.text import printable

MAX_ARCHIVE_DEPTH = 4
MAX_FOLDER_DEPTH = 30

_SAVED_AS_TEXT = re.compile(r"(?P<name>.+(?P<suffix>\.[a-z+]+))(?:-\d+)?\.txt", re.IGNORECASE)
_TOO_DEEP = f"is over the limit of {MAX_FOLDER_DEPTH} folders, one inside another"


class _Placed(NamedTuple):
    """A file in an archive, and the folder of our tree that it is to be unpacked into."""

    folder: Folder
    name: str
    member: Member


class TreeReader:
    """Reads the paths of one command, and unpacks into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch_paths = (scratch / str(number) for number in count())
        self._picture_quota = Quota(MAX_CLASS_FILES, MAX_CLASS_PICTURE_BYTES)
        self._class_quota = Quota(MAX_CLASS_FILES, MAX_CLASS_BYTES)

    def read(self, path: Path) -> Entry:
        """The tree of a path that the teacher gave. Trouble further down stays in the tree."""
        self._class_quota = Quota(MAX_CLASS_FILES, MAX_CLASS_BYTES)
        name = os.path.basename(os.path.abspath(path))
        try:
            if path.is_dir():
                return without_results(self._read_folder(name, path, depth=0))
            if not stat.S_ISREG(path.stat().st_mode):
                raise RefusedError("is not an ordinary file")
            file = File(name, str(path), path, path.stat().st_size)
            if archive_stem(name):
                return without_results(self._read_archive(file, None, archive_depth=1))
            return self._read_file(file)
        except OSError as error:
            verb = "unpack" if error.errno == errno.ENOSPC else "read"
            raise InvalidOptionError(
                f"Cannot {verb} {printable(path)}: {error.strerror}."
            ) from None
        except RefusedError as error:
            raise InvalidOptionError(f"{printable(path)} {error}.") from None

    def _read_folder(self, name: str, path: Path, depth: int) -> Folder:
        folder, children = Folder(name, str(path)), sorted(path.iterdir())
        self._class_quota.use(len(children), 0)
        for child in children:
            if is_clutter(child.name) or os.path.exists(child / "pyvenv.cfg"):
                folder.clutter.add(child.name)
            else:
                folder.entries.append(self._read_child(child, depth + 1))
        return folder

    def _read_child(self, path: Path, depth: int) -> Entry:
        """The tree of something inside a folder, `depth` levels below the path that was given."""
        try:
            # Only a link in the folder that was named can be the teacher's own.
            if path.is_symlink() and (depth > 1 or _points_to_ancestor(path)):
                return SkippedFile(path.name, str(path))
            if path.is_dir() and depth > MAX_FOLDER_DEPTH:
                return _refused(path.name, str(path), _TOO_DEEP)
            if path.is_dir():
                return self._read_folder(path.name, path, depth)
            if not path.is_file():
                return SkippedFile(path.name, str(path))
            size = path.stat().st_size
        except PermissionError as error:
            return _refused(path.name, str(path), f"cannot be read: {error.strerror}")
        return self._read_file(File(path.name, str(path), path, size))

    def _read_file(self, file: File, quota: Quota | None = None, archive_depth: int = 0) -> Entry:
        """A file's entry. An archive becomes a folder, and a notebook or `.py.txt` source code."""
        if file.suffix in SKIPPED_SUFFIXES:
            is_wanted = self._wants_picture(file.name, file.size)
            return SkippedFile(file.name, file.origin, picture=file.path if is_wanted else None)
        found = _SAVED_AS_TEXT.fullmatch(file.name)
        if found and found["suffix"].lower() in CODE_SUFFIXES:
            return replace(file, name=found["name"])
        try:
            if archive_stem(file.name):
                return self._read_archive(file, quota or Quota(), archive_depth + 1)
            return self._read_notebook(file) if file.suffix == ".ipynb" else file
        except RefusedError as error:
            self._class_quota.check()  # if it is the whole class that is too large, say that
            return _refused(file.name, file.origin, str(error))

    def _wants_picture(self, name: str, size: int) -> bool:
        """Whether a file is a picture for which there is room. If so, it takes that room."""
        if PurePath(name).suffix.lower() not in PICTURE_SUFFIXES or size > MAX_PICTURE_BYTES:
            return False
        try:
            self._picture_quota.use(1, size)
        except RefusedError:
            return False
        return True

    def _unpack_picture(self, placed: _Placed) -> SkippedFile:
        """A picture's entry. One that is too large or damaged is left out, and costs nothing."""
        name, origin = placed.name, f"{placed.folder.origin}/{placed.name}"
        if self._wants_picture(name, placed.member.size):
            with suppress(RefusedError):
                unpacked = self._store(name, origin, placed.member.read())
                return SkippedFile(name, origin, picture=unpacked.path)
        return SkippedFile(name, origin)

    def _read_notebook(self, file: File) -> File:
        Quota().use(1, file.size)
        try:
            code = code_of(file.path.read_bytes())
        except (ValueError, PermissionError):
            raise RefusedError("cannot be read as a notebook") from None
        return self._store(f"{file.stem}.py", file.origin, code)

    def _read_archive(self, file: File, quota: Quota | None, archive_depth: int) -> Folder:
        """Unpack a zip or a tar file. A student's has a quota, which those inside it share.

        A member that cannot be read costs only its own place, unless no member can be read.
        """
        if archive_depth > MAX_ARCHIVE_DEPTH:
            raise RefusedError(f"is over the limit of {MAX_ARCHIVE_DEPTH} zips, one inside another")
        root = Folder(archive_stem(file.name), file.origin, is_archive=True)
        with open_archive(file.name, file.path, (quota or self._class_quota).max_bytes) as members:
            placed, pictures = _place_members(members, root)
            sizes = [each.member.size for each in placed]
            if quota:
                quota.use(len(sizes), sum(sizes))
            self._class_quota.use(
                len(sizes), sum(size for size in sizes if size <= MAX_STUDENT_BYTES)
            )
            refusals = []
            for folder, name, member in placed:
                origin = f"{folder.origin}/{name}"
                try:
                    Quota().use(1, member.size)
                    unpacked = self._store(name, origin, member.read())
                except RefusedError as error:
                    refusals.append(error)
                    folder.entries.append(_refused(name, origin, str(error)))
                else:
                    folder.entries.append(self._read_file(unpacked, quota, archive_depth))
            for picture in pictures:
                picture.folder.entries.append(self._unpack_picture(picture))
        if refusals and len(refusals) == len(placed):
            raise refusals[0]
        return root

    def _store(self, name: str, origin: str, data: bytes) -> File:
        """Write unpacked bytes to a new file in the scratch folder."""
        path = next(self._scratch_paths)
        path.write_bytes(data)
        return File(name, origin, path, len(data))


def _place_members(members: list[Member], root: Folder) -> tuple[list[_Placed], list[_Placed]]:
    """Make an archive's folders under `root`, and list the files and the pictures to unpack."""
    folders: dict[tuple[Folder, str], Folder] = {}
    placed, pictures = [], []
    for member in sorted(members, key=lambda each: each.path):
        *above, name = re.split(r"[/\\]", member.path)
        parts = [each for each in above if each.strip(".")]
        folder = root
        for part in parts[:MAX_FOLDER_DEPTH]:
            if is_clutter(part):
                folder.clutter.add(part)
                break
            if (folder, part) not in folders:
                folders[folder, part] = Folder(part, f"{folder.origin}/{part}")
                folder.entries.append(folders[folder, part])
            folder = folders[folder, part]
        else:  # no folder on the way was clutter
            if is_clutter(name):
                folder.clutter.add(name)
            elif PurePath(name).suffix.lower() in PICTURE_SUFFIXES and not member.is_link:
                pictures.append(_Placed(folder, name, member))
            elif member.is_link or PurePath(name).suffix.lower() in SKIPPED_SUFFIXES:
                folder.entries.append(SkippedFile(name, f"{folder.origin}/{name}"))
            elif name and len(parts) > MAX_FOLDER_DEPTH:
                placed.append(_Placed(folder, name, member._replace(read=_refuse_depth)))
            elif name:
                placed.append(_Placed(folder, name, member))
        if len(folders) > MAX_CLASS_FILES:
            raise RefusedError(f"is over the limit of {MAX_CLASS_FILES:,} files")
    return placed, pictures


def _refuse_depth() -> bytes:
    raise RefusedError(_TOO_DEEP)


def _refused(name: str, origin: str, why: str) -> SkippedFile:
    """The entry for something that may hold a student's work, but that cannot be read."""
    return SkippedFile(name, origin, f"{printable(PurePath(origin).name)} {why}.")


def _points_to_ancestor(link: Path) -> bool:
    """Whether a link leads to a folder that holds it, so that following it would never end."""
    return link.parent.resolve().is_relative_to(os.path.realpath(link))
