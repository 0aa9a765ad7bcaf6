"""`lugas worker`: run the bot's jobs on this machine, by way of Redis."""

from argparse import ArgumentParser, Namespace

from bot.concurrency import until_stopped
from bot.jobs.choice import require_redis_extra
from bot.jobs.protocol import QUEUES
from bot.logs import start_logging
from bot.settings import Settings
from handlers.events import Lane


def add_arguments(parser: ArgumentParser, command: str) -> None:
    names = [queue.value for queue in QUEUES]
    parser.add_argument("--queue", choices=names, help="serve only this queue (default: both)")


def run(arguments: Namespace) -> int:
    settings = Settings.load()
    url = settings.require_redis_url()
    require_redis_extra()
    from bot.jobs.redis_worker import work

    start_logging(settings.log_level)
    wanted = {Lane.TEXT: settings.text_workers, Lane.VOICE: settings.voice_workers}
    processes = {lane: wanted[lane] if arguments.queue in (None, lane) else 0 for lane in wanted}
    return until_stopped(work(url, processes))
