"""Turns words into sentences as they come, holding back those that may yet go on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from nlp.speech.audio import Span
from nlp.speech.fusion import Cues, cue_table
from nlp.speech.gaps import Gap, match_pauses
from nlp.speech.inventions import bare
from nlp.speech.results import Pause, SpokenSentence, Word
from nlp.speech.writing import doubting_unknown, has_comma, has_final_mark, mend, sentence_of
from nlp.weights import Floats

# Words that the text model reads on each side of those it decides on.
CONTEXT_WORDS = 10
SUREST_TEXT_CHANCE = 0.995
# What stands in for a cue that says nothing.
UNPAUSED_ACOUSTIC, UNREAD_TEXT_CHANCE, SEAM_MARK = -3.0, 0.2, 0.5
# Gaps with no pause and a lower chance are not worth offering as a place to cut.
LEAST_KEPT_CHANCE = 0.02


@dataclass(frozen=True, slots=True)
class Judges:
    """The models that a draft consults."""

    word_boundaries: Callable[[list[str]], Floats]
    is_question: Callable[[str], bool]
    chances: Callable[[Floats], Floats]


class Draft:
    """`sentences`, `words` and `pauses` only ever grow."""

    def __init__(
        self, acoustic: Sequence[Pause], usual_seconds: float, speech: Span, judges: Judges
    ) -> None:
        self.sentences: list[SpokenSentence] = []
        self.words: list[Word] = []
        self.pauses: list[Pause] = []
        self._acoustic, self._usual_seconds, self._judges = acoustic, usual_seconds, judges
        self._speech = speech
        self._gaps: list[Gap] = []
        self._foreign: set[int] = set()
        self._decided: list[Pause] = []

    def add(self, words: Sequence[Word], start: float, end: float, foreign: bool) -> None:
        """Take the words that were heard between `start` and `end`."""
        if not words:
            return
        if self._gaps:
            last = self._gaps[-1].word
            across = [p for p in self._acoustic if p.end > last.start and p.start <= start]
            longest = max(across, key=lambda pause: pause.end - pause.start, default=None)
            self._gaps[-1] = Gap(last, longest, seam=True)
        if foreign:
            self._foreign.update(range(len(self._gaps), len(self._gaps) + len(words)))
        else:
            words = doubting_unknown(words)
        self._gaps += match_pauses(
            words, [p for p in self._acoustic if start < p.start and p.end < end]
        )

    def settle(self, finished: bool) -> None:
        """Decide every gap that has enough words after it, and write out the whole sentences."""
        first, last = len(self._decided), len(self._gaps) - (1 if finished else CONTEXT_WORDS)
        if first < last:
            self._decide(first, last)
        ends = [p.position for p in self._decided[len(self.words) :] if p.is_boundary]
        if finished and self._gaps:
            ends.append(len(self._gaps))
        for start, end in pairwise([len(self.words), *ends]):
            self._write(start, end)

    def _decide(self, first: int, last: int) -> None:
        lead = min(first, CONTEXT_WORDS)
        read = self._judges.word_boundaries(
            [bare(gap.word.text) for gap in self._gaps[first - lead :]]
        )
        cues = [
            self._cues(index, float(read[index - first + lead])) for index in range(first, last)
        ]
        chances = self._judges.chances(cue_table(cues)).tolist()
        for index, features, chance in zip(range(first, last), cues, chances, strict=True):
            gap, after = self._gaps[index], self._gaps[index + 1].word
            start, end = (
                (gap.pause.start, gap.pause.end) if gap.pause else (after.start, after.start)
            )
            # Times never run backwards, whatever Whisper's alignment did.
            start = max(
                start, (self._decided[-1].end if self._decided else self._timed(0).start) + 0.02
            )
            self._decided.append(
                Pause(
                    round(start, 2), round(max(start, end), 2), tuple(features), index + 1, chance
                )
            )

    def _cues(self, index: int, text_chance: float) -> Cues:
        gap = self._gaps[index]
        heard = (
            Cues(*gap.pause.features)
            if gap.pause
            else Cues(UNPAUSED_ACOUSTIC, 0.0, self._usual_seconds)
        )
        chance = UNREAD_TEXT_CHANCE if index in self._foreign else text_chance
        chance = min(max(chance, 1 - SUREST_TEXT_CHANCE), SUREST_TEXT_CHANCE)
        return heard._replace(
            has_words=1.0,
            final_mark=has_final_mark(gap.word.text) * (SEAM_MARK if gap.seam else 1.0),
            comma=float(has_comma(gap.word.text)),
            text=round(float(np.log(chance / (1 - chance))), 2),
        )

    def _write(self, start: int, end: int) -> None:
        words = [self._timed(index) for index in range(start, end)]
        plain = " ".join(bare(word.text) for word in words)
        is_question = (
            start not in self._foreign
            and "?" not in words[-1].text
            and self._judges.is_question(plain)
        )
        seams = {index - start for index in range(start, end) if self._gaps[index].seam}
        words = mend(words, is_question, seams)
        own = self._decided[start:end]
        self.words += words
        self.pauses += [p for p in own if p.end > p.start or p.chance >= LEAST_KEPT_CHANCE]
        self.sentences.append(sentence_of(words, own))

    def _timed(self, index: int) -> Word:
        """The word, ending where the next pause starts and starting where the last one ends."""
        word = self._gaps[index].word
        first, last = self._speech
        # Whisper starts its first word with the silence before it.
        start = first if word.start < first < word.end else word.start
        start = self._decided[index - 1].end if index else start
        end = self._decided[index].start if index < len(self._decided) else last
        return replace(word, start=round(start, 2), end=round(max(end, start + 0.02), 2))
