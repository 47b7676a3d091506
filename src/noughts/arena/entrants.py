"""Finding the bots in a class's folder or zip, by reading the files and without running them."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple, Self

from noughts.arena.options import check_program_spec
from noughts.players.failures import Failure, FailureKind
from noughts.players.forfeit import Fault
from noughts.players.specs import BUILT_IN, ENGINE_PREFIX, PlayerSpec, short_name
from noughts.rules import InvalidOptionError
from noughts.submissions.copies import copy_work, list_contents, scratch_folder, why_ungradable
from noughts.submissions.finder import WorkFinder, unique_names
from noughts.submissions.layouts import StudentWork
from noughts.submissions.sources import main_sources, read_source
from noughts.submissions.trees import Entry, File, Folder, files_in, walk
from noughts.text import printable

_PACKED_SUFFIXES = (".zip", ".ipynb", ".py.txt")


class Entrant(NamedTuple):
    """A player's spec, under a name that no other entrant has."""

    name: str
    spec: str
    problem: str = ""  # why there is no bot to run
    origin: str = ""  # where it was found, as `spec` may be a temporary copy

    def missing_bot(self) -> Fault | None:
        """The fault of an entrant that has no bot to run, or None if it has one."""
        if not self.problem:
            return None
        return Fault.from_failure(self.name, None, Failure(FailureKind.NO_BOT, self.problem))


@dataclass
class Roster:
    """The entrants, and the paths that held none. Leaving its `with` block removes any copies."""

    entrants: list[Entrant] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    copies: ExitStack = field(default_factory=ExitStack)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.copies.close()


def find_entrants(players: Iterable[PlayerSpec]) -> Roster:
    """Turn players, files, folders and zips into entrants."""
    roster = Roster()
    with ExitStack() as copies:
        for player in players:
            if is_class(player) or _is_packed(player):
                _add_entrants(Path(player), copies.enter_context(scratch_folder()), roster)
            else:
                spec = check_program_spec(player)
                roster.entrants.append(Entrant(short_name(spec), spec))
        return Roster(with_unique_names(roster.entrants), roster.skipped, copies.pop_all())


def is_class(player: PlayerSpec) -> bool:
    """Whether this is a folder or a zip, and so may hold many entrants."""
    if not isinstance(player, str | os.PathLike) or player in BUILT_IN:
        return False
    return os.path.isdir(player) or (_is_packed(player) and str(player).lower().endswith(".zip"))


def with_unique_names(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Tell namesakes apart by their folders, or by a number if that is not enough."""
    uses = Counter(each.name for each in set(entrants))
    result: dict[str, Entrant] = {}
    for entrant in entrants:
        name, place = entrant.name, entrant.origin or entrant.spec
        if uses[name] > 1 and place not in BUILT_IN and not place.startswith(ENGINE_PREFIX):
            folders = [printable(folder.name) for folder in Path(place).absolute().parents]
            above = folders.index(name) + 1 if name in folders else 0
            name = f"{folders[above]}/{name}"
        unique, number = name, 1
        while unique in result:
            number += 1
            unique = f"{name} ({number})"
        result[unique] = entrant._replace(name=unique)
    return list(result.values())


def _is_packed(player: PlayerSpec) -> bool:
    """Whether this is a file that must be unpacked or converted before it can be run."""
    text = os.fspath(player) if isinstance(player, str | os.PathLike) else ""
    return text.lower().endswith(_PACKED_SUFFIXES) and not text.startswith(ENGINE_PREFIX)


def _add_entrants(path: Path, scratch: Path, roster: Roster) -> None:
    """Add the entrants under one path, and note the Python files and folders that hold none."""
    finder = WorkFinder(scratch)
    tree = finder.reader.read(path)
    if isinstance(tree, Folder):
        works = finder.without_starters(finder.sort(tree))
        if works[0].identified_by == "whole" and path.is_dir() and _find_bots(works[0].folder):
            works = finder.split_class(tree)  # a folder of bots is a class, whatever their names
    else:
        works = finder.find([path])
    entrants = []
    for work in unique_names(works):
        entrants += _entrants_of(work, finder, scratch)
    if not entrants or (isinstance(tree, Folder) and not tree.entries):
        where = "the folder " if path.is_dir() else ""
        raise InvalidOptionError(f"There is no bot in {where}{printable(path)}.")
    roster.entrants += dict.fromkeys(entrants)
    if isinstance(tree, Folder):
        roster.skipped += _skipped(tree.entries, entrants)


def _skipped(entries: Sequence[Entry], entrants: Sequence[Entrant]) -> list[str]:
    """The paths of the Python files and folders among `entries` in which no entrant was found."""
    used = {PurePath(each.origin) for each in entrants}
    used |= {folder for path in used for folder in path.parents}
    return [
        printable(each.origin)
        for each in entries
        if isinstance(each, Folder) or (isinstance(each, File) and each.suffix == ".py")
        if PurePath(each.origin) not in used
    ]


def _entrants_of(work: StudentWork, finder: WorkFinder, scratch: Path) -> list[Entrant]:
    """A student's bots, or else one entrant that says why there is none."""
    python = [each for each in files_in(work.folder) if each.suffix == ".py"]
    bots = _find_bots(work.folder)
    if work.identified_by == "file" and python:
        if main_sources([read_source(python[0].path)]):
            bots = python[:1]
        elif not bots and _is_in_place(python[0]):
            return []  # a loose script, which is named among those skipped
    if not bots and (problem := why_ungradable(work.folder)):
        return [_entrant_without_bot(work, problem)]
    if not python:
        return [
            _entrant_without_bot(work, f"It has no Python file, only {list_contents(work.folder)}.")
        ]
    paths = {each.origin: each.path for each in python}
    if not all(map(_is_in_place, python)):
        copy = copy_work(work, scratch, finder.summaries)
        if copy.problem:
            return [_entrant_without_bot(work, copy.problem)]
        paths = {copy.origins[each]: each for each in copy.files}
    return [
        Entrant(_entrant_name(work, bot, len(bots) > 1), str(paths[bot.origin]), origin=bot.origin)
        for bot in bots or python[:1]  # any file will be reported as faulty
    ]


def _entrant_name(work: StudentWork, bot: File, is_one_of_several: bool) -> str:
    if work.identified_by == "file":
        return work.name if bot.origin == work.folder.origin else short_name(bot.origin)
    return f"{work.name}/{printable(bot.name)}" if is_one_of_several else work.name


def _entrant_without_bot(work: StudentWork, problem: str) -> Entrant:
    return Entrant(work.name, spec="", problem=problem, origin=work.folder.origin)


def _is_in_place(file: File) -> bool:
    """Whether a file can be run where the teacher has it, beside whatever else it reads."""
    return str(file.path) == file.origin and file.path.name == file.name


def _find_bots(folder: Folder) -> list[File]:
    """The bots nearest a folder's top; or else a file that does not parse, or the starter file."""
    files = {
        path: entry
        for path, entry in walk(folder)
        if isinstance(entry, File) and entry.suffix == ".py"
    }
    sources = [read_source(file.path)._replace(path=Path(path)) for path, file in files.items()]
    written = [each for each in sources if not (each.is_starter and each.may_be_bot)]
    for depth in sorted({len(each.path.parts) for each in written}):
        likely = main_sources([each for each in written if len(each.path.parts) <= depth])
        if bots := [files[each.path] for each in likely if not each.is_broken]:
            return bots
    fallbacks = main_sources(written) or main_sources(sources)
    return [files[each.path] for each in fallbacks[:1]]
