"""Finding the bots in a class's folder or zip, by reading the files and without running them."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple, Self, TypeGuard

from noughts.game import PlayerOrFunction, as_player
from noughts.players.failures import Failure, FailureKind
from noughts.players.forfeit import Fault
from noughts.players.human import HumanPlayer
from noughts.players.in_process import InProcessPlayer
from noughts.players.specs import (
    BUILT_IN,
    ENGINE_PREFIX,
    PlayerSpec,
    check_spec,
    is_person,
    short_name,
)
from noughts.rules import InvalidOptionError
from noughts.submissions import Layout, Submission, python_entry
from noughts.submissions.archives import archive_stem
from noughts.submissions.copies import copy_work, list_contents, scratch_folder, why_ungradable
from noughts.submissions.finder import WorkFinder, checked_layout
from noughts.submissions.layouts import StudentWork
from noughts.submissions.platforms import students_named, uploads_in
from noughts.submissions.sources import main_sources, read_source
from noughts.submissions.trees import File, Folder, files_in, walk
from noughts.text import listed, printable

_CONVERTED_SUFFIXES = (".ipynb", ".py.txt")

ArenaPlayer = PlayerSpec | PlayerOrFunction  # whatever the arena takes for a player


class Entrant(NamedTuple):
    """A player's spec, or the caller's own player, under a name that no other entrant has."""

    name: str
    spec: str
    problem: str = ""  # why there is no bot to run
    origin: str = ""  # where it was found, as `spec` may be a temporary copy
    in_process: InProcessPlayer | None = None  # a function or a `Player`, whose `spec` is empty

    def missing_bot(self) -> Fault | None:
        """The fault of an entrant that has no bot to run, or None if it has one."""
        if not self.problem:
            return None
        return Fault.from_failure(self.name, None, Failure(FailureKind.NO_BOT, self.problem))


@dataclass
class Roster:
    """The entrants, and what to tell of the search. Leaving its `with` block removes any copies."""

    entrants: list[Entrant] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    copies: ExitStack = field(default_factory=ExitStack)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.copies.close()


def entrant_for(player: ArenaPlayer) -> Entrant:
    """The entrant for one spec, function or `Player`. A person is refused."""
    if isinstance(player, str | os.PathLike):
        if not is_person(spec := check_spec(player)):
            return Entrant(short_name(spec), spec)
    elif not isinstance(own := as_player(player), HumanPlayer):
        return Entrant(printable(own, 80), spec="", in_process=InProcessPlayer(own))
    raise InvalidOptionError("The arena is for programs. A human can play in a game instead.")


def find_entrants(players: Iterable[ArenaPlayer], *, layout: Layout | None = None) -> Roster:
    """Turn players, files, folders and archives into entrants: one for each student."""
    players, layout = list(players), checked_layout(layout)
    paths = _paths_to_search(players)
    is_searched = False
    roster = Roster()
    with ExitStack() as copies:
        for player in players:
            if player not in paths:
                roster.entrants.append(entrant_for(player))
            elif not is_searched:  # all together, as one student may have several of the paths
                is_searched = True
                _add_students(paths, layout, copies.enter_context(scratch_folder()), roster)
        return Roster(with_unique_names(roster.entrants), roster.notes, copies.pop_all())


def may_hold_many(player: PlayerSpec) -> bool:
    """Whether this is a folder or an archive, and so may hold many entrants."""
    return _is_path(player) and (os.path.isdir(player) or bool(archive_stem(os.fspath(player))))


def with_unique_names(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Tell namesakes apart by their folders, or by a number if that is not enough."""
    uses = Counter(each.name for each in set(entrants))
    result: dict[str, Entrant] = {}
    for entrant in entrants:
        name, place = entrant.name, entrant.origin or entrant.spec
        if uses[name] > 1 and not entrant.in_process and _is_path(place):
            folders = [printable(folder.name) for folder in Path(place).absolute().parents]
            above = folders.index(name) + 1 if name in folders else 0
            name = f"{folders[above]}/{name}"
        unique, number = name, 1
        while unique in result:
            number += 1
            unique = f"{name} ({number})"
        result[unique] = entrant._replace(name=unique)
    return list(result.values())


