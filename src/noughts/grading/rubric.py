"""The teacher's rubric: reading its TOML file, and refusing every slip before anything runs."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from noughts.arena.options import checked_settings
from noughts.grading import bots
from noughts.grading.console import RunOptions, game_checks
from noughts.grading.cs50_rules import FUNCTIONS
from noughts.grading.spelling import KnownNames, in_quotes
from noughts.rules import InvalidOptionError
from noughts.text import brief, decoded, printable

NAMES_CHECK = "names"
IDS_BY_KIND = {
    "console": game_checks.CHECKS.ids,
    "cs50": ("runs", *FUNCTIONS),
    "bot": bots.CHECKS.ids,
}
CHECK_IDS = (*(name for ids in IDS_BY_KIND.values() for name in ids), NAMES_CHECK)
TABLES = "points", "by-hand", "names", "students"
STUDENT_OPTIONS = "run", "move", "answers", "timeout"
MAX_POINTS = 1_000_000  # for one item


@dataclass(frozen=True)
class Rubric:
    """The four tables of a rubric's file."""

    path: Path
    points: Mapping[str, float]  # by the check's id
    by_hand: Mapping[str, float]
    names: Mapping[str, Sequence[str]]  # the methods that each class must have
    students: Mapping[str, Mapping[str, Any]]  # options, by the student's name

    @property
    def max_points(self) -> dict[str, float]:
        """What each scored check and each by-hand item is worth."""
        return {**self.points, **self.by_hand}

    def for_class(self, names: Iterable[str]) -> "Rubric":
        """The rubric with its students named as in this class. One who is not in it is refused."""
        try:
            return replace(self, students=_respelt(self.students, names, "student in this class"))
        except InvalidOptionError as error:
            raise _refusal(self.path, error) from None


def read_rubric(path: Path) -> Rubric:
    """The rubric in a file, or `InvalidOptionError` with what is wrong in it."""
    try:
        return _rubric_of(path, tomllib.loads(decoded(path.read_bytes())))
    except OSError as error:
        raise _refusal(path, f"{error.strerror}.") from None
    except InvalidOptionError as error:
        raise _refusal(path, error) from None
    except (ValueError, RecursionError) as error:
        hint = 'A line looks like wins = 2.5, or "README and style" = 2, with plain quotes.'
        raise _refusal(path, f"It is not TOML: {printable(error)}. {hint}") from None


def _refusal(path: Path, reason: object) -> InvalidOptionError:
    return InvalidOptionError(f"Cannot use the rubric {printable(path)}. {reason}")


def _rubric_of(path: Path, document: dict[str, Any]) -> Rubric:
    if "\N{REPLACEMENT CHARACTER}" in str(document):
        raise InvalidOptionError("Some of its letters cannot be read. Save it as UTF-8.")
    for name, value in document.items():
        if not isinstance(value, dict):
            raise InvalidOptionError(f"{in_quotes(name)} must be under a heading such as [points].")
    tables = defaultdict(dict, _respelt(document, TABLES, "table"))
    rubric = Rubric(
        path,
        _points(_respelt(tables["points"], CHECK_IDS, "check")),
        _by_hand(tables["by-hand"]),
        {name: _texts(name, methods) for name, methods in tables["names"].items()},
        {name: _student(name, options) for name, options in tables["students"].items()},
    )
    if NAMES_CHECK in rubric.points and not rubric.names:
        raise InvalidOptionError('It scores "names", so list the classes under [names].')
    if not any(rubric.max_points.values()):
        raise InvalidOptionError("It gives no points. Add some under [points] or [by-hand].")
    return rubric


def _respelt(table: Mapping[str, Any], right_names: Iterable[str], noun: str) -> dict[str, Any]:
    """A table with each key as it is rightly spelt. An unknown or repeated key is refused."""
    known = KnownNames(right_names)
    respelt = {}
    for typed, value in table.items():
        name = known.require(typed, noun)
        if name in respelt:
            raise InvalidOptionError(f"{in_quotes(name)} is given twice.")
        respelt[name] = value
    return respelt


def _points(table: dict[str, Any]) -> dict[str, float]:
    for name, value in table.items():
        _refuse_dotted_key(name, value)
        if type(value) not in (int, float) or not 0 <= value <= MAX_POINTS:
            raise InvalidOptionError(
                f"The points for {in_quotes(name)} must be a number from 0 to {MAX_POINTS:,}, "
                f"with no quotes, and not {brief(value)}."
            )
    return table


def _by_hand(table: dict[str, Any]) -> dict[str, float]:
    """The by-hand items. Each needs a name of its own, as a row of marks is found by that."""
    taken = list(CHECK_IDS)
    for name in table:
        if not name.strip() or printable(name) != name:
            raise InvalidOptionError(f"{in_quotes(name)} needs a short name, on one line.")
        if other := KnownNames(taken).find(name):
            raise InvalidOptionError(
                f"Rename {in_quotes(name)} under [by-hand], as {in_quotes(other)} is already "
                "the name of a check or an item."
            )
        taken.append(name)
    return _points(table)


def _texts(name: str, value: object) -> tuple[str, ...]:
    _refuse_dotted_key(name, value)
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise InvalidOptionError(
            f'{in_quotes(name)} must be a list of texts, like ["a", "b"], and not {brief(value)}.'
        )
    return tuple(value)


def _student(name: str, table: object) -> dict[str, Any]:
    """One student's options, checked as the command's own are."""
    if not isinstance(table, dict):
        raise InvalidOptionError(f"Put a student's options under [students.{in_quotes(name)}].")
    for key, value in table.items():
        if isinstance(value, dict):
            _refuse_dotted_key(name, {key: value})
    try:
        options = _respelt(table, STUDENT_OPTIONS, "option")
        for key in ("run", "move"):
            if not isinstance(options.get(key, ""), str):
                raise InvalidOptionError(f"{key} must be text, and not {brief(options[key])}.")
        RunOptions(options.get("run"), options.get("move"))
        if "answers" in options:
            options["answers"] = _texts("answers", options["answers"])
        if "timeout" in options:
            options["timeout"] = checked_settings(None, options["timeout"]).timeout
    except InvalidOptionError as error:
        raise InvalidOptionError(f"For {in_quotes(name)}: {error}") from None
    return options


def _refuse_dotted_key(name: str, value: object) -> None:
    """TOML takes `ann.py` with no quotes for a table `py` within a table `ann`."""
    if isinstance(value, dict) and value:
        whole = in_quotes(f"{name}.{next(iter(value))}")
        raise InvalidOptionError(f"A name with a dot in it needs quotes, as in {whole}.")
