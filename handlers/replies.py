"""What the conversation sends. Text is always plain, so a user's words are never markup."""

from dataclasses import dataclass
from enum import StrEnum

MAX_TEXT_UTF16 = 4096
MAX_CAPTION_UTF16 = 1024
MAX_SPANS = 100
MAX_BUTTON_DATA_BYTES = 64
MAX_DOWNLOAD_BYTES = 20 * 2**20


class Style(StrEnum):
    """The values are Telegram's entity types."""

    BOLD = "bold"
    ITALIC = "italic"
    FOLDED = "expandable_blockquote"


@dataclass(frozen=True, slots=True)
class Span:
    """Styles `text[start:end]`. The offsets are Python's, not UTF-16 units."""

    style: Style
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str


Keyboard = tuple[tuple[Button, ...], ...]


class FileKind(StrEnum):
    DOCUMENT = "document"
    PHOTO = "photo"
    VOICE = "voice"


@dataclass(frozen=True, slots=True)
class File:
    kind: FileKind
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Reply:
    """One message, already within the limits above. With a `file`, `text` is its caption."""

    text: str
    spans: tuple[Span, ...] = ()
    buttons: Keyboard = ()
    file: File | None = None
    # The reader's next message should be a reply to this one. Never set together with buttons.
    asks_for_reply: bool = False


@dataclass(frozen=True, slots=True)
class InlineResult:
    id: str
    title: str
    description: str
    text: str


class Activity(StrEnum):
    """The values are Telegram's chat actions."""

    TYPING = "typing"
    PHOTO = "upload_photo"
    VOICE = "upload_voice"
    DOCUMENT = "upload_document"


class Notice(StrEnum):
    """What the running program may have to tell a sender in place of an answer."""

    SET_ASIDE = "set_aside"
    OVER_QUOTA = "over_quota"
    BUSY = "busy"
    NOT_ALLOWED = "not_allowed"
