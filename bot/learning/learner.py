"""The learner behind both the chat and the command line."""

import asyncio
import json
from asyncio.subprocess import PIPE
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bot.concurrency import cancel_all
from bot.jobs.children import child
from bot.learning.exporting import export
from bot.learning.versions import Versions
from bot.store.examples import Examples
from handlers.learner import (
    ChangedAnswer,
    ExportFormat,
    ModelVersion,
    Outcome,
    RetrainReport,
    Score,
)
from nlp.errors import LugasError
from nlp.tasks import Example

OnProgress = Callable[[float], Awaitable[None]]

_MAX_MESSAGE_BYTES = 2**24


class LocalLearner:
    """Trains in a child process, but promotes here: a run that is killed can change nothing."""

    def __init__(self, home: Path, examples: Examples) -> None:
        self._home = home
        self._examples = examples
        self._training: asyncio.Task[RetrainReport] | None = None

    async def retrain(self, task: str, on_progress: OnProgress) -> RetrainReport:
        versions = Versions(self._home, task)
        try:
            with FileLock(self._home / "retrain.lock", blocking=False):
                report = await self._retrain(versions, on_progress)
        except Timeout:
            report = RetrainReport(Outcome.BUSY)
        except (LugasError, OSError) as error:
            report = RetrainReport(Outcome.FAILED, detail=str(error))
        return replace(report, version=versions.active())

    def cancel(self) -> bool:
        return self._training is not None and self._training.cancel()

    def versions(self, task: str) -> Sequence[ModelVersion]:
        return Versions(self._home, task).all()

    def rollback(self, task: str) -> str | None:
        return Versions(self._home, task).roll_back()

    def export(self, file_format: ExportFormat) -> bytes:
        return export(self._examples.approved(), file_format)

    async def _retrain(self, versions: Versions, on_progress: OnProgress) -> RetrainReport:
        examples = self._approved(versions.task)
        if not examples:
            return RetrainReport(Outcome.NO_EXAMPLES)
        with versions.candidate() as out:
            training = asyncio.create_task(self._train(versions.task, examples, out, on_progress))
            self._training = training
            try:
                await asyncio.wait([training])
            finally:
                await cancel_all([training])
            if training.cancelled():
                return RetrainReport(Outcome.CANCELLED)
            if (report := training.result()).outcome is Outcome.PROMOTED:
                if not set(examples) <= set(self._approved(versions.task)):
                    raise LugasError("An example was erased or changed meanwhile. Retrain again.")
                versions.promote(out)
            return report

    async def _train(
        self, task: str, examples: list[Example], out: Path, on_progress: OnProgress
    ) -> RetrainReport:
        streams = {"stdin": PIPE, "stdout": PIPE, "limit": _MAX_MESSAGE_BYTES}
        arguments = (str(self._home), task, str(out))
        async with child("bot.learning.process", *arguments, **streams) as process:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps([astuple(one) for one in examples]).encode() + b"\n")
            shown = 0.0
            async for line in process.stdout:
                with suppress(json.JSONDecodeError):  # A kill can cut a line short.
                    message = json.loads(line)
                    if "report" in message:
                        return _report_from(message["report"])
                    if message["progress"] >= shown + 0.01:
                        await on_progress(shown := message["progress"])
        raise LugasError("The training process was killed. Is there enough memory?")

    def _approved(self, task: str) -> list[Example]:
        return [example for _, example in self._examples.approved(task)]


def _report_from(fields: dict[str, Any]) -> RetrainReport:
    return replace(
        RetrainReport(**fields),
        outcome=Outcome(fields["outcome"]),
        scores=tuple(Score(**one) for one in fields["scores"]),
        changed=tuple(ChangedAnswer(**one) for one in fields["changed"]),
    )
