"""Opening the database, and writing to it safely beside other connections."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from bot.store.migrations import migrations

DATABASE_NAME = "lugas.db"
BUSY_TIMEOUT_SECONDS = 5.0


def open_database(home: Path, *, durable: bool = True) -> Database:
    """The migrated database in `home`, for use by the calling thread.

    Every commit survives the death of the process. A `durable` one also survives a power cut,
    at the price of a wait for the disk.
    """
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = home / DATABASE_NAME
    # Two processes that start together would both find the same migrations pending.
    with FileLock(home / f"{DATABASE_NAME}.lock"):
        if not path.exists():
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None)
        db = Database(connection, execute_plugins=False)
        db.enable_wal()
        db.execute("PRAGMA foreign_keys = ON")
        # Deleted text is overwritten at once, so that it never lingers in a free page.
        db.execute("PRAGMA secure_delete = ON")
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        migrations.apply(db)
    return db


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing. It takes the write lock first: a late upgrade fails without waiting."""
    with db.conn:
        db.conn.execute("BEGIN IMMEDIATE")
        yield


def insert(db: Database, table: str, row: Mapping[str, object], *, replace: bool = False) -> int:
    """Add a row and return its id. `Table.insert` reads the schema first, which is slow."""
    verb = "REPLACE" if replace else "INSERT"
    sql = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return db.execute(sql, tuple(row.values())).lastrowid or 0


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
