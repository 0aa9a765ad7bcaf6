"""What the words of two sentences tell, before any network reads them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from difflib import SequenceMatcher

import numpy as np

from nlp.relations.facts import Differences, negations
from nlp.relations.wording import Word, Wording, opposite_words
from nlp.weights import Floats
from nlp.words.vectors import UNKNOWN, shared_vectors

_GRAM_LETTERS = 3
# Cosines below this are the noise between unrelated words.
_UNRELATED = 0.3


@dataclass(frozen=True, slots=True)
class Overlap:
    """Each runs from 0 to 1, and is the same whichever sentence comes first."""

    words: float
    roots: float
    letters: float
    neighbours: float
    topic: float


def overlap(a: Wording, b: Wording) -> Overlap:
    first, second = (_weights(side.words) @ _directions(side.words) for side in (a, b))
    cosine = first @ second / max(float(np.linalg.norm(first) * np.linalg.norm(second)), 1e-9)
    return Overlap(
        _dice(set(a.forms), set(b.forms)),
        1 - (_weights(a.own).sum() + _weights(b.own).sum()) / _weights(a.words + b.words).sum(),
        _dice(_grams(a), _grams(b)),
        1 - (_unexplained(a, b) + _unexplained(b, a)) / _weights(a.words + b.words).sum(),
        max(float(cosine), 0.0),
    )


def word_signals(a: Wording, b: Wording, shared: Overlap, found: Differences) -> Floats:
    """A row for the pair in this order, and a row for the other."""
    order = SequenceMatcher(None, min(a.forms, b.forms), max(a.forms, b.forms)).ratio()
    both = [
        *astuple(shared),
        min(shared.roots, 0.2) * 5,
        order,
        found.is_denied,
        found.is_denied * shared.roots,
        found.is_rearranged,
        min(opposite_words(a, b), 1),
        len(negations(a)) != len(negations(b)),
        found.first.numbers and found.second.numbers,
        found.first.names and found.second.names,
        found.allow_equivalent,
        found.allow_equivalent and all(word.is_filler for word in a.own + b.own),
    ]
    first, second = [*_side(a, b), *astuple(found.first)], [*_side(b, a), *astuple(found.second)]
    return np.array([both + first + second, both + second + first], np.float32)


def _side(own: Wording, other: Wording) -> list[float]:
    total, extra = _weights(own.words).sum(), _weights(own.own).sum()
    unexplained = _unexplained(own, other)
    surplus = max(np.log(total / _weights(other.words).sum()), 0)
    return [extra / total, unexplained / total, np.log1p(unexplained), extra < 0.5, surplus]


def _unexplained(own: Wording, other: Wording) -> float:
    """The weight of the words that `other` lacks, less for those that it has a neighbour of."""
    nearest = (_directions(own.own) @ _directions(other.words).T).max(axis=1)
    return float(_weights(own.own) @ np.clip((1 - nearest) / (1 - _UNRELATED), 0, 1))


def _weights(words: Sequence[Word]) -> Floats:
    """Rare words count for more. The table is in order of frequency."""
    vectors = shared_vectors()
    rows = np.array(vectors.rows([word.form for word in words]), np.float32)
    ranks = np.where(rows == UNKNOWN, len(vectors.table), rows)
    fillers = np.array([0.2 if word.is_filler else 1 for word in words], np.float32)
    return np.asarray(fillers * np.log1p(ranks / 5) / 8, np.float32)


def _directions(words: Sequence[Word]) -> Floats:
    vectors = shared_vectors()
    rows = vectors.table[vectors.rows([word.form for word in words])]
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))


def _grams(sentence: Wording) -> set[str]:
    text = f" {' '.join(sentence.forms)} "
    return {text[at : at + _GRAM_LETTERS] for at in range(len(text) - _GRAM_LETTERS + 1)}


def _dice(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second))
