"""Finding the bots in a class's folder or zip, by reading the files and without running them."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple, Self

from noughts.arena.options import computer_spec
from noughts.players.specs import BUILT_IN, ENGINE, PlayerSpec, short_name
from noughts.rules import InvalidOptionError
from noughts.submissions.copies import contents, copy_of, problem_in, scratch_folder
from noughts.submissions.finder import Finder, told_apart
from noughts.submissions.layouts import Work
from noughts.submissions.sources import not_helpers, read_source
from noughts.submissions.trees import File, Folder, files_in, walk
from noughts.text import printable

_PACKED = (".zip", ".ipynb", ".py.txt")


class Entrant(NamedTuple):
    """A PLAYER, and a name that no other entrant has."""

    name: str
    spec: str
    problem: str = ""  # why there is no bot to run, as the rest of a sentence
    origin: str = ""  # where it was found, as `spec` may be a temporary copy


@dataclass
class Field:
    """Who takes part, and what was in the folders but does not. `with` removes any copies."""

    entrants: list[Entrant] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    copies: ExitStack = field(default_factory=ExitStack)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.copies.close()


def find_entrants(players: Iterable[PlayerSpec]) -> Field:
    """Turn players, files, folders and zips into entrants."""
    found = Field()
    with ExitStack() as copies:
        for player in players:
            if is_class(player) or _is_packed(player):
                _enter(Path(player), copies.enter_context(scratch_folder()), found)
            else:
                spec = computer_spec(player)
                found.entrants.append(Entrant(short_name(spec), spec))
        return Field(named_apart(found.entrants), found.passed_over, copies.pop_all())


def is_class(player: PlayerSpec) -> bool:
    """Whether this is a folder or a zip, and so may hold many entrants."""
    if not isinstance(player, str | os.PathLike) or player in BUILT_IN:
        return False
    return os.path.isdir(player) or (_is_packed(player) and str(player).lower().endswith(".zip"))


def named_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Where names are the same, put the folder in front; if that is not enough, add a number."""
    uses = Counter(each.name for each in set(entrants))
    result: dict[str, Entrant] = {}
    for entrant in entrants:
        name, place = entrant.name, entrant.origin or entrant.spec
        if uses[name] > 1 and place not in BUILT_IN and not place.startswith(ENGINE):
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
    text = os.fspath(player) if isinstance(player, str | os.PathLike) else ""
    return text.lower().endswith(_PACKED) and not text.startswith(ENGINE)


def _enter(path: Path, scratch: Path, found: Field) -> None:
    """Add the entrants under one path, and name the Python files and folders that are none."""
    finder = Finder(scratch)
    tree = finder.reader.read(path)
    if not isinstance(tree, Folder):
        works, top = finder.find([path]), []
    else:
        works, top = finder.without_starters(finder.sort(tree)), tree.entries
        if works[0].known_by == "whole" and path.is_dir() and _bots_in(works[0].folder):
            works = finder.split(tree)  # a folder of bots is a class, whatever they are called
    entrants = [each for work in told_apart(works) for each in _entrants(work, finder, scratch)]
    if not entrants or (isinstance(tree, Folder) and not tree.entries):
        where = "the folder " if path.is_dir() else ""
        raise InvalidOptionError(f"There is no bot in {where}{printable(path)}.")
    found.entrants += dict.fromkeys(entrants)
    places = {PurePath(each.origin) for each in entrants}
    places |= {folder for each in places for folder in each.parents}
    found.passed_over += [
        printable(each.origin)
        for each in top
        if isinstance(each, Folder) or (isinstance(each, File) and each.suffix == ".py")
        if PurePath(each.origin) not in places
    ]


def _entrants(work: Work, finder: Finder, scratch: Path) -> list[Entrant]:
    """A student's bots, or else one entrant that says why there is none."""
    python = [each for each in files_in(work.folder) if each.suffix == ".py"]
    bots = _bots_in(work.folder)
    if work.known_by == "file" and python:
        if not_helpers([read_source(python[0].path)]):
            bots = python[:1]
        elif not bots and _is_in_place(python[0]):
            return []  # a loose script, which is named among those passed over
    if not bots and (problem := problem_in(work.folder)):
        return [_absent(work, problem)]
    if not python:
        return [_absent(work, f"It has no Python file, only {contents(work.folder)}.")]
    paths = {each.origin: each.path for each in python}
    if not all(map(_is_in_place, python)):
        copy = copy_of(work, scratch, finder.outlines)
        if copy.problem:
            return [_absent(work, copy.problem)]
        paths = {copy.origins[each]: each for each in copy.files}
    return [
        Entrant(_name(work, bot, len(bots) > 1), str(paths[bot.origin]), origin=bot.origin)
        for bot in bots or python[:1]  # any file will be reported as faulty
    ]


def _name(work: Work, bot: File, is_one_of_several: bool) -> str:
    if work.known_by == "file":
        return work.name if bot.origin == work.folder.origin else short_name(bot.origin)
    return f"{work.name}/{printable(bot.name)}" if is_one_of_several else work.name


def _absent(work: Work, problem: str) -> Entrant:
    why = problem.rstrip(".")
    return Entrant(work.name, "", f"cannot play. {why}", work.folder.origin)


def _is_in_place(file: File) -> bool:
    """Whether it can be run where the teacher has it, beside whatever else it reads."""
    return str(file.path) == file.origin and file.path.name == file.name


def _bots_in(folder: Folder) -> list[File]:
    """The bots nearest the top. Failing those, a file that does not parse, or the starter file."""
    files = {path: e for path, e in walk(folder) if isinstance(e, File) and e.suffix == ".py"}
    sources = [read_source(file.path)._replace(path=Path(path)) for path, file in files.items()]
    begun = [each for each in sources if not (each.is_starter and each.may_be_bot)]
    for depth in sorted({len(each.path.parts) for each in begun}):
        likely = not_helpers([each for each in begun if len(each.path.parts) <= depth])
        if bots := [files[each.path] for each in likely if not each.is_broken]:
            return bots
    return [files[each.path] for each in (not_helpers(begun) or not_helpers(sources))[:1]]
