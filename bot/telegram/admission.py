"""Who is served: the allow-list, each sender's quotas, and the bounds of the queues."""

import math
import time
from collections import Counter
from dataclasses import dataclass

from bot.settings import Settings
from bot.telegram.limits import Window
from bot.telegram.updates import Origin
from handlers.events import ChatChange, Event, Lane, Message
from handlers.replies import Notice

# Presses and inline queries come quickly, one a keystroke, so their quota is this much larger.
TAPS_PER_MESSAGE = 6
MOST_WAITING_IN_A_CHAT = 100
# Past this many in a lane, only a chat with nothing waiting there is let in.
MOST_WAITING_IN_A_LANE = 500
BUSY_WAIT_SECONDS = {Lane.TEXT: 60, Lane.IMMEDIATE: 60, Lane.VOICE: 600}
REPEAT_NOTICE_AFTER_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Refusal:
    notice: Notice
    wait_seconds: int = 0


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._messages = Window(settings.messages_per_minute, 60)
        self._taps = Window(settings.messages_per_minute * TAPS_PER_MESSAGE, 60)
        self._files = Window(settings.files_per_hour, 3600)
        self._notices = Window(1, REPEAT_NOTICE_AFTER_SECONDS)
        self._waiting: Counter[Lane | tuple[Lane, int]] = Counter()

    def refusal(self, event: Event, origin: Origin, lane: Lane) -> Refusal | None:
        """Why the event will not be served. If it will, it is counted against its quota."""
        settings = self._settings
        if isinstance(event, ChatChange) or origin.user_id in settings.admins:
            return None
        if settings.allowed and settings.allowed.isdisjoint({origin.user_id, origin.chat_id}):
            return Refusal(Notice.NOT_ALLOWED)
        if not settings.send_limits:
            return None
        crowded = self._waiting[lane] >= MOST_WAITING_IN_A_LANE
        if self._waiting[lane, origin.chat_id] >= (1 if crowded else MOST_WAITING_IN_A_CHAT):
            return Refusal(Notice.BUSY, BUSY_WAIT_SECONDS[lane])
        quota = self._messages if isinstance(event, Message) else self._taps
        # By the time of sending, so that what piled up while the bot was down is not a flood.
        wait = (self._files if lane is Lane.VOICE else quota).take(
            _sender(origin), origin.sent_at or time.time()
        )
        return Refusal(Notice.OVER_QUOTA, math.ceil(wait)) if wait else None

    def may_tell(self, origin: Origin) -> bool:
        """A flood of refused messages gets one notice, not a flood of them."""
        return not self._notices.take(_sender(origin), time.time())

    def count_waiting(self, lane: Lane, chat_id: int, change: int) -> None:
        for key in (lane, (lane, chat_id)):
            self._waiting[key] += change
            if not self._waiting[key]:
                del self._waiting[key]


def _sender(origin: Origin) -> int:
    """A group's anonymous senders share its quota."""
    return origin.user_id or origin.chat_id
