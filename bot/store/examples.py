"""Examples on their way from a correction, through review, to training."""

import hashlib
import json
import time
from collections.abc import Iterable
from dataclasses import asdict

from sqlite_utils import Database

from bot.store.database import insert, to_json, transaction
from handlers.records import Answer, Interaction, Proposal, ReviewItem
from nlp.tasks import Example

_SAME_INPUT = "input_key = (SELECT input_key FROM examples WHERE id = :id AND status = 'pending')"


class Examples:
    """At most one label is approved for an input: a later approval replaces an earlier one."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def approved(self, task: str | None = None) -> list[tuple[str, Example]]:
        """(task, example) for each approved input, oldest first."""
        rows = self._db.execute(
            "SELECT min(id), task, text, label, other FROM examples "
            "WHERE status = 'approved' AND task = coalesce(?, task) GROUP BY input_key ORDER BY 1",
            [task],
        )
        return [(name, Example(*fields)) for _, name, *fields in rows]

    def add_approved(self, rows: Iterable[tuple[str, Example]]) -> int:
        """Add all of the (task, example) rows or none; return how many were not yet approved."""
        added = 0
        with transaction(self._db):
            for task, example in rows:
                row = _columns(task, example)
                approved = "input_key = :input_key AND status = 'approved'"
                self._db.execute(
                    f"UPDATE examples SET status = 'rejected' WHERE {approved} AND label != :label",
                    row,
                )
                if not self._db["examples"].count_where(approved, row):
                    origin = {"created_at": time.time(), "source": "import", "status": "approved"}
                    insert(self._db, "examples", {**row, **origin})
                    added += 1
        return added

    def withdraw_approved(self, rows: Iterable[tuple[str, Example]]) -> int:
        """Take back the approval of each row's input; return how many had one."""
        sql = "UPDATE examples SET status = 'rejected' WHERE input_key = ? AND status = 'approved'"
        with transaction(self._db):
            return sum(self._db.execute(sql, [_input_key(*row)]).rowcount > 0 for row in rows)

    def propose(
        self,
        interaction_id: int,
        interaction: Interaction,
        example: Example,
        model_label: str,
        *,
        is_correction: bool,
    ) -> None:
        row = _columns(interaction.answer.task, example)
        logged = self._db.execute(
            "SELECT created_at FROM interactions WHERE id = ?", [interaction_id]
        ).fetchall()
        origin = {
            # The words expire when their message does, however late they were proposed.
            "created_at": logged[0][0] if logged else time.time(),
            "source": "correction" if is_correction else "log",
            "status": "pending",
            "model_label": model_label,
            "answer": to_json(asdict(interaction.answer)),
            "interaction_id": interaction_id,
            "user_id": interaction.user_id,
            "author_id": interaction.author_id,
        }
        with transaction(self._db):
            if is_correction:
                # A new row, so that an admin's button never approves a label that it did not show.
                self._db.execute(
                    "DELETE FROM examples WHERE status = 'pending' AND input_key = ? "
                    "AND (user_id = ? OR source = 'log')",
                    [row["input_key"], interaction.user_id],
                )
            elif self._db["examples"].count_where("input_key = :input_key", row):
                return
            insert(self._db, "examples", {**row, **origin})

    def withdraw(self, interaction_id: int) -> None:
        self._db.execute(
            "DELETE FROM examples "
            "WHERE status = 'pending' AND source = 'correction' AND interaction_id = ?",
            [interaction_id],
        )

    def next_item(self, after: int = 0) -> ReviewItem | None:
        rows = self._db.execute(
            "SELECT min(id) FROM examples WHERE status = 'pending' GROUP BY input_key "
            "HAVING min(id) > ? ORDER BY max(source = 'correction') DESC, 1 LIMIT 1",
            [after],
        ).fetchall()
        return self.item(rows[0][0]) if rows else None

    def item(self, proposal_id: int) -> ReviewItem | None:
        sql = f"SELECT * FROM examples WHERE {_SAME_INPUT} ORDER BY id"
        rows = list(self._db.query(sql, {"id": proposal_id}))
        pending = [row for row in rows if row["status"] == "pending"]
        if not pending:
            return None
        ids_by_label: dict[str, list[int]] = {}
        for row in pending:
            ids_by_label.setdefault(row["label"], []).append(row["id"])
        first = pending[0]
        return ReviewItem(
            first["id"],
            Answer.from_dict(json.loads(first["answer"])),
            first["source"] == "correction",
            first["model_label"],
            tuple(Proposal(ids[0], label, len(ids)) for label, ids in ids_by_label.items()),
            next((row["label"] for row in rows if row["status"] == "approved"), None),
        )

    def mend(self, proposal_id: int, answer: Answer, example: Example) -> None:
        self._db.execute(
            "UPDATE examples SET input_key = :input_key, text = :text, other = :other, "
            f"label = :label, answer = :answer WHERE status = 'pending' AND {_SAME_INPUT}",
            {
                **_columns(answer.task, example),
                "answer": to_json(asdict(answer)),
                "id": proposal_id,
            },
        )

    def approve(self, proposal_id: int) -> None:
        # An approved example never expires, so it must hold nothing but what the admin saw.
        self._db.execute(
            "UPDATE examples SET answer = NULL, status = "
            "iif(label = (SELECT label FROM examples WHERE id = :id), 'approved', 'rejected') "
            f"WHERE status != 'rejected' AND {_SAME_INPUT}",
            {"id": proposal_id},
        )

    def reject(self, proposal_id: int) -> None:
        self._db.execute(
            f"UPDATE examples SET status = 'rejected' WHERE status = 'pending' AND {_SAME_INPUT}",
            {"id": proposal_id},
        )

    def counts(self, status: str) -> dict[str, int]:
        sql = "SELECT task, count(DISTINCT input_key) FROM examples WHERE status = ? GROUP BY task"
        return dict(self._db.execute(sql, [status]).fetchall())


def _columns(task: str, example: Example) -> dict[str, str]:
    return {"task": task, "input_key": _input_key(task, example), **asdict(example)}


def _input_key(task: str, example: Example) -> str:
    """The same for inputs that differ only in ways that cannot change their label."""
    parts = [example.text, example.other]
    if task == "voice":
        # Joining or cutting changes the text's capitals and stops, but never its pauses.
        parts[0] = "".join(filter(str.isalpha, example.text.casefold()))
    elif task != "split":
        parts = sorted(" ".join(part.casefold().split()) for part in parts)
    return hashlib.sha256(to_json([task, *parts]).encode()).hexdigest()
