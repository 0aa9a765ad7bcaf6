"""Builds the comparer's weights."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.optimize import minimize

from nlp.relations.blend import blend_file, class_scores, mix_features
from nlp.relations.classes import CLASSES, SWAPPED
from nlp.relations.model import ENCODER, Comparer
from nlp.relations.names import train_names
from nlp.relations.pairs import Pair, training_pairs
from nlp.relations.published import LSTM
from nlp.relations.wording import read_pair
from nlp.tasks import LIGHT, TASKS
from nlp.weights import Floats, save_arrays, softmax
from nlp.words.vectors import shared_vectors

_WORDS_PENALTY = 0.1
_MIX_PENALTY = 10.0


def train_blend(out: Path, engine: str) -> None:
    """The weight of a network's opinion is set on pairs that the network never saw."""
    model = Comparer(TASKS["compare"].files(out))
    seen, held_out = training_pairs(held_out=False), training_pairs(held_out=True)
    evidence = [model.evidence(*read_pair(pair.a, pair.b)) for pair in held_out + seen]
    signals = np.stack([each.signals for each in evidence])
    words = fit_classes(signals, held_out + seen, _WORDS_PENALTY)
    judged = [(each, model.opinion(each, engine)) for each in evidence[: len(held_out)]]
    mixed = [mix_features(softmax(class_scores(e.signals, words)), view) for e, view in judged]
    mix = fit_classes(np.stack(mixed), held_out, _MIX_PENALTY)
    both_ways = [way for pair in seen for way in (pair, pair.swapped())]
    closeness = np.array(
        [fmean(p.closeness for p in both_ways if p.kind == kind) for kind in range(len(CLASSES))]
    )
    save_arrays(out / blend_file(engine), {"words": words, "mix": mix, "closeness": closeness})


def fit_classes(features: Floats, pairs: Sequence[Pair], penalty: float) -> Floats:
    """Logistic regression for `class_scores`; the last row is the bias."""
    wanted = np.eye(len(CLASSES))[[pair.kind for pair in pairs]]
    inputs = np.pad(features, ((0, 0), (0, 0), (0, 1)), constant_values=1)

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(-1, len(CLASSES))
        scores = class_scores(features, weights)
        value = np.logaddexp.reduce(scores, axis=1).sum() - (scores * wanted).sum()
        errors = softmax(scores) - wanted
        slope = inputs[:, 0].T @ errors + inputs[:, 1].T @ errors[:, SWAPPED]
        return value + penalty * flat @ flat, slope.ravel() + 2 * penalty * flat

    start = np.zeros(inputs.shape[-1] * len(CLASSES))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x
    return np.asarray(found.reshape(-1, len(CLASSES)), np.float32)


def _train_light(_corpus: Path, out: Path) -> None:
    from nlp.relations.published_training import train_lstm

    train_lstm(shared_vectors(), out / LSTM)
    train_blend(out, LIGHT)


def _train_adapter(corpus: Path, out: Path) -> None:
    from nlp.relations.entailment_training import train_adapter

    train_adapter(corpus, out)


PARTS: dict[str, Callable[[Path, Path], None]] = {
    "names": train_names,
    "light": _train_light,
    "adapter": _train_adapter,
    "blend": lambda _corpus, out: train_blend(out, ENCODER),
}
