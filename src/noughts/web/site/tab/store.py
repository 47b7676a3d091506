"""The store, in memory, with a note of what the browser has still to keep.

The browser keeps *records*: one for the sitting, and one for each game. See docs/site.md.
"""

import sqlite3
import time
from collections.abc import Iterable, Mapping
from typing import Any

from noughts.web.archive import OWN_TABLE
from noughts.web.store import KEEP_GAME, Store, StoredGame, StoredTable

KEY = "me"  # a browser has only one player, who needs no secret
_TABLE = OWN_TABLE + KEY

Record = dict[str, Any]


class BrowserStore(Store):
    """It starts empty. `take` fills it, and `unsaved` says what has been written since."""

    def __init__(self) -> None:
        super().__init__(sqlite3.connect(":memory:"))
        self.mark_saved()

    def take(self, sitting: str | None, games: Iterable[Record]) -> None:
        """Take in what the browser has kept."""
        with self._db as db:
            db.executemany(KEEP_GAME, map(_row_of, games))
            if sitting:
                table = StoredTable(sitting, game_id="", is_begun=True, moved_at=time.time())
                self._keep_table(_TABLE, table)

    def find_ways(self, game_id: str) -> list[StoredGame]:
        """The game with this id, and those whose ids add a hyphen and more to it."""
        query = "* FROM games WHERE id >= ? AND id < ?"  # a full stop sorts just after a hyphen
        return [StoredGame(*row) for row in self._select(query, game_id, f"{game_id}.")]

    def add_games(self, games: list[StoredGame]) -> None:
        """Keep games that were played somewhere else."""
        with self._db as db:
            db.executemany(KEEP_GAME, games)
        self._unsaved_games.update(game.id for game in games)

    def write(self, table: str, stored: StoredTable, games: Iterable[StoredGame]) -> None:
        super().write(table, stored, [])
        self.add_games(list(games))
        self._is_sitting_unsaved = True

    def forget(self, key: str, tables: Mapping[str, StoredTable | None]) -> None:
        super().forget(key, tables)
        self.mark_saved()
        self._is_cleared = True

    def unsaved(self) -> Record | None:
        """What the browser must write to be up to date, if anything."""
        if not (self._is_sitting_unsaved or self._unsaved_games or self._is_cleared):
            return None
        table = self.read(_TABLE)
        rows = (row for name in self._unsaved_games for row in self.find_game(KEY, name))
        games = list(map(_record_of, rows))
        return {"is_cleared": self._is_cleared, "sitting": table and table.state, "games": games}

    def mark_saved(self) -> None:
        """The browser has written all that `unsaved` gave."""
        self._unsaved_games: set[str] = set()
        self._is_sitting_unsaved = self._is_cleared = False


def _record_of(row: StoredGame) -> Record:
    return {
        "id": row.id,
        "state": row.state,
        "time": row.time,
        "progress": row.progress.hex(),
        "is_listed": bool(row.is_listed),
        "is_my_turn": bool(row.is_my_turn),
    }


def _row_of(record: Record) -> StoredGame:
    return StoredGame(
        id=record["id"],
        key=KEY,
        state=record["state"],
        time=record["time"],
        you=None,
        link="",
        progress=bytes.fromhex(record["progress"]),
        is_listed=record["is_listed"],
        is_my_turn=record["is_my_turn"],
        is_live=False,
    )
