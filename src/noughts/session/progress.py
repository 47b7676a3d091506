"""How far someone has come along the path, and the file in which the window keeps that."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from noughts.coach.lessons.path import PATH, Step, steps_like
from noughts.game.autosave import data_folder
from noughts.game.files import write_atomically
from noughts.rules import Board, NoughtsError
from noughts.session.runner import Job, Runner
from noughts.text import printable

FILE_NAME, FILE_VERSION = "progress.json", 1


class ProgressFileError(NoughtsError):
    """The file of progress cannot be read or written."""


class Progress(NamedTuple):
    """Three counts for each drill. They only ever go up, so the larger of two is the newer."""

    solved: dict[str, int] = {}  # noqa: RUF012  (none is ever changed)
    missed: dict[str, int] = {}  # noqa: RUF012
    mended: dict[str, int] = {}  # noqa: RUF012  (the misses that a later step has made good)

    def merged(self, other: "Progress") -> "Progress":
        """All that either has achieved. Merging the same progress again changes nothing.

        >>> Progress({"win": 3, "block": 1}).merged(Progress({"block": 2})).solved
        {'win': 3, 'block': 2}
        """
        pairs = zip(self, other, strict=True)
        return Progress(*(dict(Counter(ours) | Counter(theirs)) for ours, theirs in pairs))

    def with_solved(self, drill: str, *, mends: bool = False) -> "Progress":
        """The progress after a puzzle is right first time. One that `mends` clears its misses."""
        mended = {drill: self.missed.get(drill, 0)} if mends else {}
        return self.merged(Progress(solved=_one_more(self.solved, drill), mended=mended))

    def with_missed(self, drill: str) -> "Progress":
        """The progress after a wrong answer or a hint."""
        return self.merged(Progress(missed=_one_more(self.missed, drill)))

    def left_in(self, step: Step) -> tuple[str, ...]:
        """The drills of a step's puzzles that are still to be solved, in order."""
        return tuple(
            drill
            for place, drill in enumerate(step.drills)
            if step.drills[:place].count(drill) >= self.solved.get(drill, 0)
        )

    def owed_before(self, step: Step) -> tuple[str, ...]:
        """The drills of earlier steps, on the same game, that were missed and must come back."""
        steps = steps_like(step)
        drills = dict.fromkeys(
            drill for each in steps[: steps.index(step)] for drill in each.drills
        )
        return tuple(each for each in drills if self.missed.get(each, 0) > self.mended.get(each, 0))

    def next_step(self) -> Step | None:
        """The first step that is not done."""
        return next((step for step in PATH if self.left_in(step)), None)


def _one_more(counts: Mapping[str, int], drill: str) -> dict[str, int]:
    return {drill: counts.get(drill, 0) + 1}


class ProgressKeeper:
    """Holds a sitting's progress. With `saves`, it is also read from its file and written there."""

    def __init__(self, runner: Runner, *, saves: bool, on_change: Callable[[], None]) -> None:
        self.progress = Progress()
        self.warning = ""  # why it is not being saved
        self._runner, self._saves, self._on_change = runner, saves, on_change
        if saves:
            try:
                self.progress = read_progress()
            except ProgressFileError as error:
                self.warning = str(error)

    def add(self, progress: Progress) -> None:
        """Take in newer progress."""
        before, self.progress = self.progress, self.progress.merged(progress)
        if self._saves and self.progress != before:
            work = partial(save_progress, self.progress)
            self._runner.start(Job("save", Board(), work, self._take_save))

    def _take_save(self, error: NoughtsError | None) -> None:
        if (warning := str(error or "")) != self.warning:
            self.warning = warning
            self._on_change()


def read_progress() -> Progress:
    """The progress in the data folder, which is none if there is no file."""
    path = data_folder() / FILE_NAME
    try:
        fields = json.loads(path.read_bytes())
        if fields["version"] <= FILE_VERSION:
            return progress_from(fields)
        cause = "It needs a newer Noughts."
    except (FileNotFoundError, NotADirectoryError):
        return Progress()
    except OSError as error:
        cause = f"{error.strerror}."
    except (LookupError, TypeError, ValueError, RecursionError):
        cause = "It is damaged. Delete it to start a new one."
    raise ProgressFileError(f"Progress is not being saved: cannot read {printable(path)}. {cause}")


def save_progress(progress: Progress) -> None:
    """Add to the file, as another window may have too. One that cannot be read is left alone."""
    fields = {"version": FILE_VERSION, **read_progress().merged(progress)._asdict()}
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(data_folder() / FILE_NAME, f"{json.dumps(fields, indent=2)}\n".encode())
    except OSError:
        folder = printable(data_folder())
        raise ProgressFileError(f"Progress is not being saved: cannot write to {folder}.") from None


def progress_from(fields: Mapping[str, object]) -> Progress:
    """The progress in a JSON object. A bad one raises `LookupError` or `TypeError`."""
    return Progress(*(_counts(fields[name]) for name in Progress._fields))


def _counts(data: object) -> dict[str, int]:
    if not isinstance(data, dict) or any(type(count) is not int for count in data.values()):
        raise TypeError("counts expected")
    return data
