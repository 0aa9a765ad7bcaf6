"""Timed sentences as `m:ss` lines and as subtitle files."""

import html
from collections.abc import Sequence

from nlp.speech.results import SpokenSentence

# Stands for a sentence that was not transcribed.
NO_WORDS = "…"


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02d}"


def marked_text(sentence: SpokenSentence) -> str:
    """The text with "(?)" after each run of words that may have been misheard."""
    text = sentence.text or NO_WORDS
    for _, end in reversed(sentence.doubtful):
        text = f"{text[:end]}(?){text[end:]}"
    return text


def to_srt(sentences: Sequence[SpokenSentence]) -> str:
    return "".join(
        f"{number}\n{_span(sentence, ',')}\n{marked_text(sentence)}\n\n"
        for number, sentence in enumerate(sentences, 1)
    )


def to_vtt(sentences: Sequence[SpokenSentence]) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{_span(sentence, '.')}\n{html.escape(marked_text(sentence), quote=False)}\n\n"
        for sentence in sentences
    )


def _span(sentence: SpokenSentence, decimal_mark: str) -> str:
    def stamp(time: float) -> str:
        seconds, milliseconds = divmod(round(time * 1000), 1000)
        minutes, seconds = divmod(seconds, 60)
        return (
            f"{minutes // 60:02d}:{minutes % 60:02d}:{seconds:02d}{decimal_mark}{milliseconds:03d}"
        )

    return f"{stamp(sentence.start)} --> {stamp(sentence.end)}"
