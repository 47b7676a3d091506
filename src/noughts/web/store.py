"""Tables and their games, in SQLite. A write is committed before anyone is shown what it holds.

A table's row holds its present game. A game gets its own row when its table goes on to another.
"""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from noughts.rules import NoughtsError
from noughts.text import printable
from noughts.web import limits

VERSION = 2  # a table that has not changed since version 1 is read by `migration`
SMALLEST_DATABASE_BYTES = 512  # one page. SQLite would take a shorter file for an empty one.
APPLICATION_ID = 0x4E475453  # "NGTS", so that nobody else's database is ever taken for ours
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (id TEXT PRIMARY KEY, state TEXT NOT NULL, game TEXT NOT NULL, expires REAL);
CREATE TABLE games (id TEXT PRIMARY KEY, table_id TEXT NOT NULL, record BLOB NOT NULL);
CREATE INDEX expiring ON tables (expires) WHERE expires IS NOT NULL;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
# Unlike REPLACE, these leave the indexes alone, so that a move usually writes one page.
_KEEP_TABLE = """INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
SET state = excluded.state, game = excluded.game, expires = excluded.expires"""
_KEEP_GAME = """INSERT INTO games VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE
SET record = excluded.record"""
_ADVICE = "It has been left as it is. Move it away, with its -wal file if any, to start afresh"


class StoreError(NoughtsError):
    """The database cannot be read or written."""


class StoredTable(NamedTuple):
    """One table's row."""

    state: str  # its whole sitting, as `session.storage` writes it
    game_id: str  # of its present game
    is_begun: bool  # whether it has ever seen a move, and so is kept for good


class Store:
    """One server's database. Only one server may have it open."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._inspect()
            self._db = sqlite3.connect(path, timeout=0)
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise self._unusable(_cause(error)) from None

    def read(self, table: str) -> StoredTable | None:
        """The table of this name, if there is one."""
        query = "SELECT state, game, expires IS NULL FROM tables WHERE id = ?"
        with self._failing("This game cannot be read"):
            row = self._db.execute(query, (table,)).fetchone()
        return StoredTable(*row) if row else None

    def read_game(self, game_id: str) -> bytes:
        """A game in the saved-game format, or nothing if there is none with this id."""
        with self._failing("This game cannot be read"):
            row = self._db.execute("SELECT record FROM games WHERE id = ?", (game_id,)).fetchone()
        return bytes(row[0]) if row else b""

    def write(self, table: str, stored: StoredTable, left_games: Mapping[str, bytes]) -> None:
        """Keep a table, together with any game that it has just left, which is given by its id."""
        expires = None if stored.is_begun else time.time() + limits.UNUSED_TABLE_SECONDS
        with self._failing("That could not be saved, so it was not done"), self._db as db:
            db.execute(_KEEP_TABLE, (table, stored.state, stored.game_id, expires))
            for game_id, record in left_games.items():
                db.execute(_KEEP_GAME, (game_id, table, record))

    def expire(self) -> None:
        """Forget the tables at which nobody has made a move in the time allowed."""
        old, now = "FROM tables WHERE expires < ?", (time.time(),)
        with self._failing("Unused games could not be cleared"), self._db as db:
            db.execute(f"DELETE FROM games WHERE id IN (SELECT game {old})", now)
            db.execute(f"DELETE {old}", now)

    def close(self) -> None:
        """Finish with the database."""
        self._db.close()

    def _inspect(self) -> None:
        """Refuse what is not ours, or not whole, before anything is written."""
        log, size = Path(f"{self._path}-wal"), _size(self._path)
        if size < SMALLEST_DATABASE_BYTES and (size or _size(log)):  # SQLite would empty both
            raise self._unusable(f"it is damaged. {_ADVICE}")
        # If a log was left by a crash, a connection that may write folds it in as it closes.
        mode = "ro" if size and log.exists() else "rwc"
        address = f"{self._path.absolute().as_uri()}?mode={mode}"
        with closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
            if not _pragma(db, "page_count"):
                return
            if _pragma(db, "application_id") != APPLICATION_ID:
                raise self._unusable(f"it is another program's. {_ADVICE}")
            if _pragma(db, "user_version") > VERSION:
                raise self._unusable("it needs a newer Noughts")
            if _pragma(db, "quick_check(1)") != "ok":
                raise self._unusable(f"it is damaged. {_ADVICE}")

    def _prepare(self) -> None:
        db = self._db
        _pragma(db, "locking_mode = EXCLUSIVE")
        if not _pragma(db, "page_count"):
            db.executescript(_SCHEMA)
        # A commit then survives the death of this process, and does not wait for the disk.
        _pragma(db, "journal_mode = WAL")
        db.executescript("PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE; COMMIT;")
        if _pragma(db, "user_version") < VERSION:  # so that an older Noughts leaves it alone
            db.execute(f"PRAGMA user_version = {VERSION}")
        _pragma(db, f"max_page_count = {limits.DATABASE_BYTES // _pragma(db, 'page_size')}")

    def _unusable(self, why: str) -> StoreError:
        return StoreError(f"Cannot use the database {printable(self._path, 1000)}: {why}.")

    @contextmanager
    def _failing(self, what: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValueError) as error:
            cause = "disk is full or failing" if _is_full(error) else "database is damaged"
            raise StoreError(f"{what}: the server's {cause}.") from None


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _pragma(db: sqlite3.Connection, text: str) -> Any:
    return db.execute(f"PRAGMA {text}").fetchone()[0]


def _code(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")


def _is_full(error: Exception) -> bool:
    return _code(error).startswith(("FULL", "IOERR", "READONLY"))


def _cause(error: Exception) -> str:
    if _code(error).startswith("BUSY"):
        return "another Noughts server is using it"
    if _code(error).startswith(("CORRUPT", "NOTADB")):
        return f"it is damaged. {_ADVICE}"
    if _is_full(error):
        return "the disk is full, failing or read-only"
    return f"{printable(str(error), 1000)}. Set NOUGHTS_HOME to another folder"
