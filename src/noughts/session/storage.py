"""A sitting as JSON, and back. docs/architecture.md describes the format.

The state is a tree of named tuples and dataclasses, and each becomes an object with the same field
names. A field that has its default is left out, so a new field with a default needs no new version.
Any other change to those classes does: raise `VERSION`, migrate the older ones in `loads`, and keep
a sample of each in tests/fixtures.
"""

import inspect
import json
import types
import typing
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Literal, TypeVar

from noughts.coach import Fact
from noughts.coach.wording import SENTENCES
from noughts.engine import Verdict
from noughts.game import Record, savefile
from noughts.rules import Board, Mark, Move, NoughtsError
from noughts.session.open_game import GameState
from noughts.session.sitting import SittingState

VERSION = 1

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

State = TypeVar("State", SittingState, GameState)


class StoredSittingError(NoughtsError):
    """A stored sitting is damaged, or was written by a newer Noughts."""


def dumps(state: SittingState | GameState) -> str:
    """A sitting, or one game, as one line of JSON."""
    return _to_json({"version": VERSION, **_to_data(state)})


def loads(text: str) -> SittingState:
    """Read a sitting that `dumps` wrote. It is only ever data: nothing in it is run."""
    return _load(SittingState, text)


def loads_game(text: str) -> GameState:
    """Read one game that `dumps` wrote."""
    return _load(GameState, text)


def _load(kind: type[State], text: str) -> State:
    try:
        data = json.loads(text)
        if data["version"] <= VERSION:
            state: State = _from_data(kind, data)
            return state
    except (NoughtsError, LookupError, TypeError, ValueError, RecursionError):
        raise StoredSittingError("The stored game is damaged.") from None
    raise StoredSittingError("The stored game needs a newer Noughts.")


def _to_data(value: Any) -> Any:
    """A part of the state, as the lists and objects that `json` can write."""
    return _converter(value.__class__)(value)


@cache  # every move stores a whole sitting, so how to write each class is worked out only once
def _converter(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, (types.NoneType, str, int, float, Move)):
        return lambda value: value
    if kind is tuple:
        return lambda items: list(map(_to_data, items))
    if kind is Verdict:  # there may be thousands, so they go without field names
        return attrgetter(*_defaults(Verdict))
    if issubclass(kind, dict):
        return lambda items: {key: _to_data(item) for key, item in items.items()}
    if issubclass(kind, Board):
        return lambda board: savefile.to_fields(savefile.unnamed_record(board, ()))
    if kind is Record:
        return savefile.to_fields
    defaults = _defaults(kind).items()
    return lambda value: {
        name: _converter(item.__class__)(item)
        for name, default in defaults
        if (item := getattr(value, name)) is not default and item != default
    }


def _from_data(kind: Any, data: Any) -> Any:
    """The part of the state that `data` stands for. `kind` is its type annotation."""
    container, parts = typing.get_origin(kind), typing.get_args(kind)
    if container in (typing.Union, types.UnionType):
        return _first_that_fits(parts, data)
    if container is Literal:
        return parts[parts.index(data)]
    if container is tuple:
        kinds = parts[:1] * len(_checked(list, data)) if parts[-1] is ... else parts
        return tuple(_from_data(*pair) for pair in zip(kinds, data, strict=True))
    if container is dict:
        keys, values = parts
        return {keys(key): _from_data(values, item) for key, item in _checked(dict, data).items()}
    if kind in (str, int, bool, types.NoneType):
        return _checked(kind, data)
    if kind in (float, Mark):
        return kind(data)
    if kind is Move:
        return Move(*(_checked(int, number) for number in data))
    if kind in (Board, Record):
        record = savefile.from_fields(data)
        return record if kind is Record else record.start
    if kind is Verdict:
        data = dict(zip(_defaults(Verdict), data, strict=True))
    if kind is Fact and data["kind"] not in SENTENCES:
        raise ValueError(data["kind"])
    fields = _annotations(kind).items()
    given = _checked(dict, data)
    return kind(**{name: _from_data(each, given[name]) for name, each in fields if name in given})


def _first_that_fits(kinds: tuple[Any, ...], data: Any) -> Any:
    if data is None and types.NoneType in kinds:
        return None
    try:
        return _from_data(kinds[0], data)
    except (TypeError, ValueError):
        if not kinds[1:]:
            raise
        return _first_that_fits(kinds[1:], data)


def _checked(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise TypeError(f"{kind.__name__} expected")
    return data


@cache
def _defaults(kind: type) -> dict[str, Any]:
    """Each field of a named tuple or a dataclass. One with no default has a marker in its place."""
    return {name: each.default for name, each in inspect.signature(kind).parameters.items()}


_annotations = cache(typing.get_type_hints)
