"""The saved-game format, which docs/saved-games.md describes."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from noughts.game.files import write_atomically
from noughts.rules import (
    Board,
    IllegalMoveError,
    MalformedMoveError,
    Mark,
    Move,
    NoughtsError,
    SavedGameError,
    empty_board,
    read_stored_position,
)
from noughts.rules.variants import STANDARD
from noughts.text import brief, printable

HUMAN = "human"  # the name of a player who has not been given one
VERSION = 2  # the newest. A standard game is still written as 1, which every release opens.
MAX_BYTES = 1_000_000
_TYPE_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "an object"}

Pathname = str | os.PathLike[str]


class Record(NamedTuple):
    """Everything that a saved game holds."""

    start: Board
    players: dict[Mark, str]
    moves: tuple[Move, ...]
    undone: tuple[Move, ...]


def unnamed_record(start: Board, moves: tuple[Move, ...]) -> Record:
    """The record of moves by two people who have given no names."""
    return Record(start, dict.fromkeys(Mark, HUMAN), moves, ())


def to_fields(record: Record) -> dict[str, object]:
    """A record as the object that a saved game holds."""
    start = record.start
    fields: dict[str, object] = {"version": 1}
    if start.variant != STANDARD:
        fields = {"version": VERSION, "variant": start.variant}
    fields |= {
        "board": {"width": start.width, "height": start.height, "k": start.k},
        "start": str(start),
        "players": {mark: str(record.players.get(mark, HUMAN)) for mark in Mark},
        "moves": record.moves,
    }
    if record.undone:
        fields["undone"] = record.undone
    return fields


def encode(record: Record) -> bytes:
    """A record as JSON, one field to a line."""
    import json  # which a game's first prompt should not wait for

    fields = to_fields(record)
    lines = [f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in fields.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="backslashreplace")


def write(path: Pathname, record: Record) -> None:
    """Save a record. The file is replaced whole or not at all."""
    data = encode(record)
    try:
        if len(data) > MAX_BYTES:
            raise SavedGameError("The players' names make it larger than 1 MB.")
        if _is_foreign_record(path):
            raise SavedGameError(
                "It is another program's record. Choose a name that ends in .json."
            )
        write_atomically(path, data)
    except (OSError, ValueError, NoughtsError) as error:
        raise _file_error("save", path, error) from None


def parse(data: bytes) -> Record:
    """Read and check the bytes of a saved game. They are only ever data: nothing is run."""
    return from_fields(_decode_json(data))


def read(path: Pathname, parse: Callable[[bytes], Record] = parse) -> Record:
    """Give a file's bytes to `parse`. Any error names the file and the cause."""
    try:
        if os.path.isdir(path):
            raise SavedGameError("It is a folder, not a file.")
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SavedGameError("It is over 1 MB, too large to be a saved game.")
        if not data.strip():
            raise SavedGameError("It is empty.")
        return parse(data)
    except (OSError, ValueError, NoughtsError) as error:
        raise _file_error("open", path, error) from None


def _is_foreign_record(path: Pathname) -> bool:
    """Whether this is another program's record, which a saved game must not replace."""
    if not (os.fspath(path).lower().endswith((".psq", ".sgf")) and os.path.isfile(path)):
        return False
    with open(path, "rb") as file:
        return file.read(1) != b"{"


def _file_error(verb: str, path: Pathname, error: Exception) -> SavedGameError:
    cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
    return SavedGameError(f"Cannot {verb} {printable(os.fspath(path), 1000)}: {cause}")


def _decode_json(data: bytes) -> Any:
    import json

    try:
        return json.loads(data)  # given bytes, json sees a byte-order mark and UTF-16 by itself
    except UnicodeDecodeError:
        raise SavedGameError("It is not text in UTF-8 or UTF-16.") from None
    except json.JSONDecodeError as error:
        raise SavedGameError(
            f"It is cut short or is not JSON (line {error.lineno}, column {error.colno})."
        ) from None
    except RecursionError:
        raise SavedGameError("It is nested too deeply to be a saved game.") from None
    except ValueError:
        raise SavedGameError("It holds a number that is too long.") from None


def from_fields(fields: Any) -> Record:
    """The record that decoded JSON describes, if every field is sound and every move legal."""
    if not isinstance(fields, dict) or "version" not in fields:
        raise SavedGameError('It is not a saved game: it has no "version".')
    version = _field(fields, "version", int)
    if version > VERSION:
        raise SavedGameError(f"It has format version {brief(version)}; a newer Noughts is needed.")
    if version < 1:
        raise SavedGameError(f"There is no format version {brief(version)}.")

    size = _field(fields, "board", dict)
    width, height, k = (_field(size, key, int) for key in ("width", "height", "k"))
    variant = _field(fields, "variant", str) if version > 1 else STANDARD
    empty_board((width, height), k=k, variant=variant)  # a bad size is the first thing to tell
    start = read_stored_position(
        _field(fields, "start", str), (width, height), k=k, variant=variant
    )
    if start.variant != variant:
        raise SavedGameError(f'"start" is an {start.variant} position, but the game is {variant}.')
    if (start.width, start.height) != (width, height):
        raise SavedGameError(
            f'"start" is {start.width}x{start.height}, but "board" is {width}x{height}.'
        )

    names = _field(fields, "players", dict)
    moves = _field(fields, "moves", list)
    undone = _field(fields, "undone", list) if "undone" in fields else []
    _check_moves(start, moves + undone)
    return Record(
        start,
        {mark: _field(names, mark, str) for mark in Mark},
        tuple(Move(*move) for move in moves),
        tuple(Move(*move) for move in undone),
    )


def _check_moves(board: Board, moves: list[Any]) -> None:
    for number, move in enumerate(moves, 1):
        try:
            board = board.play(move)
        except MalformedMoveError:
            cause = f"It is {brief(move)}, not [row, column]."
            raise SavedGameError(f"Move {number} is illegal. {cause}") from None
        except IllegalMoveError as error:
            raise SavedGameError(f"Move {number} is illegal. {error}") from None


def _field(fields: dict[str, Any], key: str, expected: type) -> Any:
    if key not in fields:
        raise SavedGameError(f'"{key}" is missing.')
    if type(fields[key]) is not expected:
        raise SavedGameError(f'"{key}" must be {_TYPE_NAMES[expected]}, not {brief(fields[key])}.')
    return fields[key]
