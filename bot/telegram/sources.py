"""Where updates come from. Either way, Telegram hears nothing back until they are committed."""

import asyncio
import hmac
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from aiohttp import web
from telegram.error import BadRequest

from bot.health import listening
from bot.settings import SettingsError, Webhook
from bot.telegram.api import SUBSCRIBED, Api
from handlers.ports import Json

Accept = Callable[[list[Json]], Awaitable[None]]

CHECK_WEBHOOK_EVERY_SECONDS = 60

logger = logging.getLogger(__name__)


async def poll(api: Api, accept: Accept) -> None:
    await api.call(api.bot.delete_webhook)
    logger.info("Serving @%s by polling.", api.bot.username)
    offset = None
    while True:
        updates = await api.updates(offset)
        if updates:
            await accept(updates)
        # An offset is not kept once used: after an idle week the next id is random.
        offset = updates[-1]["update_id"] + 1 if updates else None


async def receive(api: Api, accept: Accept, webhook: Webhook) -> None:
    async def take(request: web.Request) -> web.Response:
        await accept([await _update_in(request, webhook.secret)])
        return web.Response()

    async with AsyncExitStack() as serving:
        try:
            # Any path will do, since a proxy may rewrite it. The secret is what counts.
            route = web.post("/{path:.*}", take)
            await serving.enter_async_context(listening(webhook.host, webhook.port, route))
        except OSError as error:
            raise SettingsError(
                f"The webhook cannot listen ({error.strerror}). Change LUGAS_WEBHOOK_HOST or "
                "LUGAS_WEBHOOK_PORT."
            ) from error
        await _register(api, webhook)
        logger.info("Serving @%s by webhook, on port %d.", api.bot.username, webhook.port)
        await _watch_deliveries(api)


async def _update_in(request: web.Request, secret: str) -> Json:
    given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
    if not (given.isascii() and hmac.compare_digest(given, secret)):
        raise web.HTTPForbidden
    try:
        update = await request.json()
        return {**update, "update_id": int(update["update_id"])}
    except (ValueError, KeyError, TypeError):
        raise web.HTTPBadRequest from None


async def _register(api: Api, webhook: Webhook) -> None:
    try:
        await api.call(
            lambda: api.bot.set_webhook(
                webhook.url, secret_token=webhook.secret, allowed_updates=SUBSCRIBED
            )
        )
    except BadRequest as error:
        raise SettingsError(
            f"Telegram refused LUGAS_WEBHOOK_URL ({error}). Set it to a public https:// address."
        ) from None


async def _watch_deliveries(api: Api) -> None:
    """Only Telegram knows when it cannot reach the bot."""
    while True:
        await asyncio.sleep(CHECK_WEBHOOK_EVERY_SECONDS)
        status = await api.call(api.bot.get_webhook_info)
        if status.pending_update_count and status.last_error_message:
            logger.warning("Telegram cannot deliver to the webhook: %s", status.last_error_message)
