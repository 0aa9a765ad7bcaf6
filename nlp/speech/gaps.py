"""Matches the pauses in the sound to the gaps between Whisper's words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from nlp.speech.results import Pause, Word
from nlp.speech.writing import has_comma, has_final_mark

# Whisper's word times are this far out at most; a pause farther from any gap is inside a word.
REACH_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Gap:
    """What follows a word. At a `seam` between chunks, Whisper's final mark says little."""

    word: Word
    pause: Pause | None = None
    seam: bool = False


def match_pauses(words: Sequence[Word], pauses: Sequence[Pause]) -> list[Gap]:
    """The gap after each word of one chunk, with the longest pause that falls in it."""
    gaps = [Gap(word) for word in words]
    for pause in sorted(pauses, key=lambda pause: pause.end - pause.start, reverse=True):
        distances = [_distance(before, after, pause) for before, after in pairwise(words)]
        if distances and min(distances) <= REACH_SECONDS:
            nearest = distances.index(min(distances))
            if gaps[nearest].pause is None:
                gaps[nearest] = replace(gaps[nearest], pause=pause)
    return gaps


def _distance(before: Word, after: Word, pause: Pause) -> float:
    """Whisper counts a silence as part of the mark or the word that follows it."""
    apart = max(0.0, pause.start - after.start, before.end - pause.end)
    # Of two gaps within one pause, the punctuated one is likelier, and then the earlier.
    marked = has_final_mark(before.text) or has_comma(before.text)
    return apart - 0.15 * marked + 0.05 * abs(before.end - pause.start)
