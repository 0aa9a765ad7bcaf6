"""Whether a message is for the bot, what it asks for, and in which lane it waits."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from handlers import answers, commands
from handlers.buttons import Tap
from handlers.commands import Command
from handlers.corrections import rewrites
from handlers.events import Attachment, Lane, Media, Message
from handlers.records import Store
from handlers.smalltalk import is_filler
from handlers.turn import Source, Turn
from handlers.wording import Refusal

_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,32})(?:@(\w+))?(?:[:,]\s*|[.!?]?(?:\s+|$))")


@dataclass(frozen=True, slots=True)
class Plan:
    lane: Lane
    run: Callable[[Turn], Awaitable[None]]


class Router:
    def __init__(self, store: Store, bot_username: str) -> None:
        self._store = store
        self._username = bot_username.lower()
        self._mention = re.compile(rf"(?<!\w)@{re.escape(bot_username)}\b[,:]? ?", re.IGNORECASE)

    def plan(self, message: Message) -> Plan | None:
        """None for a message that the bot should neither answer nor keep."""
        text = message.text.strip()
        # A forwarded message holds someone else's words, which must not act for the forwarder.
        if not message.forwarded:
            if match := _COMMAND.match(text):
                return self._plan_command(message, match)
            if plan := self._plan_prompted(message, text):
                return plan
        if message.private:
            return _plan_unprompted(_own(message, text))
        if not message.forwarded and self._mention.search(text):
            source = _own_or_quoted(message, self._mention.sub("", text).strip())
            return _plan_unprompted(source, otherwise="help.group")
        source = _own(message, text)
        if message.reply_to and message.reply_to.from_bot and _has_content(source):
            return _plan_unprompted(source)
        is_note = source.attachment is not None and source.attachment.kind is Media.NOTE
        if is_note and self._store.preferences(message.chat_id).auto_transcribe:
            # Its speaker did not address the bot, so nothing of it is logged.
            return _plan_unprompted(replace(source, may_log=False))
        return None

    def _plan_command(self, message: Message, match: re.Match[str]) -> Plan | None:
        name, addressee = match[1].lower(), (match[2] or "").lower()
        is_ours = message.private or addressee == self._username
        if name in commands.BY_NAME and (is_ours or not addressee):
            command, argument = commands.BY_NAME[name], match.string[match.end() :]
            if not command.is_task:
                return _plan_run(command, Source(_storable(argument)))
            quoted = message.reply_to
            if command.alias == "compare" and argument and quoted and quoted.text:
                pair = replace(_own_or_quoted(message, ""), other=_storable(argument))
                return _plan_run(command, pair)
            if command.alias == "transcribe":
                argument = ""
            return _plan_run(command, _own_or_quoted(message, argument))
        return _plan_refusal("refusal.unknown_command") if is_ours else None

    def _plan_prompted(self, message: Message, text: str) -> Plan | None:
        """The plan for a reply to something that the bot asked of this very person."""
        if not message.reply_to or not message.reply_to.from_bot:
            return None
        prompt = self._store.prompt(message.chat_id, message.reply_to.id)
        if prompt is None or prompt[0] != message.user_id:
            return None
        purpose, source = prompt[1], _own(message, text)
        if purpose == "/transcribe" and not source.attachment:
            return None
        if purpose.startswith("/"):
            return _plan_run(commands.BY_NAME[purpose[1:]], source)
        if source.attachment:
            return None
        return Plan(Lane.TEXT, partial(rewrites.receive, tap=Tap.parse(purpose), reply=source.text))


def _plan_run(command: Command, source: Source) -> Plan:
    lane = Lane.VOICE if source.attachment else command.lane
    return Plan(lane, partial(commands.run, command, source=source))


def _plan_unprompted(source: Source, otherwise: str = "refusal.cannot_read") -> Plan:
    if not _has_content(source):
        return _plan_refusal(otherwise)
    return Plan(
        Lane.VOICE if source.attachment else Lane.TEXT, partial(answers.answer, source=source)
    )


def _plan_refusal(key: str) -> Plan:
    async def refuse(turn: Turn) -> None:
        raise Refusal(key)

    return Plan(Lane.TEXT, refuse)


def _own(message: Message, text: str) -> Source:
    return Source(_storable(text), _readable(message.attachment))


def _own_or_quoted(message: Message, text: str) -> Source:
    own, quoted = _own(message, text), message.reply_to
    if quoted is None or own.attachment or not is_filler(text):
        return own
    return Source(
        _storable(quoted.text.strip()),
        _readable(quoted.attachment),
        author_id=None if quoted.from_bot else quoted.user_id,
        # In a group the bot's message may hold anyone's words, which they could never erase.
        may_log=message.private or not quoted.from_bot,
    )


def _has_content(source: Source) -> bool:
    return bool(source.text or source.attachment)


def _readable(attachment: Attachment | None) -> Attachment | None:
    return attachment if attachment and attachment.kind is not Media.OTHER else None


def _storable(text: str) -> str:
    """Without lone surrogates, which JSON can carry and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
