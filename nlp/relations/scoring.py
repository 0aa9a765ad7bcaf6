"""The comparer's scores: entailment, the six relations, and closeness."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

from nlp.relations.classes import CLASSES
from nlp.relations.model import Comparer
from nlp.relations.pairs import Inference, Pair, indonli, written_inferences, written_pairs
from nlp.relations.results import Relation


def evaluate(model: Comparer, corpus: Path, engine: str) -> dict[str, float]:
    return {
        "indonli_accuracy": entailment_accuracy(model, indonli(corpus, "dev"), engine),
        "written_accuracy": entailment_accuracy(model, written_inferences("test"), engine),
        **relation_scores(model, written_pairs("test"), engine),
    }


def entailment_accuracy(model: Comparer, rows: Sequence[Inference], engine: str) -> float:
    right = (model.predict(r.premise, r.hypothesis, engine).entailment == r.label for r in rows)
    return 100 * sum(right) / len(rows)


def relation_scores(model: Comparer, pairs: Sequence[Pair], engine: str) -> dict[str, float]:
    results = [model.predict(pair.a, pair.b, engine) for pair in pairs]
    table = confusion(pairs, [result.relation for result in results])
    ranks = spearmanr([result.score for result in results], [pair.closeness for pair in pairs])
    return {**f1_scores(table), "closeness_spearman": float(ranks.statistic)}


def confusion(pairs: Sequence[Pair], answers: Sequence[Relation]) -> NDArray[np.int64]:
    """A row for each true relation, and a column for each answer."""
    table = np.zeros((len(Relation), len(Relation)), np.int64)
    for pair, answer in zip(pairs, answers, strict=True):
        table[CLASSES.index(CLASSES[pair.kind]), CLASSES.index(answer)] += 1
    return table


def f1_scores(table: NDArray[np.int64]) -> dict[str, float]:
    f1 = 200 * table.diagonal() / np.maximum(table.sum(axis=0) + table.sum(axis=1), 1)
    return {
        "accuracy": float(100 * table.trace() / table.sum()),
        "macro_f1": float(f1.mean()),
        **{f"f1_{relation}": float(value) for relation, value in zip(Relation, f1, strict=True)},
    }
