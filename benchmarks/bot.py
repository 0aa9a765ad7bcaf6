"""Start-up, latency and throughput of the real bot, beside a bare echo bot."""

import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bot_rig import (
    CHATS,
    percentile,
    punctuated,
    recordings,
    seconds_to_reply,
    stopped_bot,
)
from tests.fake_telegram.people import FakeTelegram
from tests.fake_telegram.server import TOKEN
from tests.runtime.running import Bot, Process

# The echo bot is timed with each of these, and its best counts.
ECHO_CONCURRENCY = (1, 16)


def run(quick: bool) -> dict[str, float]:
    probes, burst = (30, CHATS) if quick else (300, 4 * CHATS)
    with stopped_bot() as (telegram, bot):
        first = telegram.say(1, punctuated(0))
        began = time.perf_counter()
        with bot:
            start_seconds = telegram.reply(first).time - began
            bot.wait_until_warm()
            idle = _latencies(telegram, probes)
            rate = _throughput(telegram, burst)
            busy = _latencies_under_voice(telegram, bot, probes)
    echoes = [_echo(concurrency, probes, burst) for concurrency in ECHO_CONCURRENCY]
    echo_rate = max(rate for rate, _ in echoes)
    return {
        "start_to_first_reply_s": start_seconds,
        "text_p50_ms": percentile(idle, 50),
        "text_p95_ms": percentile(idle, 95),
        "text_p95_under_voice_ms": percentile(busy, 95),
        "text_p95_under_voice_to_idle": percentile(busy, 95) / percentile(idle, 95),
        "echo_p95_ms": min(p95 for _, p95 in echoes),
        "messages_per_s": rate,
        "echo_messages_per_s": echo_rate,
        "throughput_to_echo": rate / echo_rate,
    }


def _latencies(telegram: FakeTelegram, count: int) -> list[float]:
    """Milliseconds from update to reply, one message at a time."""
    seconds = []
    for number in range(count):
        send = partial(telegram.say, 1 + number % CHATS, punctuated(number))
        seconds.append(seconds_to_reply(telegram, send))
        time.sleep(0.01)
    return [1000 * each for each in seconds]


def _latencies_under_voice(telegram: FakeTelegram, bot: Bot, count: int) -> list[float]:
    notes = recordings("common_voice") * 8
    sent = [telegram.speak(CHATS + 1 + n % 8, note) for n, note in enumerate(notes)]
    telegram.reply(sent[0])
    latencies = _latencies(telegram, count)
    assert bot.unanswered() > 1, "the voice notes ran out before the text did"
    return latencies


def _throughput(telegram: FakeTelegram, count: int) -> float:
    def delivered() -> int:
        return sum(len(telegram.sent(chat)) for chat in range(1, CHATS + 1))

    wanted, began = delivered() + count, time.perf_counter()
    for number in range(count):
        telegram.say(1 + number % CHATS, punctuated(number))
    while delivered() < wanted:
        assert time.perf_counter() - began < 600, "replies are missing"
        time.sleep(0.1)
    return count / (max(telegram.sent(chat)[-1].time for chat in range(1, CHATS + 1)) - began)


def _echo(concurrency: int, probes: int, burst: int) -> tuple[float, float]:
    script = str(Path(__file__).with_name("echo_bot.py"))
    with TemporaryDirectory() as folder, FakeTelegram(check_spec=False) as telegram:
        command = [sys.executable, "-P", script, telegram.url, TOKEN, str(concurrency)]
        with Process(Path(folder), command):
            telegram.reply(telegram.say(1, punctuated(0)))
            p95 = percentile(_latencies(telegram, probes // 3), 95)
            return _throughput(telegram, burst), p95