def _is_path(player: ArenaPlayer) -> TypeGuard[PlayerSpec]:
    if not isinstance(player, str | os.PathLike) or player in BUILT_IN:
        return False
    return not os.fspath(player).startswith(ENGINE_PREFIX)


def _paths_to_search(players: Sequence[ArenaPlayer]) -> list[PlayerSpec]:
    """Those of the players that are not run as they are, but searched for students' bots."""
    paths = list(filter(_is_path, players))
    # As `export/*` gives them: the files that a platform named for several students.
    is_export = len(students_named(map(os.path.basename, paths))) > 1
    return [
        each
        for each in paths
        if may_hold_many(each)
        or os.fspath(each).lower().endswith(_CONVERTED_SUFFIXES)
        or (is_export and os.path.isfile(each))
    ]


def _add_students(
    paths: Sequence[PlayerSpec], layout: Layout | None, scratch: Path, roster: Roster
) -> None:
    """Add an entrant for each student that `grade` would find, and notes on how that went."""
    finder = WorkFinder(scratch, layout)
    students = finder.find(paths)
    roster.notes += finder.guesses
    entrants = [
        entrant for work in students if (entrant := _entrant_of(work, finder, scratch, roster))
    ]
    if not entrants:
        places = [f"{'the folder ' * os.path.isdir(each)}{printable(each)}" for each in paths]
        raise InvalidOptionError(f"There is no bot in {listed(places, 'or')}.")
    roster.entrants += entrants
    if skipped := [path for folder in finder.folders for path in _skipped(folder, entrants)]:
        roster.notes.append(
            f"Not entrants (helpers, or no choose_move, Player or minimax): {listed(skipped)}"
        )


def _skipped(given: Folder, entrants: Sequence[Entrant]) -> list[str]:
    """The paths of the loose Python files and folders in a class that gave no entrant."""
    used = {PurePath(each.origin) for each in entrants}
    used |= {folder for path in used for folder in path.parents}
    uploads = uploads_in(given.entries)
    return [
        printable(each.origin)
        for each in given.entries
        if isinstance(each, Folder) or (isinstance(each, File) and each.suffix == ".py")
        if PurePath(each.origin) not in used and each not in uploads
    ]


def _entrant_of(
    work: StudentWork, finder: WorkFinder, scratch: Path, roster: Roster
) -> Entrant | None:
    """A student's bot, or an entrant that says why there is none. A loose script gives None."""
    python = [each for each in files_in(work.folder) if each.suffix == ".py"]
    bots = _find_bots(work.folder)
    if work.identified_by == "file" and python:
        if main_sources([read_source(python[0].path)]):
            bots = python[:1]
        elif not bots and _is_in_place(python[0]):
            return None
    if not bots and (problem := why_ungradable(work.folder)):
        return _entrant_without_bot(work, problem)
    if not python:
        contents = list_contents(work.folder)
        return _entrant_without_bot(work, f"It has no Python file, only {contents}.")
    if all(map(_is_in_place, python)):
        origins = {each.path: each.origin for each in python}
        submission = Submission(work.name, Path(work.folder.origin), (*sorted(origins),), origins)
    else:
        submission = copy_work(work, scratch, finder.summaries)
        if submission.problem:
            return _entrant_without_bot(work, submission.problem)
    path = _chosen_file(submission, bots or python[:1])  # any file will be reported as faulty
    origin = submission.origins[path]
    if len(bots) > 1:
        roster.notes.append(f"{work.name} has several bots, and plays with {printable(origin)}.")
    return Entrant(work.name, str(path), origin=origin)


def _chosen_file(submission: Submission, bots: Sequence[File]) -> Path:
    """Of a student's bots, the one that `grade` would examine, or else the first."""
    paths = {submission.origins[each]: each for each in submission.files}
    choices = [paths[each.origin] for each in bots]
    entry = python_entry(submission)
    return entry[1] if entry and entry[1] in choices else choices[0]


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
