"""Sentence ends according to the shared encoder."""

from collections.abc import Sequence
from pathlib import Path

from nlp.encoder.pieces import shared_pieces
from nlp.encoder.runtime import Adapter
from nlp.weights import sigmoid

ADAPTER = "adapter.npz"


def around_gaps(last_pieces: Sequence[int]) -> tuple[list[int], list[int]]:
    """For each gap between words, the piece before it and the piece after it."""
    return list(last_pieces[:-1]), [index + 1 for index in last_pieces[:-1]]


class EncoderTagger:
    def __init__(self, path: Path) -> None:
        self._adapter = Adapter(path)

    def __call__(self, windows: Sequence[Sequence[str]]) -> list[list[float]]:
        return [self._read(words) for words in windows]

    def _read(self, words: Sequence[str]) -> list[float]:
        ids, last = shared_pieces().of_words(words)
        hidden, head = self._adapter.encode(ids), self._adapter.head
        before, after = around_gaps(last)
        scores = head("before", hidden[before]) + head("after", hidden[after])
        return [float(chance) for chance in sigmoid(scores[:, 0])]
