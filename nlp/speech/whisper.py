"""Whisper on CTranslate2, with an encoder window sized to the speech."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from nlp.errors import ModelUnavailableError
from nlp.speech.audio import RATE
from nlp.speech.inventions import loop_start, without_stock_phrases
from nlp.speech.results import Word
from nlp.speech.whisper_files import whisper_model
from nlp.weights import Floats

# Whisper repeats itself in a window that is very short, or that has no silence at its end.
SHORTEST_WINDOW_SECONDS, SPARE_SECONDS, FULL_WINDOW_SECONDS = 8, 2, 30
MEL_FRAMES_PER_SECOND = 100
# Fast Indonesian takes about eight tokens a second; only a loop needs this many.
MOST_TOKENS_PER_SECOND = 14
# A small beam wins back the words that a short window loses, and costs little on a short note.
BEAMS, SHORT_SECONDS = 3, 7
HOME_LANGUAGES = ("<|id|>", "<|ms|>")
# A short Indonesian clip often sounds like some other language. Between a suspicion and near
# certainty, the other language must also give the more confident transcript.
SUSPECT_CHANCE, FOREIGN_CHANCE, HOME_CHANCE, FOREIGN_MARGIN = 0.6, 0.95, 0.05, 0.15
# What Whisper calls speech that it cannot place.
SPURIOUS_LANGUAGES = ("la", "haw", "nn")
# A transcript is dropped above this chance of no speech when its score is below this.
INVENTED = ((0.6, -1.0), (0.85, -0.5))
# Past these, only a stock phrase is dropped.
SUSPECT = (0.4, -0.45)
QUIETEST_PEAK = 0.1


@dataclass(frozen=True, slots=True)
class Heard:
    """Times count from the start of the samples. `language` is "id" for Malay too."""

    words: tuple[Word, ...]
    language: str


@dataclass(frozen=True, slots=True)
class _Reading:
    tokens: list[int]
    language: str
    # The mean log chance of a token.
    score: float
    no_speech_chance: float

    @property
    def is_invented(self) -> bool:
        return any(
            self.no_speech_chance > chance and self.score < score for chance, score in INVENTED
        )


@cache
def shared_transcriber() -> "Transcriber":
    return Transcriber(whisper_model().prepare())


class Transcriber:
    def __init__(self, folder: Path) -> None:
        try:
            self._start(folder, "auto")
        except (RuntimeError, ValueError):
            # A GPU without NVIDIA's libraries fails only once it is used.
            try:
                self._start(folder, "cpu")
            except (RuntimeError, ValueError) as error:
                raise ModelUnavailableError(
                    f"The Whisper model in {folder} cannot be used ({error}). Check "
                    "LUGAS_WHISPER, or delete the folder and run `lugas prepare`."
                ) from error

    def _start(self, folder: Path, device: str) -> None:
        self._whisper = WhisperModel(str(folder), device, compute_type="int8", cpu_threads=1)
        if not self._whisper.model.is_multilingual:
            raise ValueError("it knows only English")
        self._encode(np.zeros(1, np.float32), 1)

    def transcribe(self, samples: Floats) -> Heard:
        """The words in up to 28 seconds of speech."""
        seconds = len(samples) / RATE
        samples = samples * max(1.0, QUIETEST_PEAK / (float(np.abs(samples).max()) + 1e-9))
        fitted = max(SHORTEST_WINDOW_SECONDS, math.ceil(seconds + SPARE_SECONDS))
        # Words that are repeated in every size of window were really said twice.
        for window in sorted({fitted, min(fitted + 5, FULL_WINDOW_SECONDS), FULL_WINDOW_SECONDS}):
            encoded = self._encode(samples, window)
            reading = self._read(encoded, seconds)
            if reading.tokens and loop_start(reading.tokens) is None:
                break
        tokens = reading.tokens
        if len(tokens) >= _token_limit(seconds):
            tokens = tokens[: loop_start(tokens)]
        if not tokens or reading.is_invented:
            return Heard((), reading.language)
        frames = max(round(seconds * MEL_FRAMES_PER_SECOND), 20)
        tokenizer = self._tokenizer(reading.language)
        (pieces,) = self._whisper.find_alignment(tokenizer, [tokens], encoded, frames)
        suspect = reading.no_speech_chance > SUSPECT[0] and reading.score < SUSPECT[1]
        return Heard(tuple(without_stock_phrases(_words(pieces), suspect)), reading.language)

    def _encode(self, samples: Floats, window_seconds: int) -> Any:
        padded = np.pad(samples, (0, window_seconds * RATE - len(samples)))
        return self._whisper.encode(self._whisper.feature_extractor(padded, padding=0))

    def _read(self, encoded: Any, seconds: float) -> _Reading:
        """In the language spoken: told that all is Indonesian, Whisper makes up a translation."""
        (ranking,) = self._whisper.model.detect_language(encoded)
        likeliest, chance = ranking[0][0][2:-2], ranking[0][1]
        home = sum(chance for token, chance in ranking if token in HOME_LANGUAGES)
        if chance < SUSPECT_CHANCE or home > HOME_CHANCE or likeliest in SPURIOUS_LANGUAGES:
            return self._generate(encoded, "id", seconds)
        foreign = self._generate(encoded, likeliest, seconds)
        if chance > FOREIGN_CHANCE:
            return foreign
        indonesian = self._generate(encoded, "id", seconds)
        return foreign if foreign.score > indonesian.score + FOREIGN_MARGIN else indonesian

    def _generate(self, encoded: Any, language: str, seconds: float) -> _Reading:
        tokenizer = self._tokenizer(language)
        (result,) = self._whisper.model.generate(
            encoded,
            [[*tokenizer.sot_sequence, tokenizer.no_timestamps]],
            beam_size=BEAMS if seconds <= SHORT_SECONDS else 1,
            # CTranslate2 writes at most half of this.
            max_length=2 * _token_limit(seconds),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
        return _Reading(tokens, language, result.scores[0], result.no_speech_prob)

    def _tokenizer(self, language: str) -> Tokenizer:
        return Tokenizer(self._whisper.hf_tokenizer, True, "transcribe", language)


def _token_limit(seconds: float) -> int:
    return min(220, 10 + round(MOST_TOKENS_PER_SECOND * seconds))


def _words(pieces: Sequence[dict[str, Any]]) -> list[Word]:
    """Join punctuation and the halves of "anak-anak" to their words."""
    words: list[Word] = []
    opening = ""
    for piece in pieces:
        text, start, end = piece["word"], float(piece["start"]), float(piece["end"])
        spoken = any(map(str.isalnum, text))
        if words and not opening and not text.startswith(" "):
            last = words[-1]
            if spoken:
                last = replace(
                    last, end=end, confidence=min(last.confidence, float(piece["probability"]))
                )
            words[-1] = replace(last, text=last.text + text.strip())
        elif spoken:
            words.append(Word(opening + text.strip(), start, end, float(piece["probability"])))
            opening = ""
        else:
            opening += text.strip()
    return words
