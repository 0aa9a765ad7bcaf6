"""Seeded recordings of model-written notes, read by espeak-ng with pauses like a person's."""

import random
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nlp.corpus import read_table
from nlp.errors import LugasError
from nlp.speech.audio import RATE, Span, blocks
from nlp.speech.clips import to_opus
from nlp.speech.recordings import Recording
from nlp.weights import Floats

DATA = Path(__file__).parent / "data"
VOICES = ("id", "id+m2", "id+m3", "id+f2", "id+f3", "id+f4")


@dataclass(frozen=True, slots=True)
class Manner:
    """The ranges that a speaker's pace and pauses, in seconds, are drawn from."""

    words_per_minute: tuple[int, int]
    inner_pause: Span
    final_pause: Span
    hesitation_chance: float = 0.07


# The two kinds of pause overlap, so that length alone cannot tell them apart.
ORDINARY = Manner((135, 165), (0.1, 0.55), (0.2, 0.95))


def passages(held_out: bool) -> list[list[str]]:
    return [row[0].split(" | ") for row in read_table(DATA / "spoken.txt")[held_out::2]]


def synthetic_recordings(held_out: bool, take: int = 0) -> Iterator[Recording]:
    """Each passage once. Another `take` has other voices and pauses."""
    for sentences in passages(held_out):
        yield speak(sentences, take)


def speak(sentences: list[str], take: int = 0, manner: Manner = ORDINARY) -> Recording:
    chance = random.Random(f"{take} {sentences}")
    voice = ["-v", chance.choice(VOICES), "-s", str(chance.randint(*manner.words_per_minute))]
    pieces, spans = [_silence(0.3)], []
    for sentence in sentences:
        start = sum(map(len, pieces)) / RATE
        for phrase in _phrases(sentence, manner, chance):
            pieces += [espeak(phrase, voice), _silence(chance.uniform(*manner.inner_pause))]
        spans.append((start, sum(map(len, pieces[:-1])) / RATE))
        pieces[-1] = _silence(chance.uniform(*manner.final_pause))
    samples = np.concatenate(pieces)
    samples += np.random.default_rng(chance.getrandbits(32)).normal(0, 0.001, len(samples))
    return Recording(to_opus(samples, RATE), "id-synthetic", " ".join(sentences), tuple(spans))


def espeak(text: str, options: list[str]) -> Floats:
    """The samples of `text`, with no silence around them."""
    if not shutil.which("espeak-ng"):
        raise LugasError("Synthetic speech needs the program espeak-ng. Install it and try again.")
    command = ["espeak-ng", "--stdout", *options, text]
    samples = np.concatenate(
        [*blocks(subprocess.run(command, capture_output=True, check=True).stdout)]
    )
    audible = np.flatnonzero(np.abs(samples) > 0.003)
    return samples[audible[0] : audible[-1]]


def _phrases(sentence: str, manner: Manner, chance: random.Random) -> Iterator[str]:
    """Cut at commas, and now and then where a speaker might search for a word."""
    *words, last = sentence.split()
    phrase: list[str] = []
    for word in words:
        phrase.append(word)
        if word.endswith(",") or chance.random() < manner.hesitation_chance:
            # The comma keeps the voice up, as in a sentence that goes on.
            yield " ".join(phrase).rstrip(",") + ","
            phrase = []
    yield " ".join([*phrase, last])


def _silence(seconds: float) -> Floats:
    return np.zeros(round(seconds * RATE), np.float32)
