"""Calls to the Bot API: paced, and repeated for as long as the fault may pass."""

import asyncio
import itertools
import logging
import time
import warnings
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import timedelta
from typing import Self, TypeVar, cast

from telegram import Bot, Update
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)
from telegram.warnings import PTBDeprecationWarning

from bot.metrics import TELEGRAM_FAULTS
from bot.settings import Settings, SettingsError
from bot.telegram.http import Http
from bot.telegram.limits import Pace, Window
from handlers.ports import Json

T = TypeVar("T")

SUBSCRIBED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY, Update.MY_CHAT_MEMBER)
POLL_SECONDS = 25
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 30
ACTIVITIES_PER_SECOND = 10
_FINAL = (BadRequest, ChatMigrated, Forbidden, InvalidToken)

logger = logging.getLogger(__name__)


class _Bot(Bot):
    async def raw_updates(self, offset: int | None) -> list[Json]:
        """`get_updates` unparsed: one update that cannot be parsed must not block its batch."""
        query = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": SUBSCRIBED}
        return cast("list[Json]", await self._post("getUpdates", query))


def make_bot(settings: Settings) -> _Bot:
    token, http = settings.require_token(), Http()
    root = settings.api_url
    return _Bot(token, f"{root}/bot", f"{root}/file/bot", request=http, get_updates_request=http)


def rejected_token() -> SettingsError:
    return SettingsError(
        "Telegram rejected LUGAS_TOKEN. Copy it again from @BotFather (/mybots, API Token)."
    )


class Api:
    """Use with `async with`, which waits until Telegram can be reached."""

    def __init__(self, settings: Settings) -> None:
        self.bot = make_bot(settings)
        self.reachable = False
        self._pace = Pace() if settings.send_limits else None
        self._activities = Window(ACTIVITIES_PER_SECOND, 1)
        self._resume_at: dict[int | None, float] = {}

    async def __aenter__(self) -> Self:
        try:
            await self.call(self.bot.initialize)
        except BaseException:
            await self.bot.shutdown()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.bot.shutdown()

    async def updates(self, offset: int | None) -> list[Json]:
        return await self.call(lambda: self.bot.raw_updates(offset))

    def may_show_activity(self) -> bool:
        """In a rush, showing every chat that the bot is typing would double the calls."""
        return not self._activities.take(None, time.monotonic())

    async def call(
        self,
        request: Callable[[], Awaitable[T]],
        to_chat: int | None = None,
        most_tries: int | None = None,
    ) -> T:
        """`to_chat` marks a message, which the send limits count. A refusal is raised."""
        pause = FIRST_PAUSE_SECONDS
        for tries in itertools.count(1):
            try:
                async with await self._turn(to_chat):
                    result = await request()
            except TelegramError as error:
                if _is_final(error) or tries == most_tries:
                    raise
                await self._recover(error, pause, to_chat)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            else:
                break
        self.reachable = True
        return result

    async def _turn(self, chat_id: int | None) -> AbstractAsyncContextManager[None]:
        if chat_id is None:
            return nullcontext()
        while (wait := self._resume_at.get(chat_id, 0) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        return self._pace.turn(chat_id) if self._pace else nullcontext()

    async def _recover(self, error: TelegramError, pause: float, chat_id: int | None) -> None:
        TELEGRAM_FAULTS.labels(type(error).__name__).inc()
        if isinstance(error, RetryAfter):
            pause = _seconds_asked(error)
        else:
            self.reachable = False
        cause = "Another program uses this token" if isinstance(error, Conflict) else error.message
        # What follows the first sentence may be a whole error page.
        logger.warning("Telegram: %s. Trying again in %g s.", cause.partition(". ")[0], pause)
        # The chat's other lanes wait as well.
        self._resume_at[chat_id] = resume_at = time.monotonic() + pause
        await asyncio.sleep(pause)
        if self._resume_at.get(chat_id) == resume_at:
            del self._resume_at[chat_id]


def _is_final(error: TelegramError) -> bool:
    # The library reports a 413 as a network fault.
    return isinstance(error, _FINAL) or "Too Large" in error.message


def _seconds_asked(error: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore", category=PTBDeprecationWarning):
        asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked
