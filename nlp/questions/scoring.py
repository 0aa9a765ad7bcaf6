"""Dev scores of the question classifier."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nlp.corpus import read_jsonl
from nlp.questions.model import QuestionClassifier
from nlp.questions.scores import STATEMENT

_BINS = 10


def evaluate(model: QuestionClassifier, corpus: Path, engine: str) -> dict[str, float]:
    """Percentages. A question that is taken for a statement counts as a wrong type."""
    scores: dict[str, float] = {}
    confidences: list[float] = []
    outcomes: list[bool] = []
    for name in ("facqa", "tydi", "chat"):
        rows = read_jsonl(corpus / f"question/dev/{name}.jsonl.gz")
        answers = [model.predict(row["text"], engine) for row in rows]
        right = [answer.type == row["label"] for answer, row in zip(answers, rows, strict=True)]
        scores[f"{name}_accuracy"] = 100 * sum(right) / len(right)
        confidences += [answer.confidence for answer in answers]
        outcomes += right
    right = [
        (model.predict(row["text"], engine).type is None) == (row["label"] == STATEMENT)
        for row in read_jsonl(corpus / "question/dev/is_question.jsonl.gz")
    ]
    scores["is_question_accuracy"] = 100 * sum(right) / len(right)
    scores["calibration_error"] = 100 * calibration_error(confidences, outcomes)
    return scores


def calibration_error(confidences: Sequence[float], outcomes: Sequence[bool]) -> float:
    """The mean gap between confidence and accuracy, over ten equal bands of confidence."""
    bands = np.minimum(np.multiply(confidences, _BINS).astype(int), _BINS - 1)
    gaps = np.bincount(bands, weights=np.subtract(confidences, outcomes))
    return float(np.abs(gaps).sum() / len(confidences))
