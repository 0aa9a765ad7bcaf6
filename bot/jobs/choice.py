"""Where jobs run: in the local pool, unless LUGAS_REDIS_URL is set."""

from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec

from bot.jobs.pool import LocalJobs
from bot.jobs.protocol import ObservableJobs
from bot.settings import Settings, SettingsError


def require_redis_extra() -> None:
    if not (find_spec("dramatiq") and find_spec("redis")):
        raise SettingsError(
            "LUGAS_REDIS_URL needs the extra `redis`. Run `pip install '.[redis]'` in the Lugas "
            "folder, or unset it."
        )


def open_jobs(settings: Settings) -> AbstractAsyncContextManager[ObservableJobs]:
    if not settings.redis_url:
        return LocalJobs(settings.home, settings.text_workers, settings.voice_workers)
    require_redis_extra()
    from bot.jobs.redis_jobs import RedisJobs

    return RedisJobs(settings.home, settings.redis_url)
