"""Sliding windows, and the pace that Telegram allows a bot's messages."""

import asyncio
import time
from collections import deque
from collections.abc import Hashable

from bot.concurrency import Turns

# The network may bring two messages closer together than they left.
_SLACK_SECONDS = 0.05


class Window:
    """At most `most` events for each key in any `seconds`. Idle keys are forgotten."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most = most
        self._seconds = seconds
        # Least recently counted first.
        self._times: dict[Hashable, deque[float]] = {}

    def wait(self, key: Hashable, now: float) -> float:
        """Seconds until the key has room; 0 if it has."""
        times = self._times.get(key) or deque()
        return max(0.0, times[0] + self._seconds - now) if len(times) == self._most else 0.0

    def count(self, key: Hashable, now: float) -> None:
        times = self._times.pop(key, None) or deque(maxlen=self._most)
        times.append(now)
        self._times[key] = times
        while self._times[idlest := next(iter(self._times))][-1] < now - self._seconds:
            del self._times[idlest]

    def take(self, key: Hashable, now: float) -> float:
        """Count an event if there is room. Returns what `wait` does."""
        wait = self.wait(key, now)
        if not wait:
            self.count(key, now)
        return wait


class Pace:
    """One message a second in a chat, 20 a minute in a group, and 30 a second in all."""

    def __init__(self) -> None:
        self._chat = Window(1, 1 + _SLACK_SECONDS)
        self._group = Window(20, 60 + _SLACK_SECONDS)
        self._overall = Window(30, 1 + _SLACK_SECONDS)
        self._turns = Turns()

    async def turn(self, chat_id: int) -> None:
        """Wait until the chat may get a message. A chat that must wait holds up no other."""
        windows = [self._chat, self._group] if chat_id < 0 else [self._chat]
        async with self._turns[chat_id]:
            while wait := max(window.wait(chat_id, time.monotonic()) for window in windows):
                await asyncio.sleep(wait)
            async with self._turns[None]:
                while wait := self._overall.take(None, time.monotonic()):
                    await asyncio.sleep(wait)
            for window in windows:
                window.count(chat_id, time.monotonic())
