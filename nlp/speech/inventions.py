"""Spots words that Whisper wrote but nobody said: loops, and the endings of online videos."""

import re
from collections.abc import Sequence
from pathlib import Path

from nlp.corpus import read_table
from nlp.speech.results import Word

# How often a run of tokens must recur, back to back, to be a loop; longer runs need fewer.
LEAST_LOOP_TOKENS, LEAST_REPEATS = 10, 2
# A stock phrase is believed only when it is heard this clearly, and no faster than speech.
LEAST_CONFIDENCE, LEAST_SECONDS_PER_WORD = 0.45, 0.1
CLEAR_SPEECH_CHANCE, SURE_CONFIDENCE = 0.9, 0.8

_PHRASES = sorted(
    (row[0].split() for row in read_table(Path(__file__).parent / "data" / "stock_phrases.txt")),
    key=len,
    reverse=True,
)
_EDGE_MARKS = re.compile(r"^\W+|\W+$")


def bare(word: str) -> str:
    """In lower case, without the punctuation around it."""
    return _EDGE_MARKS.sub("", word).lower()


def loop_start(tokens: Sequence[int]) -> int | None:
    """Where the tokens begin to repeat themselves, if they go on doing so to the end."""
    starts = []
    for period in range(1, len(tokens) // LEAST_REPEATS + 1):
        start = len(tokens)
        while start > period and tokens[start - 1] == tokens[start - 1 - period]:
            start -= 1
        repeated = len(tokens) - start + period
        if repeated >= max(LEAST_LOOP_TOKENS, LEAST_REPEATS * period):
            starts.append(start)
    return min(starts, default=None)


def is_believable(words: Sequence[Word], speech_chance: float) -> bool:
    """Tunes and humming can half convince the voice detector; then Whisper must be sure."""
    confidence = sum(word.confidence for word in words)
    return speech_chance >= CLEAR_SPEECH_CHANCE or confidence >= SURE_CONFIDENCE * len(words)


def without_stock_phrases(words: list[Word], suspect: bool = False) -> list[Word]:
    """Drop a closing "Terima kasih" or the like, unless the sound bears it out."""
    for phrase in _PHRASES:
        ending = words[-len(phrase) :]
        if [bare(word.text) for word in ending] == phrase:
            confidence = sum(word.confidence for word in ending) / len(ending)
            pace = (ending[-1].end - ending[0].start) / len(ending)
            if suspect or confidence < LEAST_CONFIDENCE or pace < LEAST_SECONDS_PER_WORD:
                return without_stock_phrases(words[: -len(phrase)], suspect)
            break
    return words
