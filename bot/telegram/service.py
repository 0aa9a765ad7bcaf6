"""The running bot, put together."""

import logging
from contextlib import AsyncExitStack

from telegram.error import InvalidToken

from bot import metrics
from bot.assembly import open_conversation
from bot.concurrency import in_background
from bot.health import serving_health
from bot.jobs.protocol import ObservableJobs
from bot.settings import Settings
from bot.telegram.admission import Admission
from bot.telegram.api import Api, rejected_token
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.menus import publish_menus
from bot.telegram.sources import poll, receive

logger = logging.getLogger(__name__)


async def serve(settings: Settings, jobs: ObservableJobs) -> None:
    """Runs until it is cancelled."""
    try:
        await _serve(settings, jobs)
    except InvalidToken:
        raise rejected_token() from None


async def _serve(settings: Settings, jobs: ObservableJobs) -> None:
    async with AsyncExitStack() as running:
        api = await running.enter_async_context(Api(settings))
        conversation, inbox = await running.enter_async_context(
            open_conversation(settings, jobs, api.bot.username)
        )
        dispatcher = Dispatcher(api, conversation, inbox, Admission(settings))
        running.push_async_callback(_stop, dispatcher)
        dispatcher.replay()

        def checks() -> dict[str, bool]:
            database = dispatcher.storage.is_healthy()
            return {"telegram": api.reachable, "database": database, "workers": jobs.is_ready()}

        metrics.UPDATES_WAITING.set_function(dispatcher.waiting)
        metrics.JOBS_WAITING.set_function(jobs.depth)
        await running.enter_async_context(serving_health(settings.health_port, checks))
        await running.enter_async_context(in_background(publish_menus(api, settings.admins)))
        if settings.webhook:
            await receive(api, dispatcher.accept, settings.webhook)
        else:
            await poll(api, dispatcher.accept)


async def _stop(dispatcher: Dispatcher) -> None:
    logger.info("Stopping. Updates that are not answered by then stay in the inbox.")
    await dispatcher.stop()
