"""What was handed in, as a tree in which an archive is just another folder."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from noughts.submissions.file_names import CLOSED_SUFFIXES


@dataclass(frozen=True)
class _NamedFile:
    """What every file in the tree has, whether or not it is graded."""

    name: str
    origin: str  # the path that the teacher would recognise

    @property
    def stem(self) -> str:
        """The name by which another file would refer to it."""
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        """The ending of its name, such as ".py", in lower case."""
        return PurePath(self.name).suffix.lower()


@dataclass(frozen=True)
class File(_NamedFile):
    """A file, under the name by which it would be run."""

    path: Path  # where its bytes are
    size: int


@dataclass(eq=False)
class Folder:
    """A folder or an archive. `clutter` names what tools had made in it, which is left out."""

    name: str
    origin: str
    entries: list["Entry"] = field(default_factory=list)
    clutter: set[str] = field(default_factory=set)
    is_archive: bool = False

    @property
    def stem(self) -> str:
        """The name by which a file would refer to it."""
        return self.name


@dataclass(frozen=True)
class SkippedFile(_NamedFile):
    """Something that is not graded. If it has a `problem`, it may have held the student's work."""

    problem: str = ""
    picture: Path | None = None  # where its bytes are, if it is a picture that a window may show


Entry = File | Folder | SkippedFile


def walk(folder: Folder, *above: str) -> Iterator[tuple[PurePath, Entry]]:
    """Everything in a folder, at any depth, with its path from there."""
    for entry in folder.entries:
        yield PurePath(*above, entry.name), entry
        if isinstance(entry, Folder):
            yield from walk(entry, *above, entry.name)


def files_in(entry: Entry) -> list[File]:
    """The files of a folder, at any depth, or a file by itself."""
    entries = [each for _, each in walk(entry)] if isinstance(entry, Folder) else [entry]
    return [each for each in entries if isinstance(each, File)]


def may_hide_work(entry: Entry) -> bool:
    """Whether an entry is or holds something that cannot be read, and may be a student's work."""
    if isinstance(entry, Folder):
        return any(map(may_hide_work, entry.entries))
    return isinstance(entry, SkippedFile) and bool(entry.problem or entry.suffix in CLOSED_SUFFIXES)
