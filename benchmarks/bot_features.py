"""Each feature through the real bot, on a small and a large input: update to last reply."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.bot_rig import HARD_SENTENCE, QUESTION, megabytes, punctuated, recordings, warm_bot
from tests.fake_telegram.methods import person
from tests.fake_telegram.people import FakeTelegram
from tests.runtime.running import Bot

UNPUNCTUATED = "besok saya ke pasar kamu mau ikut tidak kita berangkat jam tujuh pagi"
REPLIES = ("sendMessage", "editMessageText", "sendDocument", "sendPhoto", "sendVoice")


def run(quick: bool) -> dict[str, float]:
    figures = {}
    with warm_bot() as (telegram, bot):
        for chat, (name, (small, large)) in enumerate(_features(telegram).items(), start=1):
            times = [
                _seconds(telegram, bot, partial(small, chat)) for _ in range(1 if quick else 3)
            ]
            figures[f"{name}_small_ms"] = 1000 * statistics.median(times)
            if large and not quick:
                figures[f"{name}_large_ms"] = 1000 * _seconds(telegram, bot, partial(large, chat))
        figures["memory_after_every_feature_mb"] = megabytes(bot)
    return figures


def _features(telegram: FakeTelegram) -> dict[str, tuple[Callable, Callable | None]]:
    def say(text: str) -> Callable:
        return lambda chat: telegram.say(chat, text)

    def command(name: str, text: str) -> tuple[Callable, Callable]:
        """The text, and as much of it as one message holds."""
        return say(f"/{name} {text}"), say(f"/{name} " + f"{text} " * (4000 // (len(text) + 1)))

    def document(paragraphs: int) -> Callable:
        content = "\n\n".join(map(punctuated, range(paragraphs))).encode()
        upload = telegram.upload(content, file_name="surat.txt")
        return lambda chat: telegram.send(chat, document=upload, caption="/pisah")

    def speak(prefix: str) -> Callable:
        return partial(telegram.speak, audio=recordings(prefix)[0])

    def inline(chat: int) -> None:
        query = {"id": "1", "from": person(chat), "query": HARD_SENTENCE, "offset": ""}
        telegram.push(inline_query=query)

    long_pair = f"{HARD_SENTENCE[:-1]} dan " * 6 + "tiba tepat waktu."
    return {
        "split": command("pisah", punctuated(1)),
        "split_unpunctuated": command("pisah", UNPUNCTUATED),
        "question": command("tanya", QUESTION),
        "simplify": command("sederhanakan", HARD_SENTENCE),
        "compare": (
            say(f"/bandingkan {HARD_SENTENCE}\nWarga harus membayar iuran."),
            say(f"/bandingkan {long_pair}\nSemua {long_pair}"),
        ),
        "inline": (inline, None),
        "document": (document(3), document(2000)),
        # About 5 s and about 100 s.
        "voice": (speak("common_voice"), speak("mc_persian")),
    }


def _seconds(telegram: FakeTelegram, bot: Bot, send: Callable[[], object]) -> float:
    earlier, began = len(telegram.calls), time.perf_counter()
    send()
    bot.settle(telegram, seconds=900)
    calls = telegram.calls[earlier:]
    return max(c.time for c in calls if c.method in (*REPLIES, "answerInlineQuery")) - began
