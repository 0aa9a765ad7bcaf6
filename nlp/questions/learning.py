"""Learns users' corrections as word weights that are added to every engine's scores."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from nlp.corpus import read_table
from nlp.errors import InputError, check_length
from nlp.questions.adapter import ADAPTER
from nlp.questions.examples import written_rows
from nlp.questions.features import correction_features
from nlp.questions.lexicon import LEXICON
from nlp.questions.linear import Linear, hashed
from nlp.questions.matrices import matrix, vocabulary
from nlp.questions.model import (
    ASKS_SVM,
    CORRECTIONS,
    MAX_CHARACTERS,
    PUBLISHED_SVM,
    TYPES_SVM,
    QuestionClassifier,
)
from nlp.questions.results import QuestionType
from nlp.questions.scores import ASKS, STATEMENT, TYPES, WIDTH, probabilities
from nlp.questions.utterance import Ending, Utterance, read
from nlp.questions.vocabulary import DATA
from nlp.tasks import Example, Mark, ModelFiles, Progress
from nlp.weights import Floats

LABELS = (*(kind.value for kind in TYPES), STATEMENT)

_CORRECTION_WEIGHT = 5.0
# The first penalty puts the change on words that corrections share; the second keeps it small.
_SPARSITY = 0.03
_SHRINKAGE = 0.003


def check(example: Example) -> Example:
    text = " ".join(example.text.split())
    check_length(text, MAX_CHARACTERS)
    if not read(text).words:
        raise InputError("The text has no words.", "empty")
    label = "_".join(example.label.lower().replace("/", " ").replace("-", " ").split())
    if label not in LABELS:
        choices = ", ".join(LABELS)
        raise InputError(f"{example.label!r} is not a question label. Choose one of: {choices}.")
    return Example(text, label)


def guard_examples() -> list[Example]:
    return [Example(text, label) for label, text in read_table(DATA / "guard.tsv")]


def mark(model: QuestionClassifier, examples: Sequence[Example]) -> list[Mark]:
    answers = [str(model.predict(example.text).type or STATEMENT) for example in examples]
    pairs = zip(answers, examples, strict=True)
    return [Mark(answer, float(answer == example.label)) for answer, example in pairs]


def retrain(active: ModelFiles, examples: Sequence[Example], out: Path, progress: Progress) -> None:
    """Fits all the corrections afresh over the active SVMs, so a withdrawn one leaves no trace."""
    out.mkdir(parents=True, exist_ok=True)
    for name in (LEXICON, ASKS_SVM, TYPES_SVM, PUBLISHED_SVM, ADAPTER):
        shutil.copyfile(active / name, out / name)
    # Of two labels for one text, the later stands.
    labels = {example.text: example.label for example in map(check, examples)}
    if labels:
        _fit_corrections(QuestionClassifier(active), labels, progress).save(out / CORRECTIONS)
    progress(1.0)


def _fit_corrections(
    model: QuestionClassifier, labels: dict[str, str], progress: Progress
) -> Linear:
    corrected = [_as_taught(text, label) for text, label in labels.items()]
    spellings = {tuple(utterance.spellings) for utterance in corrected}
    replay = [r.utterance for r in written_rows() if tuple(r.utterance.spellings) not in spellings]
    parsed = [(utterance, model.parse(utterance)) for utterance in corrected + replay]
    before = np.array([model.svm_scores(*pair) for pair in parsed])
    progress(0.3)

    # Replayed texts are held to the answers that they had.
    wanted = probabilities(before)
    wanted[: len(labels)] = [_certainly(label) for label in labels.values()]
    weights = np.ones_like(wanted)
    weights[:, :ASKS] = wanted[:, ASKS:]  # A statement has no type to get right.
    weights[: len(labels)] *= _CORRECTION_WEIGHT

    features = [hashed(correction_features(parse)) for _, parse in parsed]
    keys = vocabulary(features[: len(labels)], 1)
    table = matrix(features, keys)

    def loss(flat: Floats) -> tuple[float, Floats]:
        change = flat.reshape(len(keys), WIDTH)
        scores = before + table @ change
        log_sum = np.logaddexp.reduce(scores[:, :ASKS], axis=1)
        value = log_sum @ weights[:, 0] + np.logaddexp(0, scores[:, ASKS]) @ weights[:, ASKS]
        value -= (weights * wanted * scores).sum()
        size = np.sqrt(change**2 + 0.01)
        value += _SPARSITY * size.sum() + _SHRINKAGE * (change**2).sum()
        slope = table.T @ (weights * (probabilities(scores) - wanted))
        return value, (slope + _SPARSITY * change / size + 2 * _SHRINKAGE * change).ravel()

    start = np.zeros(len(keys) * WIDTH)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x
    return Linear(keys, found.reshape(-1, WIDTH).astype(np.float32), np.zeros(WIDTH, np.float32))


def _as_taught(text: str, label: str) -> Utterance:
    """A new question word must also work without its mark; yes or no may rest on the mark alone."""
    utterance = read(text)
    if label in (STATEMENT, QuestionType.YES_NO):
        return utterance
    return replace(utterance, ending=Ending.OPEN)


def _certainly(label: str) -> list[float]:
    return [*(float(label == kind) for kind in TYPES), float(label != STATEMENT)]
