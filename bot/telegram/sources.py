"""Where updates come from. Either way, Telegram hears nothing back until they are committed."""

import asyncio
import hmac
import json
import logging
import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from telegram.error import BadRequest
from tornado.web import HTTPError, RequestHandler

from bot.health import listen
from bot.settings import SettingsError, Webhook
from bot.telegram.api import SUBSCRIBED, Api
from handlers.ports import Json

Accept = Callable[[list[Json]], Awaitable[None]]

MAX_UPDATE_BYTES = 2**20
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
    path = re.escape(urlsplit(webhook.url).path.rstrip("/")) + "/?"
    route = (path, _Receiver, {"secret": webhook.secret, "accept": accept})
    try:
        server = listen(webhook.host, webhook.port, route, max_body_size=MAX_UPDATE_BYTES)
    except OSError as error:
        raise SettingsError(
            f"The webhook cannot listen on {webhook.host}:{webhook.port} ({error.strerror}). "
            "Change LUGAS_WEBHOOK_HOST or LUGAS_WEBHOOK_PORT."
        ) from error
    try:
        await _register(api, webhook)
        logger.info("Serving @%s by webhook, on port %d.", api.bot.username, webhook.port)
        await _watch_deliveries(api)
    finally:
        server.stop()
        await server.close_all_connections()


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


class _Receiver(RequestHandler):
    def initialize(self, secret: str, accept: Accept) -> None:
        self._secret = secret
        self._accept = accept

    async def post(self) -> None:
        given = self.request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(), self._secret.encode()):
            raise HTTPError(HTTPStatus.FORBIDDEN)
        try:
            update = json.loads(self.request.body)
            update["update_id"] = int(update["update_id"])
        except (ValueError, KeyError, TypeError):
            raise HTTPError(HTTPStatus.BAD_REQUEST) from None
        await self._accept([update])
