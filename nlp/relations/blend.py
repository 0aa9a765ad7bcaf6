"""The small linear models that weigh the words' signals and a network's opinion."""

from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from nlp.relations.classes import EQUIVALENT, SWAPPED, Opinion
from nlp.relations.facts import Differences, differences
from nlp.relations.names import Names
from nlp.relations.overlap import Overlap, overlap, word_signals
from nlp.relations.wording import Wording
from nlp.weights import Floats, load_arrays, softmax

_LEAST_CHANCE = 1e-3
# Set, not fitted: people's ratings of news pairs follow shared words more than a model's do.
_OVERLAP_SHARES = Overlap(words=0.2, roots=0.12, letters=0.2, neighbours=0.05, topic=0.08)
_PARAPHRASE_LIFT = 0.8


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that is known of a pair without a network."""

    a: Wording
    b: Wording
    shared: Overlap
    facts: Differences
    signals: Floats


def gather(a: Wording, b: Wording, names: Names) -> Evidence:
    shared, facts = overlap(a, b), differences(a, b, names)
    return Evidence(a, b, shared, facts, word_signals(a, b, shared, facts))


def class_scores(both_ways: Floats, weights: Floats) -> Floats:
    """For one pair's two rows of features, or for many pairs'. Either order gives the same."""
    scores = both_ways @ weights[:-1] + weights[-1]
    return np.asarray(scores[..., 0, :] + scores[..., 1, SWAPPED])


def mix_features(by_words: Floats, opinion: Opinion) -> Floats:
    """The log chances that the words and the network give, in each order."""
    rows = [
        np.concatenate([words, way.classes, way.entailment.ravel()])
        for words, way in ((by_words, opinion), (by_words[SWAPPED], opinion.swapped()))
    ]
    return np.log(np.stack(rows) + _LEAST_CHANCE)


class Blend:
    """One engine's weights."""

    def __init__(self, path: Path) -> None:
        self._arrays = load_arrays(path)

    def chances(self, evidence: Evidence, opinion: Opinion) -> Floats:
        by_words = softmax(class_scores(evidence.signals, self._arrays["words"]))
        return softmax(class_scores(mix_features(by_words, opinion), self._arrays["mix"]))

    def closeness(self, evidence: Evidence, opinion: Opinion, chances: Floats) -> float:
        """Shared wording and meaning; a paraphrase is then lifted, however it is worded."""
        meaning = float(chances @ self._arrays["closeness"] / chances.sum())
        if opinion.closeness is not None:
            meaning = (meaning + opinion.closeness) / 2
        shared = float(np.dot(astuple(evidence.shared), astuple(_OVERLAP_SHARES)))
        score = shared + (1 - sum(astuple(_OVERLAP_SHARES))) * meaning
        score += (1 - score) * _PARAPHRASE_LIFT * float(chances[EQUIVALENT])
        return min(max(score, 0.0), 1.0)


def blend_file(engine: str) -> str:
    return f"blend_{engine}.npz"
