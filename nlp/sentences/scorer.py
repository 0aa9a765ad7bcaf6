"""The small linear model that judges a place where the rules cannot."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from nlp.sentences.lexicon import DANGLING, PERSONAL, abbreviation_kind

SCORER = "scorer.json"
# A word's opener grade runs from 0 to 5: when capitalised, how surely it opens a sentence.
COMMON_OPENER = 3

_CONTEXT = 120
_WORD = re.compile(r"\w+(?:[.-]\w+)*")
_ITEM = re.compile(r"\(?\w\w?\)")
_VOWEL = re.compile("[aeiou]")


def logit(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.998)
    return math.log(chance / (1 - chance))


def chance_of(score: float) -> float:
    return 0.5 + 0.5 * math.tanh(score / 2)


def word_before(text: str, at: int) -> str:
    """The word that ends at or shortly before `at`, without its punctuation."""
    words = _WORD.findall(text, max(0, at - 24), at)
    return words[-1] if words else ""


def word_after(text: str, at: int) -> str:
    match = _WORD.search(text, at, at + 32)
    return match[0] if match else ""


class Scorer:
    """Closer grades say how often a word ends a sentence. `openers` may follow a headline."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._weights: dict[str, float] = stored["weights"]
        self.grades = _by_word(stored["opener_grades"])
        self._closer_grades = _by_word(stored["closer_grades"])
        words = [word.capitalize() for word in stored["openers"].split()]
        self.openers = frozenset(
            f"{q}{w}{c}" for w in words for q in ("", '"', "“") for c in ("", ",")
        )

    def chance(self, text: str, start: int, end: int, mark: str) -> float:
        """That a sentence ends with the `mark` at `text[start:end]`, which may be empty."""
        features = self.features(text, start, end, mark)
        return chance_of(sum(self._weights.get(feature, 0.0) for feature in features))

    def features(self, text: str, start: int, end: int, mark: str) -> Iterable[str]:
        left, right = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        *earlier, second_last, last = ["", "", *left.split()]
        first, second, *later = [*right.split(), "", ""]
        before, after = last.lstrip("\"“'‘(["), word_after(right, 0)
        nearby = left + right
        if nearby.islower() or nearby.isupper():
            style = "caseless"
        else:
            style = "edited" if PERSONAL.isdisjoint(earlier + later) else "personal"
        kind = (abbreviation_kind(before) if mark == "." else None) or _shape(before)
        if kind in ("naming", "counting", "initial") and second_last[-1:].isdigit():
            kind = _shape(before)  # A unit, as in "3,5 m."
        opening = ("item" if _ITEM.fullmatch(first) else _shape(first)) + (
            "" if right[:1].isspace() else " tight"
        )
        grade = self.grades.get(after.lower(), "unseen")
        next_kind = abbreviation_kind(after) if "." in first else None
        cues = (
            f"{style} {opening}",
            f"{kind} {opening}",
            f"{kind} {style} {opening}",
            f"{kind} {style} {opening} {grade}",
            f"{kind} {grade}",
            f"{opening} {grade}",
            f"{kind} next {next_kind}",
            f"{kind} after {_shape(second_last)} {second_last[-1:] in ',.'}",
            f"{kind} {opening} then {_shape(second)} {first[-1:] == ','}",
            f"{kind} size {min(len(before), 5)} {bool(_VOWEL.search(before.lower()))}",
            f"dangling {before.lower() in DANGLING}",
            f"known {before.lower() in self.grades} {kind}",
            f"closer {self._closer_grades.get(before.lower())}",
            f"words {_words_since_stop(left)}",
            f"before {before.lower()}",
            f"after {after.lower()}",
        )
        # Marks that differ only in what trails them share evidence, under their first character.
        return [f"{group}|{cue}" for group in {mark, mark[:1] + "*"} for cue in cues]


def _shape(word: str) -> str:
    first = word[:1]
    if first.isupper():
        return "upper" if word.isupper() else "title"
    if first.isdigit():
        return "number"
    if first.isalpha():
        return "lower"
    return "quote" if first and first in "\"“'‘`" else first if first in "([@#-" else "other"


def _words_since_stop(left: str) -> int:
    return min(left[max(map(left.rfind, (". ", "? ", "! "))) + 1 :].count(" ").bit_length(), 4)


def _by_word(words_by_grade: list[str]) -> dict[str, int]:
    return {word: grade for grade, words in enumerate(words_by_grade) for word in words.split()}
