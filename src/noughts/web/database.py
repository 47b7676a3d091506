"""The server's database file. It is inspected, locked and brought up to date before it is used."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from noughts.text import printable
from noughts.web import limits, migration
from noughts.web.store import (
    APPLICATION_ID,
    VERSION,
    Store,
    StoreError,
    error_code,
    is_disk_trouble,
    pragma,
)

SMALLEST_DATABASE_BYTES = 512  # one page. SQLite would take a shorter file for an empty one.
_ADVICE = "It has been left as it is. Move it away, with its -wal file if any, to start afresh"
_DAMAGED = f"it is damaged. {_ADVICE}"


def open_store(path: Path) -> Store:
    """The store in a file, which is made if need be. Only one server may have it open."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (fault := _fault_in(path)):
            return _connect(path)
    except (OSError, sqlite3.Error) as error:
        fault = _cause(error)
    raise StoreError(f"Cannot use the database {printable(path, 1000)}: {fault}.")


def _fault_in(path: Path) -> str:
    """Why a file is not ours or not whole, or else "". Nothing is written."""
    log, size = Path(f"{path}-wal"), _size(path)
    if size < SMALLEST_DATABASE_BYTES and (size or _size(log)):  # SQLite would empty both
        return _DAMAGED
    # If a log was left by a crash, a connection that may write folds it in as it closes.
    mode = "ro" if size and log.exists() else "rwc"
    address = f"{path.absolute().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
        if not pragma(db, "page_count"):
            return ""
        if pragma(db, "application_id") != APPLICATION_ID:
            return f"it is another program's. {_ADVICE}"
        if pragma(db, "user_version") > VERSION:
            return "it needs a newer Noughts"
        return "" if pragma(db, "quick_check(1)") == "ok" else _DAMAGED


def _connect(path: Path) -> Store:
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(sqlite3.connect(path, timeout=0)))
        pragma(db, "locking_mode = EXCLUSIVE")
        if pragma(db, "user_version") == 1:
            migration.upgrade_version_1(db)
        store = Store(db)
        # A commit then survives the death of this process, and does not wait for the disk.
        pragma(db, "journal_mode = WAL")
        db.executescript("PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE; COMMIT;")
        pragma(db, f"max_page_count = {limits.DATABASE_BYTES // pragma(db, 'page_size')}")
        on_failure.pop_all()
    return store


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _cause(error: Exception) -> str:
    if error_code(error).startswith("BUSY"):
        return "another Noughts server is using it"
    if error_code(error).startswith(("CORRUPT", "NOTADB")):
        return _DAMAGED
    if is_disk_trouble(error):
        return "the disk is full, failing or read-only"
    return f"{printable(str(error), 1000)}. Set NOUGHTS_HOME to another folder"
