"""What the benchmarks of the running bot share. They need the corpora, for the recordings."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import corpus_folder
from nlp.corpus import read_jsonl
from nlp.errors import LugasError
from tests.fake_telegram.people import FakeTelegram
from tests.runtime.running import Bot

CHATS = 500
QUESTION = "Kapan rapat warga dimulai?"
HARD_SENTENCE = "Warga diimbau untuk melakukan pembayaran iuran selambat-lambatnya hari Jumat."


def punctuated(number: int) -> str:
    return f"Dr. Wati tiba pukul 08.15 dengan {number} tamu. Rapat lalu dimulai. Kapan selesainya?"


def recordings(prefix: str) -> list[bytes]:
    """The dev recordings whose names start so."""
    folder = corpus_folder() / "speech/dev"
    names = [row["file"] for row in read_jsonl(folder / "manifest.jsonl")]
    return [(folder / name).read_bytes() for name in names if name.startswith(prefix)]


@contextmanager
def stopped_bot() -> Iterator[tuple[FakeTelegram, Bot]]:
    with TemporaryDirectory() as folder, FakeTelegram(check_spec=False) as telegram:
        bot = Bot(Path(folder), telegram, prepared=True, log_level="info")
        if (prepared := bot.run("prepare")).returncode:
            raise LugasError(prepared.stderr)
        yield telegram, bot


@contextmanager
def warm_bot() -> Iterator[tuple[FakeTelegram, Bot]]:
    with stopped_bot() as (telegram, bot), bot:
        bot.wait_until_warm()
        yield telegram, bot


def seconds_to_reply(telegram: FakeTelegram, send: Callable[[], dict]) -> float:
    began = time.perf_counter()
    return telegram.reply(send()).time - began


def percentile(values: list[float], which: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[which - 1]


def megabytes(bot: Bot, measure: str = "pss") -> float:
    """Memory of all its processes. `pss` counts a shared page once, `rss` in each process."""
    return sum(getattr(each.memory_full_info(), measure) for each in bot.family()) / 1e6
