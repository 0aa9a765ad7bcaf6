"""The admin's commands for retraining, model versions and exports."""

from datetime import datetime
from zlib import crc32

from handlers.buttons import Action, Tap, rows, stale
from handlers.labels import label_name
from handlers.learner import ExportFormat, ModelVersion, Outcome, RetrainReport
from handlers.live import LiveReply, progress_bar
from handlers.paging import View
from handlers.replies import File, FileKind, Reply
from handlers.text import Piece, bold, shortened
from handlers.turn import Source, Turn
from handlers.wording import LANGUAGES, Refusal, Words, words_in
from nlp.tasks import TASKS

_CHANGES_SHOWN = 5
_VERSIONS_SHOWN = 5
_QUOTE_CHARACTERS = 160
_EXPORT_FORMATS: dict[str, ExportFormat] = {
    "": "jsonl",
    "json": "jsonl",
    "jsonl": "jsonl",
    "csv": "csv",
}


async def retrain(turn: Turn, source: Source) -> None:
    """Retrain the named task or, with no name, each task that has approved examples."""
    approved = turn.store.examples.counts("approved")
    tasks = [_named_task(source.text)] if source.text else [one for one in TASKS if one in approved]
    if not tasks:
        raise Refusal("training.nothing_approved")
    for task in tasks:
        if await _retrain(turn, task) in (Outcome.BUSY, Outcome.CANCELLED):
            return


async def cancel(turn: Turn, source: Source) -> None:
    await turn.say(
        "training.stopping" if turn.services.learner.cancel() else "training.not_running"
    )


async def list_versions(turn: Turn, source: Source) -> None:
    words = turn.words
    lines: list[Piece] = []
    for task in [_named_task(source.text)] if source.text else TASKS:
        versions = turn.services.learner.versions(task)
        recent = versions[-_VERSIONS_SHOWN:] if not source.text else versions
        shown = [version for version in versions if version.active or version in recent]
        lines += [bold(words(f"task.{task}")), *(_version_line(words, one) for one in shown), ""]
    await turn.send(View([*lines, words("training.how_to_go_back")]))


async def roll_back(turn: Turn, source: Source) -> None:
    # A command that is replayed after a crash must not go back a second time.
    if begun := turn.store.prompt(turn.chat_id, turn.message_id):
        await _roll_back(turn, Tap.parse(begun[1]))
        return
    retrained = [task for task in TASKS if _active(turn, task).created_at is not None]
    tasks = [_named_task(source.text)] if source.text else retrained
    if not tasks:
        raise Refusal("training.all_shipped")
    taps = [Tap(Action.ROLLBACK, _fingerprint(turn, task), task) for task in tasks]
    if len(taps) == 1:
        turn.store.add_prompt(turn.chat_id, turn.message_id, turn.user_id, taps[0].data)
        await _roll_back(turn, taps[0])
        return
    buttons = [tap.button(turn.words(f"task.{tap.detail}")) for tap in taps]
    await turn.send(View([turn.words("training.which_to_roll_back")], rows(buttons, 1)))


async def roll_back_chosen(turn: Turn, tap: Tap) -> None:
    if tap.detail not in TASKS or tap.id != _fingerprint(turn, tap.detail):
        raise stale()
    await _roll_back(turn, tap)


async def export(turn: Turn, source: Source) -> None:
    file_format = _EXPORT_FORMATS.get(source.text.lower().lstrip("."))
    if file_format is None:
        raise Refusal("training.export_usage")
    count = sum(turn.store.examples.counts("approved").values())
    if not count:
        raise Refusal("training.nothing_approved")
    content = turn.services.learner.export(file_format)
    file = File(FileKind.DOCUMENT, f"{turn.words('file.examples')}.{file_format}", content)
    await turn.channel.send(Reply(turn.words("training.exported", count=count), file=file))


def _named_task(name: str) -> str:
    """The task that a word names, in any language of the bot."""
    for task in TASKS:
        for language in LANGUAGES:
            if name.lower().lstrip("/") in words_in(language)(f"task_names.{task}").split():
                return task
    raise Refusal("training.unknown_task")


async def _retrain(turn: Turn, task: str) -> Outcome:
    words, live = turn.words, LiveReply(turn)
    heading = bold(words("training.running", task=words(f"task.{task}")))

    async def show_progress(share: float) -> None:
        await live.update(View([heading, progress_bar(share), words("training.how_to_cancel")]))

    await show_progress(0)
    report = await turn.services.learner.retrain(task, show_progress)
    turn.audit(f"retrain {task}: {report.outcome} {report.version}".strip())
    await live.show(_report_view(words, task, report))
    return report.outcome


def _report_view(words: Words, task: str, report: RetrainReport) -> View:
    version = words.phrases.get(f"version.{report.version}", report.version)
    lines: list[Piece] = [
        bold(words(f"task.{task}")),
        words(f"outcome.{report.outcome}", version=version, count=report.example_count),
        *filter(None, [report.detail]),
    ]
    if report.left_out:
        lines.append(words("training.left_out", count=report.left_out))
    if report.scores:
        lines += ["", bold(words("training.scores"))]
    for score in report.scores:
        before, after = words.number(score.before, 1), words.number(score.after, 1)
        line = f"{words(f'training.on_{score.examples}')}: {before} → {after}"
        if score.shipped is not None:
            line += words("training.shipped_score", score=words.number(score.shipped, 1))
        lines.append(line)
    if report.changed:
        lines += ["", bold(words("training.changed"))]
    for change in report.changed[:_CHANGES_SHOWN]:
        before, after = (
            shortened(label_name(words, task, label).replace("\n", " | "), _QUOTE_CHARACTERS)
            for label in (change.before, change.after)
        )
        text = shortened(change.text, _QUOTE_CHARACTERS)
        lines.append(words("training.change", text=text, before=before, after=after))
    return View(lines)


def _version_line(words: Words, version: ModelVersion) -> str:
    line = words("version.shipped")
    if version.created_at is not None:
        made = datetime.fromtimestamp(version.created_at).strftime("%d/%m/%Y %H:%M")
        line = words("version.retrained", name=version.name, made=made, count=version.example_count)
    return f"• {line}{words('version.active') if version.active else ''}"


def _active(turn: Turn, task: str) -> ModelVersion:
    return next(version for version in turn.services.learner.versions(task) if version.active)


def _fingerprint(turn: Turn, task: str) -> int:
    """Ties a button to the active version, so that a second tap does not go back twice."""
    return crc32(_active(turn, task).name.encode())


async def _roll_back(turn: Turn, tap: Tap) -> None:
    words, task = turn.words, tap.detail
    if tap.id == _fingerprint(turn, task) and turn.services.learner.rollback(task) is None:
        raise Refusal("training.already_shipped")
    version = _active(turn, task).name
    turn.audit(f"rollback {task}: {version}")
    shown = words.phrases.get(f"version.{version}", version)
    await turn.say("training.rolled_back", task=words(f"task.{task}"), version=shown)
