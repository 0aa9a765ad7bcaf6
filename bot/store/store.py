"""The store that the conversation uses: the log, the examples, and all that concerns a person."""

import json
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from sqlite_utils import Database

from bot.store.database import insert, transaction
from bot.store.examples import Examples
from bot.store.interactions import DAY_SECONDS, Interactions
from handlers.ports import Json
from handlers.records import RETENTION_DAYS, Preferences

_ASKER_OR_AUTHOR = ":id IN (user_id, author_id)"
# Each table that can name a person, and which of its rows do. The inbox is handled apart.
_ROWS_OF_PERSON = {
    "interactions": _ASKER_OR_AUTHOR,
    "examples": _ASKER_OR_AUTHOR,
    "prompts": "user_id = :id",
    "preferences": "owner_id = :id",
    "audit": "admin_id = :id",
}
_SPARED_BY_ERASURE = {
    # Erasing this choice would turn logging back on.
    "preferences": "NOT logging",
    # An admin cannot wipe the record of what they did. It holds none of their words.
    "audit": "TRUE",
}
_OTHER_PEOPLE = {"user_id", "author_id"}
_JSON_COLUMNS = {"result", "correction", "answer"}


class SqliteStore:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.log = Interactions(db)
        self.examples = Examples(db)

    def preferences(self, owner_id: int) -> Preferences:
        sql = "SELECT language, logging, auto_transcribe FROM preferences WHERE owner_id = ?"
        if row := self._db.execute(sql, [owner_id]).fetchone():
            return Preferences(row[0], bool(row[1]), bool(row[2]))
        return Preferences()

    def set_preferences(self, owner_id: int, preferences: Preferences) -> None:
        insert(self._db, "preferences", {"owner_id": owner_id, **asdict(preferences)}, replace=True)

    def add_prompt(self, chat_id: int, message_id: int, user_id: int | None, purpose: str) -> None:
        where = {"chat_id": chat_id, "message_id": message_id, "user_id": user_id}
        row = {**where, "purpose": purpose, "created_at": time.time()}
        insert(self._db, "prompts", row, replace=True)

    def prompt(self, chat_id: int, message_id: int) -> tuple[int | None, str] | None:
        sql = "SELECT user_id, purpose FROM prompts WHERE chat_id = ? AND message_id = ?"
        row = self._db.execute(sql, [chat_id, message_id]).fetchone()
        return (row[0], row[1]) if row else None

    def audit(self, admin_id: int, action: str) -> None:
        row = {"created_at": time.time(), "admin_id": admin_id, "action": action}
        insert(self._db, "audit", row)

    def move_chat(self, old_id: int, new_id: int) -> None:
        ids = [new_id, old_id]
        with transaction(self._db):
            self._db.execute(
                "UPDATE OR IGNORE preferences SET owner_id = ? WHERE owner_id = ?", ids
            )
            self._db.execute("UPDATE interactions SET chat_id = ? WHERE chat_id = ?", ids)
        self.leave_chat(old_id)

    def leave_chat(self, chat_id: int) -> None:
        with transaction(self._db):
            self._db.execute("DELETE FROM prompts WHERE chat_id = ?", [chat_id])
            self._db.execute("DELETE FROM preferences WHERE owner_id = ? AND logging", [chat_id])

    def personal_data(self, user_id: int) -> dict[str, Sequence[Json]]:
        return {
            table: [_readable(row) for row in self._db[table].rows_where(where, {"id": user_id})]
            for table, where in _ROWS_OF_PERSON.items()
        }

    def forget(self, user_id: int) -> None:
        person = {"id": user_id}
        with transaction(self._db):
            for table, where in _ROWS_OF_PERSON.items():
                spared = _SPARED_BY_ERASURE.get(table, "FALSE")
                self._db.execute(f"DELETE FROM {table} WHERE {where} AND NOT ({spared})", person)
            self._db.execute(
                "UPDATE inbox SET payload = NULL, user_id = NULL WHERE user_id = :id", person
            )
        # Rebalancing leaves copies of rows inside pages, where `secure_delete` does not reach.
        self._db.execute("VACUUM")
        if not self._empty_wal():
            raise sqlite3.OperationalError("database is locked")

    def expire(self) -> None:
        """Delete what is past its time, except for approved examples."""
        cutoff = [time.time() - RETENTION_DAYS * DAY_SECONDS]
        with transaction(self._db):
            self._db.execute("DELETE FROM interactions WHERE created_at < ?", cutoff)
            self._db.execute("DELETE FROM prompts WHERE created_at < ?", cutoff)
            self._db.execute(
                "DELETE FROM examples WHERE created_at < ? AND status != 'approved'", cutoff
            )
        self._empty_wal()

    def _empty_wal(self) -> bool:
        """Until this is done, deleted text stays in the files. False if a reader prevented it."""
        [(busy, _, _)] = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy


def _readable(row: Json) -> Json:
    """A row as its owner should see it."""
    shown = {name: value for name, value in row.items() if name not in _OTHER_PEOPLE}
    for name in _JSON_COLUMNS & shown.keys():
        shown[name] = json.loads(shown[name] or "null")
    if "created_at" in shown:
        moment = datetime.fromtimestamp(shown["created_at"], UTC)
        shown["created_at"] = moment.isoformat(timespec="seconds")
    return shown
