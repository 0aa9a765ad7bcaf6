"""The small linear models that weigh the words' signals and a network's opinion."""

from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from nlp.relations.classes import SWAPPED, Opinion
from nlp.relations.facts import Differences, differences
from nlp.relations.names import Names
from nlp.relations.overlap import Overlap, overlap, word_signals
from nlp.relations.wording import Wording
from nlp.weights import Floats, load_arrays, softmax

_LEAST_CHANCE = 1e-3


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


def closeness_features(evidence: Evidence, opinion: Opinion) -> Floats:
    return np.array([*astuple(evidence.shared), opinion.closeness, 1], np.float32)


class Blend:
    """One engine's weights."""

    def __init__(self, path: Path) -> None:
        self._arrays = load_arrays(path)

    def chances(self, evidence: Evidence, opinion: Opinion) -> Floats:
        by_words = softmax(class_scores(evidence.signals, self._arrays["words"]))
        return softmax(class_scores(mix_features(by_words, opinion), self._arrays["mix"]))

    def closeness(self, evidence: Evidence, opinion: Opinion) -> float:
        return float(np.clip(closeness_features(evidence, opinion) @ self._arrays["close"], 0, 1))


def blend_file(engine: str) -> str:
    return f"blend_{engine}.npz"
