"""What the bot and its Redis workers agree on.

A Dramatiq message holds only a job's id. The job itself lies under a key that the bot keeps
renewing, so that it ends when it is cancelled or the bot dies, and no text stays behind in Redis.
"""

from dramatiq.brokers.redis import RedisBroker
from dramatiq.middleware import Retries
from redis import RedisError
from redis.asyncio import Redis

from bot.jobs.protocol import MOST_TRIES, QUEUES

LEASE_SECONDS = 60
SOCKET_TIMEOUT_SECONDS = 30
# Together these hand a dead worker's job to another in about 10 s.
HEARTBEAT_MILLISECONDS = 10_000
MAINTENANCE_PER_MILLION = 100_000


def make_broker(url: str) -> RedisBroker:
    return RedisBroker(  # type: ignore[no-untyped-call]
        url=url,
        namespace="lugas",
        middleware=[Retries(max_retries=MOST_TRIES - 1, min_backoff=500)],
        heartbeat_timeout=HEARTBEAT_MILLISECONDS,
        maintenance_chance=MAINTENANCE_PER_MILLION,
        dead_message_ttl=LEASE_SECONDS * 1000,
    )


def make_client(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=SOCKET_TIMEOUT_SECONDS, max_connections=1000)


def job_key(job_id: str) -> str:
    return f"lugas-job:{job_id}"


def answers_key(job_id: str) -> str:
    return f"lugas-answers:{job_id}"


def tries_key(job_id: str) -> str:
    return f"lugas-tries:{job_id}"


def model_key(task: str, version: str) -> str:
    return f"lugas-model:{task}:{version}"


def presence_key(queue: str) -> str:
    return f"lugas-has-worker:{queue}"


async def find_trouble(redis: Redis) -> str | None:
    """Why a job would wait, and what to do about it."""
    try:
        for queue in QUEUES:
            if not await redis.exists(presence_key(queue)):
                return f"No worker serves the {queue} queue. Start one with `lugas worker`."
    except RedisError as error:
        return f"Redis does not answer ({error}). Start it, or mend LUGAS_REDIS_URL."
    return None
