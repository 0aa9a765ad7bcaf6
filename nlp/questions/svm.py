"""Fits linear SVMs, scaled so that their scores are calibrated log-odds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_matrix
from scipy.special import log_softmax
from sklearn.model_selection import GroupKFold
from sklearn.svm import LinearSVC

from nlp.questions.linear import Hashed, Linear
from nlp.questions.matrices import matrix, vocabulary
from nlp.weights import Floats

_CALIBRATION_FOLDS = 4


def new_svm(cost: float) -> LinearSVC:
    return LinearSVC(C=cost, dual=True, tol=1e-2, random_state=0)


def held_out_scores(
    table: csr_matrix, labels: NDArray[np.intp], weights: Floats, cost: float
) -> Floats:
    """Each row's scores from an SVM that did not see it. Two classes get a column each."""
    scores = np.zeros((len(labels), labels.max() + 1), np.float32)
    # Neighbouring rows are often near-copies, so they stay in one fold.
    blocks = np.arange(len(labels)) // 10
    for seen, unseen in GroupKFold(_CALIBRATION_FOLDS).split(table, groups=blocks):
        svm = new_svm(cost).fit(table[seen], labels[seen], weights[seen])
        found = svm.decision_function(table[unseen]).reshape(len(unseen), -1)
        scores[unseen, -found.shape[1] :] = found
    return scores


def fit_svm(
    examples: Sequence[tuple[Hashed, int, float]], cost: float, min_rows: int = 1
) -> Linear:
    """From features, class and weight. One score a class; for two classes, only that of class 1."""
    rows, labels, weights = zip(*examples, strict=True)
    keys = vocabulary(rows, min_rows)
    table, answers, importance = matrix(rows, keys), np.array(labels), np.array(weights, np.float32)
    scores = held_out_scores(table, answers, importance, cost)

    def loss(scale: float) -> float:
        right = log_softmax(scale * scores, axis=1)[np.arange(len(answers)), answers]
        return float(-right @ importance)

    scale = minimize_scalar(loss, bounds=(0.1, 20)).x
    svm = new_svm(cost).fit(table, answers, importance)
    used = np.abs(svm.coef_).max(axis=0) * scale > 0.01
    coefficients = (scale * svm.coef_.T[used]).astype(np.float32)
    return Linear(keys[used], coefficients, (scale * svm.intercept_).astype(np.float32))
