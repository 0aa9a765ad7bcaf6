"""The local pool: a queue for text and one for voice, each with worker processes of its own."""

import asyncio
import json
import logging
from asyncio.subprocess import PIPE, Process
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, cast

from bot.concurrency import Turns, cancel_all
from bot.jobs.children import child
from bot.jobs.downloads import keep_preparing
from bot.jobs.protocol import (
    CANCEL,
    LENGTH_BYTES,
    MOST_TRIES,
    QUEUED_PER_CHAT,
    JobFailedError,
    OnReport,
    final_answer,
    frame,
    pack_job,
)
from handlers.events import Lane
from handlers.ports import Job, Json

# A worker that says nothing about its job for this long has hung.
SILENCE_SECONDS = {Lane.TEXT: 180, Lane.VOICE: 1800}
RESTART_SECONDS = 0.5

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Ticket:
    """One try at a job. `worker` is set while the job runs."""

    job: Job
    answers: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)
    worker: Process | None = None
    wanted: bool = True

    def withdraw(self) -> None:
        self.wanted = False
        if self.worker:
            _write(self.worker, CANCEL)


class LocalJobs:
    """Use with `async with`. A worker that dies is replaced, and its job is run again."""

    def __init__(self, home: Path, text_workers: int = 1, voice_workers: int = 1) -> None:
        self._home = home
        self._sizes = +Counter({Lane.TEXT: text_workers, Lane.VOICE: voice_workers})
        self._queues = {lane: asyncio.Queue[_Ticket]() for lane in self._sizes}
        self._running: Counter[Lane] = Counter()
        self._turns = Turns(QUEUED_PER_CHAT)
        self._depth = 0

    async def __aenter__(self) -> Self:
        keepers = [self._keep_worker(lane) for lane in self._sizes.elements()]
        self._tasks = [
            asyncio.create_task(each) for each in [*keepers, keep_preparing(self._sizes)]
        ]
        # Let the workers start, so that they load while the caller does.
        await asyncio.sleep(0)
        return self

    async def __aexit__(self, *_: object) -> None:
        await cancel_all(self._tasks)

    def depth(self) -> int:
        return self._depth

    def is_ready(self) -> bool:
        return all(self._running[lane] for lane in self._sizes)

    async def run(self, job: Job, on_report: OnReport | None = None) -> Json:
        self._depth += 1
        try:
            for _ in range(MOST_TRIES):
                if "result" in (answer := await self._try(job, on_report)):
                    return cast("Json", answer["result"])
            raise JobFailedError("the worker kept dying")
        finally:
            self._depth -= 1

    async def _try(self, job: Job, on_report: OnReport | None) -> Json:
        async with self._turns[job.lane, job.chat_id]:
            ticket = _Ticket(job)
            self._queues[job.lane].put_nowait(ticket)
            try:
                return await final_answer(ticket.answers.get, on_report)
            finally:
                ticket.withdraw()

    async def _keep_worker(self, lane: Lane) -> None:
        level = logging.getLevelName(logger.getEffectiveLevel())
        arguments = ("bot.jobs.process", lane, str(self._home), level)
        while True:
            try:
                async with child(*arguments, stdin=PIPE, stdout=PIPE) as worker:
                    await self._employ(worker, lane)
                logger.warning("The %s worker ended with code %s.", lane, worker.returncode)
            except OSError as error:
                logger.error("The %s worker could not be started: %s", lane, error)
            await asyncio.sleep(RESTART_SECONDS)

    async def _employ(self, worker: Process, lane: Lane) -> None:
        """Returns when the worker has died, busy or idle, or has hung."""
        tasks = [asyncio.create_task(each) for each in (self._feed(worker, lane), worker.wait())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await cancel_all(tasks)

    async def _feed(self, worker: Process, lane: Lane) -> None:
        await _read(worker, SILENCE_SECONDS[lane])
        self._running[lane] += 1
        try:
            while True:
                ticket = await self._queues[lane].get()
                if ticket.wanted:
                    await _hand_over(ticket, worker)
        finally:
            self._running[lane] -= 1


async def _hand_over(ticket: _Ticket, worker: Process) -> None:
    ticket.worker, last = worker, {"died": True}
    try:
        _write(worker, pack_job(ticket.job))
        while "report" in (answer := await _read(worker, SILENCE_SECONDS[ticket.job.lane])):
            ticket.answers.put_nowait(answer)
        last = answer
    finally:
        ticket.worker = None
        ticket.answers.put_nowait(last)


def _write(worker: Process, body: bytes) -> None:
    assert worker.stdin
    worker.stdin.write(frame(body))


async def _read(worker: Process, patience_seconds: float) -> Json:
    assert worker.stdout
    async with asyncio.timeout(patience_seconds):
        length = int.from_bytes(await worker.stdout.readexactly(LENGTH_BYTES))
        return cast("Json", json.loads(await worker.stdout.readexactly(length)))
