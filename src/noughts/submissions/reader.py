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
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePath

from noughts.rules import InvalidOptionError
from noughts.submissions import names
from noughts.submissions.notebooks import code_of
from noughts.submissions.trees import Entry, File, Folder, Unread
from noughts.text import printable

MB = 1_000_000
CLASS_FILES, CLASS_BYTES = 50_000, 1000 * MB
STUDENT_FILES, STUDENT_BYTES = 2000, 100 * MB
MAX_ZIPS = 4  # one inside another
MAX_DEPTH = 30  # of folders

_SAVED_AS_TEXT = re.compile(r"(.+\.(?:py|java|c|cpp))(?:-\d+)?\.txt", re.IGNORECASE)
_ENCRYPTED = 1  # a bit of a member's flags
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others can outgrow their stated size


class RefusedError(Exception):
    """Why something is not read, as the rest of a sentence that starts with its name."""


@dataclass
class Allowance:
    """How much may be taken, and how much has been."""

    max_files: int
    max_bytes: int
    files: int = 0
    size: int = 0

    def take(self, files: int, size: int) -> None:
        """Count some more, or refuse."""
        self.files, self.size = self.files + files, self.size + size
        if self.files > self.max_files:
            raise RefusedError(f"is over the limit of {self.max_files:,} files")
        if self.size > self.max_bytes:
            raise RefusedError(f"is over the limit of {self.max_bytes // MB:,} MB")


class Reader:
    """Reads the paths of one command, and unpacks into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._places = (scratch / str(number) for number in count())
        self._total = Allowance(CLASS_FILES, CLASS_BYTES)

    def read(self, path: Path) -> Entry:
        """The tree of a path that the teacher gave. Trouble further down stays in the tree."""
        self._total = Allowance(CLASS_FILES, CLASS_BYTES)
        name = os.path.basename(os.path.abspath(path))
        try:
            if path.is_dir():
                return self._folder(name, path, depth=0)
            if not stat.S_ISREG(path.stat().st_mode):
                raise RefusedError("is not an ordinary file")
            if path.suffix.lower() == ".zip":
                return self._zip(File(name, str(path), path, 0), None, zips=1)
            return self._file(File(name, str(path), path, path.stat().st_size))
        except OSError as error:
            raise InvalidOptionError(f"Cannot read {printable(path)}: {error.strerror}.") from None
        except RefusedError as error:
            raise InvalidOptionError(f"{printable(path)} {error}.") from None

    def _folder(self, name: str, path: Path, depth: int) -> Folder:
        folder, children = Folder(name, str(path)), sorted(path.iterdir())
        self._total.take(len(children), 0)
        for child in children:
            if names.is_clutter(child.name) or os.path.exists(child / "pyvenv.cfg"):
                folder.left_out.add(child.name)
            else:
                folder.entries.append(self._child(child, depth + 1))
        return folder

    def _child(self, path: Path, depth: int) -> Entry:
        try:
            # Only a link in the folder that was named can be the teacher's own.
            if path.is_symlink() and (depth > 1 or _leads_back(path)):
                return Unread(path.name, str(path))
            if path.is_dir() and depth > MAX_DEPTH:
                return _refused(path.name, str(path), f"is over {MAX_DEPTH} folders deep")
            if path.is_dir():
                return self._folder(path.name, path, depth)
            if not path.is_file():
                return Unread(path.name, str(path))
            size = path.stat().st_size
        except PermissionError as error:
            return _refused(path.name, str(path), f"cannot be read: {error.strerror}")
        return self._file(File(path.name, str(path), path, size))

    def _file(self, file: File, allowance: Allowance | None = None, zips: int = 0) -> Entry:
        """A file as it is best used: a zip as a folder, and code under a name that runs."""
        if file.suffix in names.NOT_COPIED:
            return Unread(file.name, file.origin)
        if found := _SAVED_AS_TEXT.fullmatch(file.name):
            return replace(file, name=found[1])
        try:
            if file.suffix == ".zip":
                allowance = allowance or Allowance(STUDENT_FILES, STUDENT_BYTES)
                return self._zip(file, allowance, zips + 1)
            return self._notebook(file) if file.suffix == ".ipynb" else file
        except RefusedError as error:
            self._total.take(0, 0)  # if it is the whole class that is too large, say that
            return _refused(file.name, file.origin, str(error))

    def _notebook(self, file: File) -> File:
        Allowance(STUDENT_FILES, STUDENT_BYTES).take(1, file.size)
        try:
            code = code_of(file.path.read_bytes())
        except (ValueError, PermissionError):
            raise RefusedError("cannot be read as a notebook") from None
        return self._store(f"{file.stem}.py", file.origin, code)

    def _zip(self, file: File, allowance: Allowance | None, zips: int) -> Folder:
        """Unpack a zip. One that is a student's has an allowance, shared with those inside it."""
        if zips > MAX_ZIPS:
            raise RefusedError(f"is over the limit of {MAX_ZIPS} zips, one inside another")
        root = Folder(file.stem, file.origin)
        with _damage_refused():
            archive = zipfile.ZipFile(file.path)
        with archive:
            members = _members(archive, root)
            sizes = [info.file_size for *_, info in members]
            if allowance:
                allowance.take(len(sizes), sum(sizes))
            self._total.take(len(sizes), sum(size for size in sizes if size <= STUDENT_BYTES))
            for folder, name, info in members:
                origin = f"{folder.origin}/{name}"
                if info.file_size > STUDENT_BYTES:
                    why = f"is over the limit of {STUDENT_BYTES // MB} MB"
                    folder.entries.append(_refused(name, origin, why))
                    continue
                with _damage_refused(), archive.open(info) as member:
                    data = member.read(info.file_size + 1)
                folder.entries.append(self._file(self._store(name, origin, data), allowance, zips))
        return root

    def _store(self, name: str, origin: str, data: bytes) -> File:
        path = next(self._places)
        return File(name, origin, path, path.write_bytes(data))


