"""The conversation's replies as Bot API calls."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from telegram import (
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
    LinkPreviewOptions,
    Message,
    MessageEntity,
    ReplyParameters,
)
from telegram.constants import ChatMemberStatus
from telegram.error import BadRequest, ChatMigrated, TelegramError

from bot.telegram.api import Api, T
from bot.telegram.updates import Origin
from handlers.events import Attachment
from handlers.replies import MAX_DOWNLOAD_BYTES, Activity, InlineResult, Keyboard, Reply
from nlp.errors import InputError

# An answer to a press or an inline query is worthless after a few seconds.
FLEETING_TRIES = 3
DOWNLOAD_TRIES = 10
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

logger = logging.getLogger(__name__)


class TelegramChannel:
    """The way back to where one update came from."""

    def __init__(self, api: Api, origin: Origin) -> None:
        self._api = api
        self._bot = api.bot
        self._origin = origin

    async def send(self, reply: Reply) -> int:
        try:
            return (await self._deliver(lambda: self._send(reply))).id
        except ChatMigrated as moved:
            # The supergroup numbers its messages afresh.
            self._origin = replace(self._origin, chat_id=moved.new_chat_id, message_id=None)
        except BadRequest as error:
            if not (self._origin.topic_id and "thread not found" in error.message):
                raise
            self._origin = replace(self._origin, topic_id=None)
        return (await self._deliver(lambda: self._send(reply))).id

    async def edit(self, message_id: int, reply: Reply) -> None:
        try:
            await self._deliver(
                lambda: self._bot.edit_message_text(
                    reply.text,
                    self._origin.chat_id,
                    message_id,
                    entities=_entities(reply),
                    reply_markup=_keyboard(reply.buttons),
                    link_preview_options=_NO_PREVIEW,
                )
            )
        except (BadRequest, ChatMigrated) as error:
            if "not modified" not in error.message:
                await self.send(reply)

    async def answer_press(self, text: str = "") -> None:
        await self._try(
            lambda: self._bot.answer_callback_query(self._origin.query_id, text or None)
        )

    async def answer_inline(self, results: Sequence[InlineResult]) -> None:
        articles = [
            InlineQueryResultArticle(
                result.id,
                result.title,
                InputTextMessageContent(result.text, link_preview_options=_NO_PREVIEW),
                description=result.description,
            )
            for result in results
        ]
        await self._try(
            lambda: self._bot.answer_inline_query(
                self._origin.query_id, articles, cache_time=10, is_personal=True
            )
        )

    async def show(self, activity: Activity) -> None:
        chat_id, topic_id = self._origin.chat_id, self._origin.topic_id
        if self._api.may_show_activity():
            await self._try(lambda: self._bot.send_chat_action(chat_id, activity, topic_id), 1)

    async def download(self, attachment: Attachment) -> bytes:
        too_big = InputError("The file is larger than 20 MB.", "too_big")
        if (attachment.size_bytes or 0) > MAX_DOWNLOAD_BYTES:
            raise too_big
        try:
            file = await self._api.call(lambda: self._bot.get_file(attachment.file_id))
            # A Bot API server of one's own has no limit, and may give a path on this machine.
            local = Path(file.file_path or "")
            size = local.stat().st_size if local.is_absolute() else file.file_size
            if (size or 0) > MAX_DOWNLOAD_BYTES:
                raise too_big
            content = await self._api.call(file.download_as_bytearray, most_tries=DOWNLOAD_TRIES)
        except (TelegramError, OSError, RuntimeError) as error:
            gone = InputError("Telegram no longer has the file.", "unavailable")
            raise too_big if "too big" in str(error) else gone from None
        return bytes(content)

    async def sender_is_chat_admin(self) -> bool:
        chat_id, user_id = self._origin.chat_id, self._origin.user_id
        if user_id is None:
            return False
        try:
            member = await self._api.call(lambda: self._bot.get_chat_member(chat_id, user_id))
        except (BadRequest, ChatMigrated):
            return False
        return member.status in (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR)

    async def _send(self, reply: Reply) -> Message:
        origin = self._origin
        common: dict[str, Any] = {
            "message_thread_id": origin.topic_id,
            "reply_markup": (
                ForceReply(selective=True) if reply.asks_for_reply else _keyboard(reply.buttons)
            ),
        }
        if origin.message_id:
            common["reply_parameters"] = ReplyParameters(
                origin.message_id, allow_sending_without_reply=True
            )
        if not reply.file:
            return await self._bot.send_message(
                origin.chat_id,
                reply.text,
                entities=_entities(reply),
                link_preview_options=_NO_PREVIEW,
                **common,
            )
        send_file: Callable[..., Awaitable[Message]] = getattr(self._bot, f"send_{reply.file.kind}")
        return await send_file(
            origin.chat_id,
            reply.file.content,
            filename=reply.file.name,
            caption=reply.text or None,
            caption_entities=_entities(reply),
            **common,
        )

    async def _deliver(self, request: Callable[[], Awaitable[T]]) -> T:
        return await self._api.call(request, to_chat=self._origin.chat_id)

    async def _try(
        self, request: Callable[[], Awaitable[object]], tries: int = FLEETING_TRIES
    ) -> None:
        try:
            await self._api.call(request, most_tries=tries)
        except TelegramError as error:
            logger.debug("A passing answer was not delivered: %s", error)


def _entities(reply: Reply) -> Sequence[MessageEntity] | None:
    entities = [
        MessageEntity(span.style, span.start, span.end - span.start) for span in reply.spans
    ]
    return MessageEntity.adjust_message_entities_to_utf_16(reply.text, entities) or None


def _keyboard(buttons: Keyboard) -> InlineKeyboardMarkup | None:
    rows = [[InlineKeyboardButton(b.label, callback_data=b.data) for b in row] for row in buttons]
    return InlineKeyboardMarkup(rows) if rows else None
