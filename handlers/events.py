"""What reaches the conversation, from Telegram or from a terminal."""

import time
from dataclasses import dataclass, field
from enum import StrEnum


class Lane(StrEnum):
    """Within a chat, text events keep their order and so do voice events; the rest never wait."""

    TEXT = "text"
    VOICE = "voice"
    IMMEDIATE = "immediate"


class Media(StrEnum):
    NOTE = "note"  # A voice note or a video note.
    AUDIO = "audio"  # Other audio or video.
    DOCUMENT = "document"  # Any file sent as a file, even one that holds audio.
    OTHER = "other"  # A sticker, a photo, a location, a poll and the like.


@dataclass(frozen=True, slots=True)
class Attachment:
    """`name`, `mime_type` and `size_bytes` are the sender's claims."""

    kind: Media
    file_id: str = ""
    name: str = ""
    mime_type: str = ""
    size_bytes: int | None = None


@dataclass(frozen=True, slots=True)
class Quoted:
    """The message that another one replies to."""

    id: int
    text: str = ""
    attachment: Attachment | None = None
    from_bot: bool = False  # Sent by this very bot.
    user_id: int | None = None


@dataclass(frozen=True, slots=True)
class Message:
    """`text` is the text or the caption. `user_id` is None for anonymous senders and channels."""

    chat_id: int
    user_id: int | None
    private: bool
    id: int
    text: str = ""
    attachment: Attachment | None = None
    reply_to: Quoted | None = None
    forwarded: bool = False
    received: float = field(default_factory=time.monotonic, compare=False)


@dataclass(frozen=True, slots=True)
class ButtonPress:
    """`message_id` is that of the message under which the button stands, if it is known."""

    chat_id: int
    user_id: int
    private: bool
    message_id: int | None
    data: str


@dataclass(frozen=True, slots=True)
class InlineQuery:
    user_id: int
    text: str


@dataclass(frozen=True, slots=True)
class ChatChange:
    """A group took a new id or, if `new_id` is None, the bot was blocked or removed."""

    chat_id: int
    new_id: int | None = None


Event = Message | ButtonPress | InlineQuery | ChatChange