def _members(archive: zipfile.ZipFile, root: Folder) -> list[tuple[Folder, str, zipfile.ZipInfo]]:
    """Make a zip's folders under `root`, and list the files to be unpacked into them."""
    folders: dict[tuple[Folder, str], Folder] = {}
    members = []
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        *above, name = re.split(r"[/\\]", info.filename)
        folder = root
        for depth, part in enumerate(each for each in above if each.strip(".")):
            if names.is_clutter(part):
                folder.left_out.add(part)
                break
            if depth >= MAX_DEPTH:
                raise RefusedError(f"is over the limit of {MAX_DEPTH} folders, one inside another")
            if (folder, part) not in folders:
                folders[folder, part] = Folder(part, f"{folder.origin}/{part}")
                folder.entries.append(folders[folder, part])
            folder = folders[folder, part]
        else:
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            if names.is_clutter(name):
                folder.left_out.add(name)
            elif is_link or PurePath(name).suffix.lower() in names.NOT_COPIED:
                folder.entries.append(Unread(name, f"{folder.origin}/{name}"))
            elif info.flag_bits & _ENCRYPTED:
                raise RefusedError("needs a password")
            elif info.compress_type not in _METHODS:
                raise RefusedError("is compressed in an unusual way; unpack it first")
            elif name:
                members.append((folder, name, info))
        if len(folders) > CLASS_FILES:
            raise RefusedError(f"is over the limit of {CLASS_FILES:,} files")
    return members


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise RefusedError(f"cannot be read: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise RefusedError("is damaged, or is not a zip") from None


def _refused(name: str, origin: str, why: str) -> Unread:
    return Unread(name, origin, f"{printable(PurePath(origin).name)} {why}.")


def _leads_back(link: Path) -> bool:
    return link.parent.resolve().is_relative_to(os.path.realpath(link))
