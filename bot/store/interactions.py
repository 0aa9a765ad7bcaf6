"""The log of what was asked and answered."""

import json
import time
from typing import Any

from sqlite_utils import Database

from bot.store.database import insert, to_json
from handlers.ports import Json
from handlers.records import Answer, Interaction, Route, TaskUse, Usage

DAY_SECONDS = 24 * 60 * 60
# These results are not the task's whole answer to the logged text, so they teach nothing.
_NEVER_REVIEWED = {Route.GREETING, Route.PLAIN_WORDS, Route.SPLIT_FILE, Route.SIMPLIFY_FILE}


class Interactions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, interaction: Interaction) -> int:
        answer = interaction.answer
        identity = {
            "user_id": interaction.user_id,
            "message_id": interaction.message_id,
            "chat_id": interaction.chat_id,
            "route": answer.route,
            "text": answer.text,
            "other": answer.other,
            "result": to_json(answer.result),
        }
        same = " AND ".join(f"{column} IS :{column}" for column in identity)
        if known := self._db.execute(
            f"SELECT id FROM interactions WHERE {same}", identity
        ).fetchall():
            return int(known[0][0])
        details = {
            "created_at": time.time(),
            "author_id": interaction.author_id,
            "task": answer.task,
            "file_id": interaction.file_id,
            "confidence": answer.confidence,
            "model_version": answer.version,
            "stand_in": answer.stand_in,
            "seconds": interaction.seconds,
            "awaits_review": answer.route not in _NEVER_REVIEWED,
        }
        return insert(self._db, "interactions", identity | details)

    def get(self, interaction_id: int) -> Interaction | None:
        rows = list(self._db.query("SELECT * FROM interactions WHERE id = ?", [interaction_id]))
        return _interaction(rows[0]) if rows else None

    def set_verdict(self, interaction_id: int, correction: Json | None) -> None:
        values = ("right", None) if correction is None else ("corrected", to_json(correction))
        self._db.execute(
            "UPDATE interactions SET verdict = ?, correction = ? WHERE id = ?",
            [*values, interaction_id],
        )

    def take_least_sure(self) -> tuple[int, Interaction] | None:
        rows = list(
            self._db.query(
                "SELECT * FROM interactions WHERE awaits_review AND verdict IS NOT 'corrected' "
                "ORDER BY confidence, id LIMIT 1"
            )
        )
        if not rows:
            return None
        self._db.execute(
            "UPDATE interactions SET awaits_review = 0 "
            "WHERE task = :task AND text = :text AND other = :other AND result = :result",
            rows[0],
        )
        return rows[0]["id"], _interaction(rows[0])

    def usage(self, days: int) -> Usage:
        since = [time.time() - days * DAY_SECONDS]
        recent = "FROM interactions WHERE created_at >= ? AND task != ''"
        tasks = self._db.execute(
            f"""
            SELECT task, count(*), sum(verdict IS 'corrected'),
                min(seconds) FILTER (WHERE share >= 0.5), min(seconds) FILTER (WHERE share >= 0.95)
            FROM (
                SELECT task, verdict, seconds,
                    cume_dist() OVER (PARTITION BY task ORDER BY seconds) AS share
                {recent}
            )
            GROUP BY task ORDER BY count(*) DESC
            """,
            since,
        ).fetchall()
        daily = self._db.execute(
            f"SELECT date(created_at, 'unixepoch', 'localtime'), count(*) {recent} GROUP BY 1",
            since,
        ).fetchall()
        [(people,)] = self._db.execute(f"SELECT count(DISTINCT user_id) {recent}", since)
        return Usage(tuple(TaskUse(*row) for row in tasks), dict(daily), people)


def _interaction(row: dict[str, Any]) -> Interaction:
    answer = Answer(
        Route(row["route"]),
        row["task"],
        row["text"],
        json.loads(row["result"]),
        row["other"],
        row["confidence"],
        row["model_version"],
        bool(row["stand_in"]),
    )
    return Interaction(
        row["chat_id"],
        row["user_id"],
        row["message_id"],
        answer,
        row["seconds"],
        row["author_id"],
        row["file_id"],
        json.loads(row["correction"] or "null"),
    )
