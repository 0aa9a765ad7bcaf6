"""Builds the voice task's shipped files."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from nlp.speech.acoustic import ACOUSTIC_FILE, KERNEL_WIDTH, standardised
from nlp.speech.audio import blocks
from nlp.speech.containers import read_recording
from nlp.speech.frames import FRAME_SECONDS, Frames
from nlp.speech.fusion_training import record_guard, train_fusion
from nlp.speech.model import PUBLISHED, analysed
from nlp.speech.prosody import pause_features
from nlp.speech.published import PUBLISHED_FILE, ten_features
from nlp.speech.recordings import read_recordings
from nlp.speech.stretches import Stretches, pause_frames
from nlp.tasks import LIGHT
from nlp.weights import Floats, save_arrays

SEED = 0
OTHER_PAUSES_PER_BOUNDARY = 2.2
TREES, TREE_DEPTH = 100, 2


def train_acoustic(corpus: Path, out: Path) -> None:
    features, labels, groups = _labelled_pauses(corpus, LIGHT, pause_features)
    scale = {"mean": features.mean(axis=0), "spread": features.std(axis=0)}
    rows = standardised(features, scale)
    machine = SVC(gamma=KERNEL_WIDTH)
    # Margins on speakers that the machine has not heard are what its log odds are fitted to.
    margins = cross_val_predict(
        machine, rows, labels, groups=groups, cv=GroupKFold(6), method="decision_function"
    )
    odds = LogisticRegression().fit(margins[:, None], labels)
    machine.fit(rows, labels)
    slope = odds.coef_[0, 0]
    arrays = {
        "centres": machine.support_vectors_,
        "weights": slope * machine.dual_coef_[0],
        "bias": slope * machine.intercept_ + odds.intercept_,
    }
    save_arrays(out / ACOUSTIC_FILE, scale | arrays)


def train_published(corpus: Path, out: Path) -> None:
    features, labels, _ = _labelled_pauses(corpus, PUBLISHED, ten_features)
    others = np.random.default_rng(SEED).permutation(np.flatnonzero(~labels))
    kept = np.append(
        np.flatnonzero(labels), others[: round(OTHER_PAUSES_PER_BOUNDARY * labels.sum())]
    )
    tree = DecisionTreeClassifier(max_depth=TREE_DEPTH)
    boosted = AdaBoostClassifier(tree, n_estimators=TREES, learning_rate=0.3, random_state=SEED)
    save_arrays(out / PUBLISHED_FILE, tree_arrays(boosted.fit(features[kept], labels[kept])))


def tree_arrays(boosted: AdaBoostClassifier) -> dict[str, NDArray[np.generic]]:
    """The ensemble as `published_scores` reads it."""
    trees = [estimator.tree_ for estimator in boosted.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    parts = []
    for tree, root, weight in zip(trees, roots, boosted.estimator_weights_, strict=False):
        is_leaf, own = tree.children_left < 0, np.arange(tree.node_count)
        parts.append(
            {
                "feature": np.maximum(tree.feature, 0),
                "threshold": tree.threshold,
                "left": root + np.where(is_leaf, own, tree.children_left),
                "right": root + np.where(is_leaf, own, tree.children_right),
                "vote": weight * (2 * tree.value[:, 0].argmax(axis=1) - 1),
            }
        )
    nodes = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return nodes | {"roots": roots, "depth": np.array(TREE_DEPTH)}


def _labelled_pauses(
    corpus: Path,
    engine: str,
    describe: Callable[[Frames, Stretches], Floats],
) -> tuple[Floats, NDArray[np.bool_], NDArray[np.intp]]:
    """The features, label and recording of each pause in the spontaneous speech."""

    def rows() -> Iterator[tuple[Floats, bool, int]]:
        for number, recording in enumerate(read_recordings(corpus, "train")):
            if not recording.is_indonesian:
                frames, stretches = analysed(blocks(read_recording(recording.source)), engine)
                labels = recording.labels((pause_frames(stretches) * FRAME_SECONDS).tolist())
                for row, label in zip(describe(frames, stretches), labels, strict=True):
                    if label is not None:
                        yield row, label, number

    features, labels, groups = map(np.array, zip(*rows(), strict=True))
    return features, labels, groups


PARTS: dict[str, Callable[[Path, Path], None]] = {
    "acoustic": train_acoustic,
    "published": train_published,
    "fusion": train_fusion,
    "guard": record_guard,
}
