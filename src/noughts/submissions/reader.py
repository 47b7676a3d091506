"""Reading files, folders and zips into a tree, within limits.

What is unpacked gets a number for its name, so no name in a zip can say where it is written.
"""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple

from noughts.rules import InvalidOptionError
from noughts.submissions.file_names import SKIPPED_SUFFIXES, is_clutter
from noughts.submissions.limits import (
    MAX_CLASS_BYTES,
    MAX_CLASS_FILES,
    MAX_STUDENT_BYTES,
    MB,
    Quota,
    RefusedError,
)
from noughts.submissions.notebooks import code_of
from noughts.submissions.trees import Entry, File, Folder, SkippedFile
from noughts.text import printable

MAX_ZIP_DEPTH = 4
MAX_FOLDER_DEPTH = 30

_SAVED_AS_TEXT = re.compile(r"(.+\.(?:py|java|c|cpp))(?:-\d+)?\.txt", re.IGNORECASE)
_ENCRYPTED_FLAG = 1  # a bit of a member's flags
_SAFE_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others can outgrow their size


class _Member(NamedTuple):
    """A file in a zip, and the folder of our tree that it is to be unpacked into."""

    folder: Folder
    name: str
    info: zipfile.ZipInfo


class TreeReader:
    """Reads the paths of one command, and unpacks into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch_paths = (scratch / str(number) for number in count())
        self._class_quota = Quota(MAX_CLASS_FILES, MAX_CLASS_BYTES)

    def read(self, path: Path) -> Entry:
        """The tree of a path that the teacher gave. Trouble further down stays in the tree."""
        self._class_quota = Quota(MAX_CLASS_FILES, MAX_CLASS_BYTES)
        name = os.path.basename(os.path.abspath(path))
        try:
            if path.is_dir():
                return self._read_folder(name, path, depth=0)
            if not stat.S_ISREG(path.stat().st_mode):
                raise RefusedError("is not an ordinary file")
            if path.suffix.lower() == ".zip":
                return self._read_zip(File(name, str(path), path, 0), None, zip_depth=1)
            return self._read_file(File(name, str(path), path, path.stat().st_size))
        except OSError as error:
            raise InvalidOptionError(f"Cannot read {printable(path)}: {error.strerror}.") from None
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
                return _refused(path.name, str(path), f"is over {MAX_FOLDER_DEPTH} folders deep")
            if path.is_dir():
                return self._read_folder(path.name, path, depth)
            if not path.is_file():
                return SkippedFile(path.name, str(path))
            size = path.stat().st_size
        except PermissionError as error:
            return _refused(path.name, str(path), f"cannot be read: {error.strerror}")
        return self._read_file(File(path.name, str(path), path, size))

    def _read_file(self, file: File, quota: Quota | None = None, zip_depth: int = 0) -> Entry:
        """A file's entry. A zip becomes a folder, and a notebook or `.py.txt` a source file."""
        if file.suffix in SKIPPED_SUFFIXES:
            return SkippedFile(file.name, file.origin)
        if found := _SAVED_AS_TEXT.fullmatch(file.name):
            return replace(file, name=found[1])
        try:
            if file.suffix == ".zip":
                quota = quota or Quota()
                return self._read_zip(file, quota, zip_depth + 1)
            return self._read_notebook(file) if file.suffix == ".ipynb" else file
        except RefusedError as error:
            self._class_quota.check()  # if it is the whole class that is too large, say that
            return _refused(file.name, file.origin, str(error))

    def _read_notebook(self, file: File) -> File:
        Quota().use(1, file.size)
        try:
            code = code_of(file.path.read_bytes())
        except (ValueError, PermissionError):
            raise RefusedError("cannot be read as a notebook") from None
        return self._store(f"{file.stem}.py", file.origin, code)

    def _read_zip(self, file: File, quota: Quota | None, zip_depth: int) -> Folder:
        """Unpack a zip. A student's zip has a quota, which the zips inside it share."""
        if zip_depth > MAX_ZIP_DEPTH:
            raise RefusedError(f"is over the limit of {MAX_ZIP_DEPTH} zips, one inside another")
        root = Folder(file.stem, file.origin)
        with _refusing_damage():
            archive = zipfile.ZipFile(file.path)
        with archive:
            members = _list_members(archive, root)
            sizes = [member.info.file_size for member in members]
            if quota:
                quota.use(len(sizes), sum(sizes))
            self._class_quota.use(
                len(sizes), sum(size for size in sizes if size <= MAX_STUDENT_BYTES)
            )
            for folder, name, info in members:
                origin = f"{folder.origin}/{name}"
                if info.file_size > MAX_STUDENT_BYTES:
                    why = f"is over the limit of {MAX_STUDENT_BYTES // MB} MB"
                    folder.entries.append(_refused(name, origin, why))
                    continue
                with _refusing_damage(), archive.open(info) as stream:
                    data = stream.read(info.file_size + 1)
                unpacked = self._store(name, origin, data)
                folder.entries.append(self._read_file(unpacked, quota, zip_depth))
        return root

    def _store(self, name: str, origin: str, data: bytes) -> File:
        """Write unpacked bytes to a new file in the scratch folder."""
        path = next(self._scratch_paths)
        path.write_bytes(data)
        return File(name, origin, path, len(data))


def _list_members(archive: zipfile.ZipFile, root: Folder) -> list[_Member]:
    """Make a zip's folders under `root`, and list the files to be unpacked into them."""
    folders: dict[tuple[Folder, str], Folder] = {}
    members = []
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        *above, name = re.split(r"[/\\]", info.filename)
        folder = root
        for depth, part in enumerate(each for each in above if each.strip(".")):
            if is_clutter(part):
                folder.clutter.add(part)
                break
            if depth >= MAX_FOLDER_DEPTH:
                raise RefusedError(
                    f"is over the limit of {MAX_FOLDER_DEPTH} folders, one inside another"
                )
            if (folder, part) not in folders:
                folders[folder, part] = Folder(part, f"{folder.origin}/{part}")
                folder.entries.append(folders[folder, part])
            folder = folders[folder, part]
        else:  # no folder on the way was clutter
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            if is_clutter(name):
                folder.clutter.add(name)
            elif is_link or PurePath(name).suffix.lower() in SKIPPED_SUFFIXES:
                folder.entries.append(SkippedFile(name, f"{folder.origin}/{name}"))
            elif info.flag_bits & _ENCRYPTED_FLAG:
                raise RefusedError("needs a password")
            elif info.compress_type not in _SAFE_COMPRESSION:
                raise RefusedError("is compressed in an unusual way; unpack it first")
            elif name:
                members.append(_Member(folder, name, info))
        if len(folders) > MAX_CLASS_FILES:
            raise RefusedError(f"is over the limit of {MAX_CLASS_FILES:,} files")
    return members


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turn any error from reading a zip into a `RefusedError`."""
    try:
        yield
    except PermissionError as error:
        raise RefusedError(f"cannot be read: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise RefusedError("is damaged, or is not a zip") from None


def _refused(name: str, origin: str, why: str) -> SkippedFile:
    """The entry for something that may hold a student's work, but that cannot be read."""
    return SkippedFile(name, origin, f"{printable(PurePath(origin).name)} {why}.")


def _points_to_ancestor(link: Path) -> bool:
    """Whether a link leads to a folder that holds it, so that following it would never end."""
    return link.parent.resolve().is_relative_to(os.path.realpath(link))
