"""Tables and games, in SQLite. A write is committed before anyone is shown what it holds.

A table's row holds its whole sitting. A game has a row for each browser that has played it. A move
between friends writes only the table's: the game's rows catch up with it when they are next wanted.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from noughts.rules import NoughtsError
from noughts.web import limits

VERSION = 2  # `migration` brings an older database up to this
APPLICATION_ID = 0x4E475453  # "NGTS", so that nobody else's database is ever taken for ours
TABLES_SCHEMA = (
    "CREATE TABLE tables (id TEXT PRIMARY KEY, state TEXT NOT NULL, game TEXT NOT NULL, "
    "expires REAL, moved_at REAL NOT NULL)",
    "CREATE INDEX expiring ON tables (expires) WHERE expires IS NOT NULL",
)
GAMES_SCHEMA = (
    "CREATE TABLE games (id TEXT NOT NULL, key TEXT NOT NULL, state TEXT NOT NULL, "
    "time REAL NOT NULL, you TEXT, link TEXT NOT NULL, progress BLOB NOT NULL, "
    "is_listed INTEGER NOT NULL, is_my_turn INTEGER NOT NULL, is_live INTEGER NOT NULL, "
    "PRIMARY KEY (id, key))",
    "CREATE INDEX listing ON games (key, is_listed, is_my_turn, time)",
    "CREATE INDEX live ON games (key) WHERE is_live",
)
# Unlike REPLACE, an update leaves the row where it is, so that a move writes few pages.
_KEEP_TABLE = """INSERT INTO tables VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
SET state = excluded.state, game = excluded.game, expires = excluded.expires,
    moved_at = excluded.moved_at"""
# Only progress changes the time. Looking at a friends' game from one's own table changes nothing.
KEEP_GAME = """INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id, key)
DO UPDATE SET state = excluded.state, you = excluded.you, link = excluded.link,
    time = CASE WHEN progress = excluded.progress AND NOT is_live THEN time ELSE excluded.time END,
    progress = excluded.progress, is_listed = excluded.is_listed,
    is_my_turn = excluded.is_my_turn, is_live = excluded.is_live
WHERE you IS NULL OR excluded.you IS NOT NULL OR progress != excluded.progress"""
_NOT_SAVED = "That could not be saved, so it was not done"


class StoreError(NoughtsError):
    """The database cannot be read or written."""


class StoredTable(NamedTuple):
    """One table's row."""

    state: str  # its whole sitting, as `session.storage` writes it
    game_id: str  # of its present game
    is_begun: bool  # whether it has ever seen a move or a lesson, and so is kept for good
    moved_at: float  # when that game's moves or result last changed


class StoredGame(NamedTuple):
    """One game's row, for one browser. `KeptGame` explains `time`, `you` and `link`."""

    id: str
    key: str  # the hash of the browser's secret
    state: str  # as `session.storage` writes it
    time: float
    you: str | None
    link: str
    progress: bytes  # changes when the moves or the result do, and at no other time
    is_listed: bool
    is_my_turn: bool
    is_live: bool  # it is under way at a friends' table, where both seats are taken


