"""The entailment adapter, and a pair of sentences as it reads them."""

from pathlib import Path

import numpy as np

from nlp.encoder import files
from nlp.encoder.pieces import END, START, shared_pieces
from nlp.encoder.runtime import Adapter
from nlp.relations.classes import ENTAILMENTS, SWAPPED, Opinion
from nlp.relations.results import Entailment
from nlp.weights import Floats, sigmoid, softmax

ADAPTER = "entailment.npz"
# Which sentence a piece is in, and whether the other one has its word too.
FLAGS = 4
SECOND_SIDE = 2
_MAX_SENTENCE_PIECES = files.MAX_PIECES // 2 - 2


class Entailer:
    def __init__(self, path: Path) -> None:
        self._adapter = Adapter(path)

    def chances(self, premise: str, hypothesis: str) -> dict[Entailment, float]:
        """Whether `hypothesis` follows from `premise`."""
        scores = self._adapter.head("entailment", self._pooled(premise, hypothesis))
        return dict(zip(ENTAILMENTS, softmax(scores).tolist(), strict=True))

    def opinion(self, a: str, b: str) -> Opinion:
        """Reads the pair in both orders."""
        both_ways = np.stack([self._pooled(a, b), self._pooled(b, a)])
        forward, backward = self._adapter.head("relation", both_ways)
        return Opinion(
            softmax(forward + backward[SWAPPED]),
            float(sigmoid(self._adapter.head("closeness", both_ways).mean())),
            softmax(self._adapter.head("entailment", both_ways)),
        )

    def _pooled(self, premise: str, hypothesis: str) -> Floats:
        ids, flags = pair_input(premise, hypothesis)
        hidden = self._adapter.encode(ids, flags)
        return np.asarray(hidden[np.array(flags) >= SECOND_SIDE].mean(axis=0))


def fits(sentence: str) -> bool:
    """Whether the encoder can read all of a sentence."""
    return len(shared_pieces().of_text(sentence)) <= _MAX_SENTENCE_PIECES


def pair_input(premise: str, hypothesis: str) -> tuple[list[int], list[int]]:
    """The piece ids of both sentences, and each piece's flag."""
    ids, flags = [START], [0]
    for side, own, other in ((0, premise, hypothesis), (SECOND_SIDE, hypothesis, premise)):
        shared = {_bare(word) for word in other.split()}
        pieces = [
            (piece, side + (_bare(word) in shared))
            for word in own.split()
            for piece in shared_pieces().of_text(word)
        ][:_MAX_SENTENCE_PIECES]
        ids += [*(piece for piece, _ in pieces), END]
        flags += [*(flag for _, flag in pieces), side]
    return ids, flags


def _bare(word: str) -> str:
    return "".join(filter(str.isalnum, word.lower()))
