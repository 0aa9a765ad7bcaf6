"""Telegram's updates as the conversation's events."""

from dataclasses import dataclass

import telegram
from telegram.constants import ChatMemberStatus, ChatType

from handlers.events import (
    Attachment,
    ButtonPress,
    ChatChange,
    Event,
    InlineQuery,
    Media,
    Message,
    Quoted,
)

_GONE = (ChatMemberStatus.BANNED, ChatMemberStatus.LEFT)
# What a person can send, apart from text and files. Any other message is a service message.
_OTHER_CONTENT = (
    *("animation", "checklist", "contact", "dice", "game", "location", "paid_media", "photo"),
    *("poll", "sticker", "story"),
)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where an event came from, and so where its replies go."""

    chat_id: int
    user_id: int | None = None
    message_id: int | None = None
    topic_id: int | None = None
    query_id: str = ""
    # When Telegram got it, in Unix seconds. Only messages say.
    sent_at: float | None = None


def read_update(update: telegram.Update, bot_id: int) -> tuple[Event, Origin] | None:
    """None for what the bot never answers, such as edits, channel posts and service messages."""
    if message := update.message:
        event = _read_message(message, bot_id)
        sent_at = message.date.timestamp()
        origin = Origin(
            message.chat_id, _user_id(message), message.id, _topic(message), "", sent_at
        )
        return (event, origin) if event else None
    if (press := update.callback_query) and press.data is not None:
        return _read_press(press, press.data)
    if inline := update.inline_query:
        user_id = inline.from_user.id
        return InlineQuery(user_id, inline.query), Origin(user_id, user_id, query_id=inline.id)
    if (change := update.my_chat_member) and change.new_chat_member.status in _GONE:
        return ChatChange(change.chat.id), Origin(change.chat.id)
    return None


def _read_message(message: telegram.Message, bot_id: int) -> Event | None:
    if message.migrate_to_chat_id:
        return ChatChange(message.chat_id, message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return ChatChange(message.migrate_from_chat_id, message.chat_id)
    text, attachment = message.text or message.caption or "", _attachment(message)
    our_own = message.via_bot and message.via_bot.id == bot_id
    if our_own or message.is_automatic_forward or not (text or attachment):
        return None
    return Message(
        chat_id=message.chat_id,
        user_id=_user_id(message),
        private=message.chat.type == ChatType.PRIVATE,
        id=message.id,
        text=text,
        attachment=attachment,
        reply_to=_quoted(message, bot_id),
        forwarded=message.forward_origin is not None,
    )


def _read_press(press: telegram.CallbackQuery, data: str) -> tuple[Event, Origin]:
    user_id, message = press.from_user.id, press.message
    chat_id = message.chat.id if message else user_id
    message_id = message.message_id if message else None
    private = message is not None and message.chat.type == ChatType.PRIVATE
    topic_id = _topic(message) if isinstance(message, telegram.Message) else None
    origin = Origin(chat_id, user_id, message_id, topic_id, press.id)
    return ButtonPress(chat_id, user_id, private, message_id, data), origin


def _user_id(message: telegram.Message) -> int | None:
    """Anonymous admins and channels share placeholder users, which identify nobody."""
    return message.from_user.id if message.from_user and not message.sender_chat else None


def _topic(message: telegram.Message) -> int | None:
    return message.message_thread_id if message.is_topic_message else None


def _quoted(message: telegram.Message, bot_id: int) -> Quoted | None:
    quoted = message.reply_to_message
    # Every message in a topic counts as a reply to the topic's creation.
    if not quoted or quoted.forum_topic_created:
        return None
    text, user_id = quoted.text or quoted.caption or "", _user_id(quoted)
    return Quoted(quoted.id, text, _attachment(quoted), user_id == bot_id, user_id)


def _attachment(message: telegram.Message) -> Attachment | None:
    # An animation comes with a document too.
    if any(getattr(message, name) for name in _OTHER_CONTENT):
        return Attachment(Media.OTHER)
    note, audio = message.voice or message.video_note, message.audio or message.video
    if not (file := note or audio or message.document):
        return None
    return Attachment(
        kind=Media.NOTE if note else Media.AUDIO if audio else Media.DOCUMENT,
        file_id=file.file_id,
        name=getattr(file, "file_name", None) or "",
        mime_type=getattr(file, "mime_type", None) or "",
        size_bytes=file.file_size,
    )
