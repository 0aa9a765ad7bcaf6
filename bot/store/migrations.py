"""The schema, as numbered steps. A released step never changes; add another."""

from sqlite_utils import Database, Migrations

migrations = Migrations("lugas")


def _run(db: Database, script: str) -> None:
    # `executescript` would commit, and so part a step from the record that it ran.
    for statement in script.split(";"):
        db.execute(statement)


@migrations()
def m001_inbox(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE inbox (
            id INTEGER PRIMARY KEY,
            update_id INTEGER NOT NULL UNIQUE,
            user_id INTEGER,
            payload TEXT,
            attempts INTEGER NOT NULL DEFAULT 0,
            received_at REAL NOT NULL
        );
        CREATE INDEX inbox_waiting ON inbox (id) WHERE payload IS NOT NULL
        """,
    )
