"""One file with all of a browser's games and progress, and bringing it into another browser."""

import json
import zlib
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from noughts.game import game_from
from noughts.rules import NoughtsError
from noughts.session import storage
from noughts.session.archive import KeptGame
from noughts.session.open_game import GameState
from noughts.session.progress import Progress, progress_from
from noughts.web.archive import game_rows, readable_games
from noughts.web.site.tab.store import KEY, BrowserStore
from noughts.web.store import StoredGame

FORMAT, VERSION = "noughts-backup", 1
LAST_TIME = 1e11  # seconds since 1970: later than any game, and still a date that can be shown
NOT_OURS = "That is not a file of games from “Export my games”. For one game, use “Paste position”."
DAMAGED = "That file is damaged, so nothing was imported."
TOO_NEW = "That file is from a newer Noughts, so nothing was imported."


class BackupError(NoughtsError):
    """A file cannot be imported."""


class Backup(NamedTuple):
    """What a file holds."""

    games: list[tuple[GameState, float]]  # each with its time
    progress: Progress


def all_games(store: BrowserStore) -> tuple[list[KeptGame], int]:
    """Every listed game that can be read, and how many others are damaged."""
    count = store.count_games(KEY)
    games = readable_games(store.games(KEY, 0, count))
    return games, count - len(games)


def write_backup(games: Iterable[KeptGame], progress: Progress) -> str:
    """The text of the file."""
    dated = [{"time": kept.time, "game": json.loads(storage.dumps(kept.game))} for kept in games]
    content = {"progress": progress._asdict(), "games": dated}
    return json.dumps({"format": FORMAT, "version": VERSION, "check": _check(content), **content})


def read_backup(text: str) -> Backup:
    """Read a whole file, or raise `BackupError`."""
    if f'"{FORMAT}"' not in text:
        raise BackupError(NOT_OURS)
    try:
        fields = json.loads(text)
        is_too_new = fields["version"] > VERSION
        if not is_too_new and fields["check"] == _check(fields):
            return Backup(
                list(map(_dated_game, fields["games"])), progress_from(fields["progress"])
            )
    except (NoughtsError, LookupError, TypeError, ValueError, RecursionError):
        raise BackupError(DAMAGED) from None
    raise BackupError(TOO_NEW if is_too_new else DAMAGED)


def new_rows(backup: Backup, store: BrowserStore, open_ids: Collection[str]) -> list[StoredGame]:
    """The rows that bring a backup's games into a store. No move that is there already is lost.

    A game that has gone further elsewhere takes the place of the one here, unless that is open. One
    that has gone another way, or is open, is kept beside it, under its id, a hyphen and a checksum.
    """
    rows: dict[str, list[StoredGame]] = {}
    known: dict[str, dict[str, GameState]] = {}  # the ways that each game has gone, by their ids
    for game, time in backup.games:
        first_id = game.id.partition("-")[0]
        if first_id not in known:
            here = readable_games(store.find_ways(first_id))
            known[first_id] = {kept.game.id: kept.game for kept in here}
        ways = known[first_id]
        if any(_contains(way, game) for way in ways.values()):
            continue
        behind = [
            way.id for way in ways.values() if _contains(game, way) and way.id not in open_ids
        ]
        if behind:
            game_id = behind[0]
        elif game.id in ways:
            game_id = f"{first_id}-{zlib.crc32(storage.dumps(game).encode()):08x}"
        else:
            game_id = game.id
        ways[game_id] = game._replace(id=game_id)
        rows[game_id] = game_rows(ways[game_id], {KEY: None}, "", time)
    return [row for (row,) in rows.values()]


def _contains(game: GameState, other: GameState) -> bool:
    """Whether a game has every move of another, counting those that it has undone."""
    moves = game.record.moves + game.record.undone
    return moves[: len(other.record.moves)] == other.record.moves


def _dated_game(fields: dict[str, Any]) -> tuple[GameState, float]:
    game, time = storage.loads_game(json.dumps(fields["game"])), float(fields["time"])
    game_from(game.record)  # every move must be legal
    if not 0 <= time < LAST_TIME:
        raise ValueError(time)
    return game, time


def _check(fields: dict[str, Any]) -> str:
    """A checksum of the content, whatever its spacing. It shows damage that leaves legal games."""
    content = json.dumps([fields["progress"], fields["games"]], sort_keys=True)
    return f"{zlib.crc32(content.encode()):08x}"
