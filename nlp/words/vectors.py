"""The word2vec table that the light models share."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from nlp.weights import Floats, load_arrays

VECTORS = Path(__file__).parent / "weights" / "vectors.npz"
UNKNOWN = 0

_TOKEN = re.compile(r"\d++(?:[.,:]\d++)*+|\w++(?:-\w++)*+|\S")
_DIGIT = re.compile(r"\d")


def tokens(text: str) -> list[str]:
    """Words, numbers and single punctuation marks."""
    return _TOKEN.findall(text)


def table_key(token: str) -> str:
    """Lower case, with all numbers of one shape alike."""
    return _DIGIT.sub("0", token.lower())


class WordVectors:
    """Row UNKNOWN of `table` is zero; a model adds a trained vector of its own for it."""

    def __init__(self, path: Path) -> None:
        arrays = load_arrays(path)
        self.table: Floats = arrays["table"]
        words = arrays["words"].tobytes().decode().split("\n")
        self._rows = {word: row for row, word in enumerate(words, start=1)}

    def rows(self, words: Sequence[str]) -> list[int]:
        return [self._rows.get(table_key(word), UNKNOWN) for word in words]


@cache
def shared_vectors() -> WordVectors:
    return WordVectors(VECTORS)
