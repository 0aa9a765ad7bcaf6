"""The encoder's opinion of a text."""

from pathlib import Path

from nlp.encoder.pieces import shared_pieces
from nlp.encoder.runtime import Adapter
from nlp.weights import Floats

ADAPTER = "adapter.npz"
HEAD = "question"
_WORDS_AT_EACH_END = 20


def piece_ids(words: list[str]) -> list[int]:
    """A long text keeps its two ends, where questions show."""
    if len(words) > 2 * _WORDS_AT_EACH_END:
        words = words[:_WORDS_AT_EACH_END] + words[-_WORDS_AT_EACH_END:]
    return shared_pieces().of_words(words, most=4)[0]


class QuestionAdapter:
    def __init__(self, path: Path) -> None:
        self._adapter = Adapter(path)

    def scores(self, words: list[str]) -> Floats:
        return self._adapter.head(HEAD, self._adapter.encode(piece_ids(words)).mean(axis=0))
