"""The senders' quotas, and the pace that Telegram allows a bot's messages."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from bot.concurrency import Turns


class Window:
    """At most `most` events for each key in any `seconds`. Idle keys are forgotten."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most = most
        self._seconds = seconds
        # Least recently counted first.
        self._times: dict[Hashable, deque[float]] = {}

    def take(self, key: Hashable, now: float) -> float:
        """Count an event and return 0, or else return the seconds until there is room."""
        times = self._times.get(key) or deque(maxlen=self._most)
        if len(times) == self._most and (wait := times[0] + self._seconds - now) > 0:
            return wait
        times.append(now)
        self._times.pop(key, None)
        self._times[key] = times
        while self._times[idlest := next(iter(self._times))][-1] < now - self._seconds:
            del self._times[idlest]
        return 0


class Pace:
    """One message a second in a chat, 20 a minute in a group, and 30 a second in all."""

    def __init__(self) -> None:
        self._chats = Turns(1)
        self._groups = Turns(20)
        self._overall = asyncio.Semaphore(30)

    @asynccontextmanager
    async def turn(self, chat_id: int) -> AsyncIterator[None]:
        """Send within this. A chat that must wait holds up no other."""
        group = [(self._groups[chat_id], 60)] if chat_id < 0 else []
        taken = []
        try:
            for gate, seconds in [*group, (self._chats[chat_id], 1), (self._overall, 1)]:
                await gate.acquire()
                taken.append((gate, seconds))
            yield
        finally:
            # Counted from Telegram's answer, so that no delay on the way can bunch messages up.
            for gate, seconds in taken:
                asyncio.get_running_loop().call_later(seconds, gate.release)
