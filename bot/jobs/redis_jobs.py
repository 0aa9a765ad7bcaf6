"""The bot's side of running jobs on Redis workers."""

import asyncio
import contextlib
import json
import logging
import uuid
from pathlib import Path
from typing import Self, cast

from dramatiq import Message
from redis import RedisError

from bot.concurrency import Turns, cancel_all, in_background
from bot.jobs import mirror
from bot.jobs.protocol import QUEUED_PER_CHAT, QUEUES, OnReport, final_answer, pack_job
from bot.jobs.redis_common import (
    LEASE_SECONDS,
    answers_key,
    find_trouble,
    job_key,
    make_broker,
    make_client,
    model_key,
    tries_key,
)
from bot.models import ActiveModels
from handlers.ports import Job, Json
from nlp.tasks import TASKS

# Each job in Redis holds a connection; the rest wait here.
MOST_SUBMITTED = 64
RETRY_SECONDS = 1
KEEP_MODEL_SECONDS = 3600

logger = logging.getLogger(__name__)


class RedisJobs:
    """Use with `async with`. A job that Redis loses is submitted again."""

    def __init__(self, home: Path, url: str) -> None:
        self._models = ActiveModels(home)
        self._broker = make_broker(url)
        self._redis = make_client(url)
        self._slots = {lane: asyncio.Semaphore(MOST_SUBMITTED) for lane in QUEUES}
        self._turns = Turns(QUEUED_PER_CHAT)
        self._depth = 0
        self._trouble: str | None = "not asked yet"

    async def __aenter__(self) -> Self:
        self._watcher = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        await cancel_all([self._watcher])
        await self._redis.aclose()

    def depth(self) -> int:
        return self._depth

    def is_ready(self) -> bool:
        return self._trouble is None

    async def run(self, job: Job, on_report: OnReport | None = None) -> Json:
        self._depth += 1
        try:
            async with self._turns[job.lane, job.chat_id], self._slots[job.lane]:
                while "result" not in (answer := await self._try(job, on_report)):
                    await asyncio.sleep(0 if "wants_model" in answer else RETRY_SECONDS)
            return cast("Json", answer["result"])
        finally:
            self._depth -= 1

    async def _try(self, job: Job, on_report: OnReport | None) -> Json:
        job_id = uuid.uuid4().hex
        versions = {task: self._models.version(task) for task in TASKS}
        message = Message[None](job.lane, job.lane, (job_id, versions), {}, {})
        try:
            await self._redis.set(job_key(job_id), pack_job(job), ex=LEASE_SECONDS)
            await asyncio.to_thread(self._broker.enqueue, message)
            async with in_background(self._renew(job_id)):
                answer = await final_answer(lambda: self._receive(job_id), on_report)
            if task := answer.get("wants_model"):
                await self._publish(task, versions[task])
        except RedisError:
            return {}
        finally:
            with contextlib.suppress(RedisError):
                await self._redis.delete(job_key(job_id), answers_key(job_id), tries_key(job_id))
        return answer

    async def _renew(self, job_id: str) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            for key in (job_key(job_id), answers_key(job_id)):
                await self._redis.expire(key, LEASE_SECONDS)

    async def _receive(self, job_id: str) -> Json:
        """The next answer, or none at all if Redis has lost the job."""
        while not (popped := await self._redis.blpop([answers_key(job_id)], timeout=1)):
            if not await self._redis.exists(job_key(job_id)):
                return {}
        return cast("Json", json.loads(popped[1]))

    async def _publish(self, task: str, version: str) -> None:
        if folder := self._models.folder(task, version):
            archive = await asyncio.to_thread(mirror.pack, folder)
            await self._redis.set(model_key(task, version), archive, ex=KEEP_MODEL_SECONDS)

    async def _watch(self) -> None:
        while True:
            trouble = await find_trouble(self._redis)
            if trouble != self._trouble:
                level = logging.WARNING if trouble else logging.INFO
                logger.log(level, "%s", trouble or "Redis has workers for text and for voice.")
            self._trouble = trouble
            await asyncio.sleep(RETRY_SECONDS)
