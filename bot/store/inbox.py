"""Updates that have been confirmed to Telegram. A row keeps its content until it is answered."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlite_utils import Database

from bot.store.database import transaction
from handlers.ports import Json

# Telegram repeats an update for a day at most; its id is kept that long, and a day to spare.
REMEMBER_SECONDS = 2 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Letter:
    """`replays` counts the times that the bot began on it again and did not live to finish."""

    update_id: int
    user_id: int | None
    payload: Json
    replays: int = 0


class Inbox:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._log = Path(db.execute("PRAGMA database_list").fetchone()[2] + "-wal")

    def knows(self, update_id: int) -> bool:
        query = "SELECT 1 FROM inbox WHERE update_id = ?"
        return self._db.execute(query, [update_id]).fetchone() is not None

    def add(self, letters: Sequence[Letter]) -> None:
        """Commit all or none."""
        query = (
            "INSERT OR IGNORE INTO inbox (update_id, user_id, payload, received_at) "
            "VALUES (?, ?, ?, ?)"
        )
        with transaction(self._db):
            for letter in letters:
                row = [letter.update_id, letter.user_id, json.dumps(letter.payload), time.time()]
                self._db.execute(query, row)

    def flush(self) -> None:
        """Make the commits so far survive a power cut. Any thread may call it.

        This is what `synchronous = FULL` does at each commit, but with no lock held.
        """
        with self._log.open("rb") as log:
            os.fsync(log.fileno())

    def waiting(self) -> Iterator[Letter]:
        """The unanswered updates, oldest first."""
        query = (
            "SELECT update_id, user_id, payload, attempts FROM inbox "
            "WHERE payload IS NOT NULL ORDER BY id"
        )
        for update_id, user_id, payload, replays in self._db.execute(query).fetchall():
            yield Letter(update_id, user_id, json.loads(payload), replays)

    def set_replays(self, update_id: int, replays: int) -> None:
        self._db.execute("UPDATE inbox SET attempts = ? WHERE update_id = ?", [replays, update_id])

    def finish(self, update_id: int) -> None:
        query = "UPDATE inbox SET payload = NULL, user_id = NULL WHERE update_id = ?"
        self._db.execute(query, [update_id])

    def expire(self) -> None:
        query = "DELETE FROM inbox WHERE payload IS NULL AND received_at < ?"
        self._db.execute(query, [time.time() - REMEMBER_SECONDS])
