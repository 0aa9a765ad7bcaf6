"""What the corpora and WordNet say about each word."""

import re
from pathlib import Path

from nlp.questions.utterance import NUMBER
from nlp.questions.vocabulary import closed_classes, question_words
from nlp.weights import load_arrays

LEXICON = "lexicon.npz"
OPEN_CLASSES = ("noun", "name", "verb", "adjective", "other")
FAR = 4  # WordNet distances are cut off here.

_POSSESSIVE = re.compile(r"(?<=...)(?:nya|ku|mu)$")
_VERB_PREFIX = re.compile(r"di|me[mnlr]|ber|ter|ng|ny")


class Lexicon:
    def __init__(self, path: Path) -> None:
        arrays = load_arrays(path)
        words = arrays["words"].tobytes().decode().split()
        self._rows = dict(zip(words, range(len(words)), strict=True))
        self._classes = arrays["classes"]
        self._distances = arrays["distances"]
        self._senses = arrays["senses"]
        self._cues = arrays["cues"]

    def stem(self, word: str) -> str:
        """`word` without a possessive ending, where that leaves a known word."""
        bare = _POSSESSIVE.sub("", word)
        is_inflected = word not in self._rows or (word.endswith("nya") and len(bare) > 3)
        return bare if is_inflected and bare in self._rows else word

    def word_class(self, word: str) -> str:
        if word in question_words():
            return "question"
        if word == NUMBER:
            return "number"
        if (closed := closed_classes().get(word, "whole")) != "whole":
            return closed
        row = self._rows.get(self.stem(word))
        if row is None:
            return "verb" if _VERB_PREFIX.match(word) else "unknown"
        return OPEN_CLASSES[int(self._classes[row])]

    def wordnet(self, noun: str) -> dict[str, float]:
        """The noun's closeness to each of six types, and its share in each WordNet noun class."""
        if (row := self._rows.get(noun)) is None:
            return {}
        near = {f"near{i}": 2.0**-d for i, d in enumerate(self._distances[row].tolist()) if d < FAR}
        return near | _shares("sense", self._senses[row].tolist())

    def cues(self, noun: str) -> dict[str, float]:
        """How the noun's places after a cue word are shared among six types."""
        row = self._rows.get(noun)
        return {} if row is None else _shares("cue", self._cues[row].tolist())


def _shares(name: str, counts: list[int]) -> dict[str, float]:
    total = sum(counts)
    return {f"{name}{i}": count / total for i, count in enumerate(counts) if count}
