"""Mixed traffic with 429s and 502s: while models are swapped, then while the bot is killed."""

import random
import time
from collections.abc import Callable

from benchmarks.bot_rig import (
    CHATS,
    HARD_SENTENCE,
    QUESTION,
    megabytes,
    punctuated,
    recordings,
    warm_bot,
)
from tests.fake_telegram.people import FakeTelegram
from tests.fake_telegram.rules import Refusal
from tests.runtime.running import Bot, eventually, promote

FAULT_SHARE = 0.02
# Kinds of update, and how many of each there are in a thousand.
MIX = {"split": 700, "question": 150, "help": 70, "sticker": 58, "simplify": 20, "voice": 2}


def run(quick: bool) -> dict[str, float]:
    swapping, swaps, killing, kills = (200, 2, 300, 2) if quick else (3000, 6, 10_000, 20)
    with warm_bot() as (telegram, bot):
        traffic, memory = _Traffic(telegram, bot), []

        def swap(number: int) -> None:
            memory.append(megabytes(bot))
            promote(bot.home, ("split", "question")[number % 2], f"copy{number}")

        def kill(_: int) -> None:
            memory.append(megabytes(bot))
            bot.kill()
            bot.start()

        for kind in MIX:
            traffic.send(kind, CHATS + 1)
        traffic.play(swapping // 6, 0, swap)
        before = megabytes(bot)
        swapped = traffic.play(swapping, swaps, swap)
        after, resident = megabytes(bot), megabytes(bot, "rss")
        versions = len(set(bot.versions_logged()))
        killed = traffic.play(killing, kills, kill)
        return {
            **{f"swaps_{name}": value for name, value in swapped.items()},
            "swaps_versions_that_answered": versions,
            **{f"kills_{name}": value for name, value in killed.items()},
            "set_aside": bot.log.count("set aside") + bot.log.count("keeps crashing"),
            "memory_before_mb": before,
            "memory_after_mb": after,
            "memory_after_rss_mb": resident,
            "memory_peak_mb": max(before, after, *memory, megabytes(bot)),
        }


class _Traffic:
    def __init__(self, telegram: FakeTelegram, bot: Bot) -> None:
        self._telegram = telegram
        self._bot = bot
        self._random = random.Random(0)
        self._notes = recordings("common_voice")
        faults = random.Random(1)
        refusals = (Refusal(429, "Too Many Requests", retry_after=1), Refusal(502, "Bad Gateway"))
        telegram.fault = lambda *_: (
            faults.choice(refusals) if faults.random() < FAULT_SHARE else None
        )

    def send(self, kind: str, chat: int) -> dict:
        if kind == "voice":
            return self._telegram.speak(chat, self._random.choice(self._notes))
        if kind == "sticker":
            sticker = {"type": "regular", "is_animated": False, "is_video": False}
            upload = self._telegram.upload(b"", width=1, height=1, **sticker)
            return self._telegram.send(chat, sticker=upload)
        texts = {"question": QUESTION, "help": "/bantuan", "simplify": HARD_SENTENCE}
        return self._telegram.say(chat, texts.get(kind, punctuated(self._random.randrange(99))))

    def play(self, count: int, upsets: int, upset: Callable[[int], None]) -> dict[str, float]:
        """Send in waves, and upset the bot halfway through answering each but the last."""
        asked, began = [], time.perf_counter()
        for wave in range(upsets + 1):
            size = (count - len(asked)) // (upsets + 1 - wave)
            for kind in self._random.choices(list(MIX), list(MIX.values()), k=size):
                asked.append(self.send(kind, self._random.randint(1, CHATS)))
            if wave < upsets:
                self._wait_for_replies(asked[-size:], size // 2)
                upset(wave)
        self._bot.settle(self._telegram, seconds=900)
        return self._account(asked) | {"seconds": time.perf_counter() - began}

    def _wait_for_replies(self, asked: list[dict], count: int) -> None:
        eventually(lambda: sum(bool(self._telegram.replies(each)) for each in asked) >= count)

    def _account(self, asked: list[dict]) -> dict[str, float]:
        lost = repeated = out_of_order = 0
        latest: dict[tuple[int, bool], int] = {}
        for message in asked:
            replies = self._telegram.replies(message)
            lost += not replies
            repeated += len(replies[1:])
            if replies:
                lane = (message["chat"]["id"], "voice" in message)
                out_of_order += replies[0].message_id < latest.get(lane, 0)
                latest[lane] = replies[-1].message_id
        counts = {"lost": lost, "out_of_order": out_of_order, "repeated_replies": repeated}
        return {"updates": len(asked), **counts}
