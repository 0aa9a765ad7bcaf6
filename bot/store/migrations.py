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


@migrations()
def m002_conversation(db: Database) -> None:
    # AUTOINCREMENT, because old buttons carry ids and must never come to mean another row.
    _run(
        db,
        """
        CREATE TABLE interactions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            created_at REAL NOT NULL,
            chat_id INTEGER NOT NULL,
            user_id INTEGER,
            author_id INTEGER,
            message_id INTEGER NOT NULL,
            route TEXT NOT NULL,
            task TEXT NOT NULL,
            text TEXT NOT NULL,
            other TEXT NOT NULL,
            file_id TEXT NOT NULL,
            result TEXT NOT NULL,
            confidence REAL NOT NULL,
            model_version TEXT NOT NULL,
            stand_in INTEGER NOT NULL,
            seconds REAL NOT NULL,
            verdict TEXT CHECK (verdict IN ('right', 'corrected')),
            correction TEXT,
            awaits_review INTEGER NOT NULL
        );
        CREATE INDEX interactions_by_person ON interactions (user_id, message_id);
        CREATE INDEX interactions_by_age ON interactions (created_at);
        CREATE TABLE preferences (
            owner_id INTEGER PRIMARY KEY,
            language TEXT NOT NULL,
            logging INTEGER NOT NULL,
            auto_transcribe INTEGER NOT NULL
        );
        CREATE TABLE prompts (
            chat_id INTEGER NOT NULL,
            message_id INTEGER NOT NULL,
            user_id INTEGER,
            purpose TEXT NOT NULL,
            created_at REAL NOT NULL,
            PRIMARY KEY (chat_id, message_id)
        )
        """,
    )


@migrations()
def m003_learning(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE examples (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            created_at REAL NOT NULL,
            source TEXT NOT NULL CHECK (source IN ('correction', 'log', 'import')),
            status TEXT NOT NULL CHECK (status IN ('pending', 'approved', 'rejected')),
            task TEXT NOT NULL,
            input_key TEXT NOT NULL,
            text TEXT NOT NULL,
            other TEXT NOT NULL,
            label TEXT NOT NULL,
            model_label TEXT,
            answer TEXT,
            interaction_id INTEGER,
            user_id INTEGER,
            author_id INTEGER
        );
        CREATE INDEX examples_by_input ON examples (input_key);
        CREATE INDEX examples_by_status ON examples (status, task);
        CREATE TABLE audit (
            id INTEGER PRIMARY KEY,
            created_at REAL NOT NULL,
            admin_id INTEGER NOT NULL,
            action TEXT NOT NULL
        )
        """,
    )