class Store:
    """Takes over a connection to a database that is empty, or else of this version."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        if not pragma(db, "user_version"):
            marks = f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {VERSION}"
            db.executescript(";".join(("BEGIN", *TABLES_SCHEMA, *GAMES_SCHEMA, *marks, "COMMIT")))

    def read(self, table: str) -> StoredTable | None:
        """The table of this name, if there is one."""
        rows = self._select(
            "state, game, expires IS NULL, moved_at FROM tables WHERE id = ?", table
        )
        return StoredTable(*rows[0]) if rows else None

    def games(self, key: str, start: int, count: int) -> list[StoredGame]:
        """Some of a browser's listed games: first those that wait for it, and then the newest."""
        query = """* FROM games WHERE key = ? AND is_listed = 1
        ORDER BY is_my_turn DESC, time DESC, rowid DESC LIMIT ? OFFSET ?"""
        return [StoredGame(*row) for row in self._select(query, key, count, start)]

    def count_games(self, key: str) -> int:
        """How many listed games a browser has."""
        return int(self._select("count(*) FROM games WHERE key = ? AND is_listed = 1", key)[0][0])

    def find_game(self, key: str, game_id: str) -> list[StoredGame]:
        """The game with this id, or nothing if it is not one of this browser's."""
        rows = self._select("* FROM games WHERE id = ? AND key = ?", game_id, key)
        return [StoredGame(*row) for row in rows]

    def live_game(self, key: str) -> list[StoredGame]:
        """The newest game that a browser has under way with a friend, or nothing."""
        query = """* FROM games INDEXED BY live WHERE key = ? AND is_live
        ORDER BY time DESC, rowid DESC LIMIT 1"""
        return [StoredGame(*row) for row in self._select(query, key)]

    def tables_ahead(self, key: str) -> dict[str, StoredTable]:
        """The friends' tables, by name, that have moved on since a browser's rows were written."""
        query = """link, tables.state, game, expires IS NULL, moved_at
        FROM games INDEXED BY live JOIN tables ON tables.id = link
        WHERE key = ? AND is_live AND moved_at != time"""
        return {name: StoredTable(*row) for name, *row in self._select(query, key)}

    def links(self, key: str) -> list[str]:
        """The names of the friends' tables at which a browser has a seat."""
        rows = self._select("link FROM games WHERE key = ? AND link != ''", key)
        return [link for (link,) in rows]

    def write(self, table: str, stored: StoredTable, games: Iterable[StoredGame]) -> None:
        """Keep a table, together with the games that have changed at it."""
        with _failing(_NOT_SAVED), self._db as db:
            self._keep_table(table, stored)
            db.executemany(KEEP_GAME, games)

    def catch_up(self, games: Iterable[StoredGame]) -> None:
        """Write the rows of games whose tables have moved on. The tables hold all that they say."""
        with _failing(_NOT_SAVED), self._db as db:
            db.executemany(KEEP_GAME, games)

    def forget(self, key: str, tables: Mapping[str, StoredTable | None]) -> None:
        """Delete a browser's games, and at the same time replace these tables, or delete them."""
        with _failing(_NOT_SAVED), self._db as db:
            db.execute("DELETE FROM games WHERE key = ?", (key,))
            for name, stored in tables.items():
                if stored:
                    self._keep_table(name, stored)
                else:
                    db.execute("DELETE FROM tables WHERE id = ?", (name,))

    def expire(self) -> None:
        """Forget the tables at which nobody has made a move in the time allowed."""
        old, now = "FROM tables WHERE expires < ?", (time.time(),)
        with _failing("Unused games could not be cleared"), self._db as db:
            db.execute(f"DELETE FROM games WHERE id IN (SELECT game {old})", now)
            db.execute(f"DELETE {old}", now)

    def close(self) -> None:
        """Finish with the database."""
        self._db.close()

    def _select(self, query: str, *values: object) -> list[Any]:
        with _failing("This game cannot be read"):
            return self._db.execute(f"SELECT {query}", values).fetchall()

    def _keep_table(self, name: str, stored: StoredTable) -> None:
        expires = None if stored.is_begun else time.time() + limits.UNUSED_TABLE_SECONDS
        self._db.execute(
            _KEEP_TABLE, (name, stored.state, stored.game_id, expires, stored.moved_at)
        )


def pragma(db: sqlite3.Connection, text: str) -> Any:
    """The answer to one of SQLite's own commands, such as "user_version"."""
    return db.execute(f"PRAGMA {text}").fetchone()[0]


def error_code(error: Exception) -> str:
    """SQLite's name for an error, such as "BUSY", or "" if it is not one of SQLite's."""
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")


def is_disk_trouble(error: Exception) -> bool:
    """Whether an error says that the disk is full, failing or read-only."""
    return error_code(error).startswith(("FULL", "IOERR", "READONLY"))


@contextmanager
def _failing(what: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError) as error:
        cause = "disk is full or failing" if is_disk_trouble(error) else "database is damaged"
        raise StoreError(f"{what}: the server's {cause}.") from None
