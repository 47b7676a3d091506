"""A temporary copy of each student's work, ready to run."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from noughts.rules import InvalidOptionError
from noughts.submissions.file_names import PROSE_SUFFIXES, without_forbidden_characters
from noughts.submissions.finder import WorkFinder
from noughts.submissions.layouts import Layout, StudentWork
from noughts.submissions.limits import Quota, RefusedError
from noughts.submissions.summaries import Summaries
from noughts.submissions.trees import File, Folder, SkippedFile, files_in, may_hide_work, walk
from noughts.text import listed, printable

MAX_NAMES_SHOWN = 4


@dataclass(frozen=True)
class Submission:
    """One student's work, copied to `folder`.

    `origins` gives the path that the teacher would recognise, for `folder` and for each of
    `files`. `problem` says why it cannot be graded.
    """

    name: str
    folder: Path
    files: tuple[Path, ...]
    origins: Mapping[Path, str]
    problem: str = ""
    id: str = ""  # what the platform's gradebook knows the student by


@contextmanager
def open_submissions(
    paths: Iterable[str | os.PathLike[str]],
    *,
    layout: Layout | None = None,
    warn: Callable[[str], None] = lambda guess: None,
) -> Iterator[list[Submission]]:
    """A submission for each student in some files, folders and archives, until the block ends.

    `warn` is told of each guess about whether a path is a class. `layout` overrules those.
    """
    if not (paths := list(paths)):
        raise InvalidOptionError("Give at least one file, folder or zip.")
    with scratch_folder() as scratch:
        finder = WorkFinder(scratch, layout)
        if not (found := finder.find(paths)):
            raise InvalidOptionError(f"There is no submission in {printable(paths[0])}.")
        for guess in finder.guesses:
            warn(guess)
        yield [copy_work(work, scratch, finder.summaries) for work in found]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder, by the name that a program running in it will see."""
    try:
        scratch = tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
    except OSError as error:
        raise InvalidOptionError(f"Cannot make a temporary folder: {error.strerror}.") from None
    with scratch as name:
        yield Path(name).resolve()


def copy_work(work: StudentWork, scratch: Path, summaries: Summaries) -> Submission:
    """Copy one student's work to a new folder in `scratch`."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    origins = {folder: work.folder.origin}
    files = files_in(work.folder)
    problem = why_ungradable(work.folder)
    try:
        Quota().use(len(files), sum(each.size for each in files))
        _copy_tree(_unwrapped(work.folder, summaries), folder, origins)
    except RefusedError as error:
        problem = f"It {error}."
    except OSError as error:
        problem = f"It could not be copied: {error.strerror}."
    copies = tuple(sorted(origins.keys() - {folder}))
    return Submission(work.name, folder, copies, origins, problem, work.id)


def why_ungradable(folder: Folder) -> str:
    """Why nothing in a folder can safely be taken for the student's work, or "" if it can."""
    entries = [entry for _, entry in walk(folder) if not isinstance(entry, Folder)]
    for entry in entries:
        if isinstance(entry, SkippedFile) and entry.problem:
            return entry.problem
    if not entries:
        return "Nothing was handed in."
    if all(isinstance(each, SkippedFile) or each.suffix in PROSE_SUFFIXES for each in entries):
        if may_hide_work(folder):
            return f"Noughts cannot open {list_contents(folder)}. Unpack the work, and try again."
        return f"It has no source code, only {list_contents(folder)}."
    return ""


def list_contents(folder: Folder) -> str:
    """The names of a folder's first few files."""
    found = [printable(each.name, 60) for _, each in walk(folder) if not isinstance(each, Folder)]
    more = len(found) - MAX_NAMES_SHOWN
    return listed([*found[:MAX_NAMES_SHOWN], f"{more:,} more"] if more > 1 else found)


def _unwrapped(folder: Folder, summaries: Summaries) -> Folder:
    """Go down through folders that hold only a folder, as far as a package that is imported."""
    match [each for each in folder.entries if files_in(each)]:
        case [Folder() as inner]:
            if not any(inner.name in summaries[each].uses for each in files_in(inner)):
                return _unwrapped(inner, summaries)
    return folder


def _copy_tree(folder: Folder, target: Path, origins: dict[Path, str]) -> None:
    """Copy a folder's entries into `target`, and add each copied file's origin to `origins`."""
    # Of game.py and game.ipynb, it is the first that keeps the name.
    for entry in sorted(folder.entries, key=lambda each: not each.origin.endswith(each.name)):
        path = _free_path(target, PurePath(without_forbidden_characters(entry.name)))
        if isinstance(entry, File):
            shutil.copyfile(entry.path, path)
            path.chmod(entry.path.stat().st_mode & 0o100 | 0o600)  # a script may still be run
            origins[path] = entry.origin
        elif isinstance(entry, Folder):
            path.mkdir()
            _copy_tree(entry, path, origins)
        elif entry.picture:
            with suppress(OSError):  # only a game that is played by hand will miss it
                shutil.copyfile(entry.picture, path)


def _free_path(folder: Path, name: PurePath) -> Path:
    """A path in `folder` that is not taken: this name, or this name with a number."""
    path, number = folder / name, 1
    while path.exists():
        number += 1
        path = folder / f"{name.stem}_{number}{name.suffix}"
    return path
