"""The command menus that Telegram shows, by audience and language."""

import logging
from collections.abc import Iterable
from functools import partial

from telegram import (
    BotCommandScope,
    BotCommandScopeAllGroupChats,
    BotCommandScopeChat,
    BotCommandScopeDefault,
)
from telegram.error import TelegramError

from bot.telegram.api import Api
from handlers.commands import Audience, menu

logger = logging.getLogger(__name__)


async def publish_menus(api: Api, admins: Iterable[int]) -> None:
    scopes: list[tuple[BotCommandScope, Audience]] = [
        (BotCommandScopeDefault(), Audience.PRIVATE),
        (BotCommandScopeAllGroupChats(), Audience.GROUP),
        *((BotCommandScopeChat(admin), Audience.ADMIN) for admin in admins),
    ]
    for scope, audience in scopes:
        try:
            await api.call(partial(api.bot.set_my_commands, menu(audience, "id"), scope))
            await api.call(partial(api.bot.set_my_commands, menu(audience, "en"), scope, "en"))
        except TelegramError as error:
            # Telegram knows no chat for an admin who has never written to the bot.
            logger.warning("The %s menu was not published: %s", audience, error)
