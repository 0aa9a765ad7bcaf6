"""`lugas worker`: Dramatiq takes jobs from Redis and hands them to a local pool."""

import asyncio
import concurrent.futures
import contextlib
import itertools
import json
import logging
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import dramatiq
from redis import RedisError

from bot.concurrency import cancel_all
from bot.jobs.mirror import Mirror
from bot.jobs.pool import LocalJobs
from bot.jobs.protocol import MOST_TRIES, JobFailedError, unpack_job
from bot.jobs.redis_common import (
    HEARTBEAT_MILLISECONDS,
    LEASE_SECONDS,
    answers_key,
    job_key,
    make_broker,
    make_client,
    model_key,
    presence_key,
    tries_key,
)
from handlers.events import Lane
from handlers.ports import Json
from nlp.tasks import TASKS

IDLE_POLL_MILLISECONDS = 50
# Text jobs are too short to fetch one by one. A voice job must not wait behind another.
FETCHED_PER_PROCESS = {Lane.TEXT: 8, Lane.VOICE: 1}
STOP_GRACE_SECONDS = 5
KEEP_TRIES_SECONDS = 24 * 3600
# The bot submits a job again on any answer that is neither a result nor a failure.
_HANDED_BACK = {"handed_back": True}

logger = logging.getLogger(__name__)


class _WithdrawnError(Exception):
    """The bot no longer wants the job."""


async def work(url: str, processes: Mapping[Lane, int]) -> None:
    """Serve each queue with that many processes, until cancelled."""
    with TemporaryDirectory(prefix="lugas-worker-") as folder:
        home = Path(folder)
        async with LocalJobs(home, processes[Lane.TEXT], processes[Lane.VOICE]) as pool:
            await _Relay(url, pool, Mirror(home)).serve(processes)


class _Relay:
    def __init__(self, url: str, pool: LocalJobs, mirror: Mirror) -> None:
        self._url = url
        self._pool = pool
        self._mirror = mirror
        self._redis = make_client(url)
        self._loop = asyncio.get_running_loop()
        self._in_hand: set[asyncio.Task[None]] = set()
        self._turn_numbers = itertools.count()

    async def serve(self, processes: Mapping[Lane, int]) -> None:
        queues = [lane for lane, count in processes.items() if count]
        consumers = [self._consume(lane, processes[lane]) for lane in queues]
        logger.info("Taking %s jobs from Redis.", " and ".join(queues))
        try:
            while True:
                with contextlib.suppress(RedisError):
                    for lane in queues if self._pool.is_ready() else ():
                        await self._redis.set(presence_key(lane), 1, px=HEARTBEAT_MILLISECONDS)
                await asyncio.sleep(1)
        finally:
            stopping = asyncio.gather(*(asyncio.to_thread(each.stop) for each in consumers))
            await asyncio.wait([stopping], timeout=STOP_GRACE_SECONDS)
            await cancel_all(self._in_hand)
            await stopping
            await self._redis.aclose()

    def _consume(self, lane: Lane, processes: int) -> dramatiq.Worker:
        broker = make_broker(self._url)
        dramatiq.actor(broker=broker, actor_name=lane, queue_name=lane)(self._take)
        consumer = dramatiq.Worker(
            broker, worker_timeout=IDLE_POLL_MILLISECONDS, worker_threads=processes
        )
        consumer.queue_prefetch = processes * FETCHED_PER_PROCESS[lane]
        consumer.start()
        return consumer

    def _take(self, job_id: str, versions: dict[str, str]) -> None:
        """Runs in one of Dramatiq's threads."""
        with contextlib.suppress(_WithdrawnError, concurrent.futures.CancelledError):
            asyncio.run_coroutine_threadsafe(self._relay(job_id, versions), self._loop).result()

    async def _relay(self, job_id: str, versions: dict[str, str]) -> None:
        task = asyncio.current_task()
        assert task
        self._in_hand.add(task)
        try:
            await self._answer(job_id, await self._outcome(job_id, versions))
        except RedisError:
            await self._hand_back(job_id)
        except asyncio.CancelledError:
            with contextlib.suppress(RedisError):
                await self._answer(job_id, _HANDED_BACK)
            raise
        finally:
            self._in_hand.discard(task)

    async def _hand_back(self, job_id: str) -> None:
        """The bot may not have noticed the fault, and would wait for ever."""
        while True:
            await asyncio.sleep(1)
            with contextlib.suppress(RedisError):
                return await self._answer(job_id, _HANDED_BACK)

    async def _outcome(self, job_id: str, versions: dict[str, str]) -> Json:
        if not (packed := await self._get(job_key(job_id))):
            raise _WithdrawnError
        await self._redis.set(tries_key(job_id), 0, ex=KEEP_TRIES_SECONDS, nx=True)
        if await self._redis.incr(tries_key(job_id)) > MOST_TRIES:
            return {"failure": "the worker kept dying"}
        for task in TASKS:
            if not await self._follow(task, versions[task]):
                return {"wants_model": task}
        # The bot has already given the chats fair turns.
        job = unpack_job(packed, chat_id=next(self._turn_numbers))
        try:
            result = await self._pool.run(job, lambda each: self._answer(job_id, {"report": each}))
        except JobFailedError as error:
            return {"failure": error.cause}
        return {"result": result}

    async def _follow(self, task: str, version: str) -> bool:
        """Serve the version that the bot does. False if its files must be sent first."""
        if not self._mirror.has(task, version):
            if not (archive := await self._get(model_key(task, version))):
                return False
            self._mirror.add(task, version, archive)
        self._mirror.activate(task, version)
        return True

    async def _answer(self, job_id: str, answer: Json) -> None:
        if not await self._redis.exists(job_key(job_id)):
            raise _WithdrawnError
        together = self._redis.pipeline()
        together.rpush(answers_key(job_id), json.dumps(answer))
        together.expire(answers_key(job_id), LEASE_SECONDS)
        await together.execute()

    async def _get(self, key: str) -> bytes | None:
        return cast("bytes | None", await self._redis.get(key))
