"""Trains the entailment adapter: on IndoNLI first, then with the written pairs as well."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from nlp.encoder.files import WIDTH
from nlp.encoder.training import AdaptedEncoder
from nlp.fitting import batched, fit
from nlp.relations.classes import CLASSES, ENTAILMENTS, FOLLOWS, SWAPPED
from nlp.relations.entailment import ADAPTER, FLAGS, SECOND_SIDE, pair_input
from nlp.relations.pairs import Inference, Pair, indonli, training_pairs, written_inferences
from nlp.relations.spelling import tidy

_FIRST = "entailment_first.npz"
_SECOND = "entailment_second.npz"
# The IndoNLI rows to repeat: those that the first pass met while it could learn least from them.
_SECOND_ROWS = slice(0, 2900)
_LAST_ROWS = slice(2900, 4200)
_CLOSENESS_WEIGHT = 4.0


def train_adapter(corpus: Path, out: Path) -> None:
    first_epoch(corpus, out)
    second_stage(corpus, out)
    last_stage(corpus, out)
    for name in (_FIRST, _SECOND):
        (out / name).unlink()


def first_epoch(corpus: Path, out: Path) -> None:
    """One pass over IndoNLI."""
    model = AdaptedEncoder({"entailment": len(ENTAILMENTS)}, FLAGS)
    _train(model, _shuffled_indonli(corpus), out / _FIRST, 8e-4, 0.5)


def second_stage(corpus: Path, out: Path) -> None:
    """The written inferences, among rows of IndoNLI."""
    model = AdaptedEncoder({"entailment": len(ENTAILMENTS)}, FLAGS)
    model.start_from(out / _FIRST)
    rows = _shuffled_indonli(corpus)[_SECOND_ROWS] + written_inferences("train")
    random.Random(1).shuffle(rows)
    _train(model, rows, out / _SECOND, 6e-4, 0.8)


def last_stage(corpus: Path, out: Path) -> None:
    """The six-class pairs as well, in both orders, while the learning rate falls to zero."""
    heads = {"entailment": len(ENTAILMENTS), "relation": len(CLASSES), "closeness": 1}
    model = AdaptedEncoder(heads, FLAGS)
    model.start_from(out / _SECOND)
    rows: list[Inference | Pair] = [
        *_shuffled_indonli(corpus)[_LAST_ROWS],
        *written_inferences("train"),
        *training_pairs(held_out=False),
    ]
    random.Random(2).shuffle(rows)
    _train(model, rows, out / ADAPTER, 6e-4, 0.0)


def _train(
    model: AdaptedEncoder,
    rows: Sequence[Inference | Pair],
    path: Path,
    learning_rate: float,
    final_share: float,
) -> None:
    def loss(batch: Sequence[Inference | Pair]) -> Tensor:
        inferences = [row for row in batch if isinstance(row, Inference)]
        pairs = [row for row in batch if isinstance(row, Pair)]
        texts = [(row.premise, row.hypothesis) for row in inferences]
        texts += [(tidy(way.a), tidy(way.b)) for pair in pairs for way in (pair, pair.swapped())]
        pooled = _pooled(model, texts)
        total = _inference_loss(model, pooled[: len(inferences)], inferences)
        for pair, both in zip(pairs, pooled[len(inferences) :].view(-1, 2, WIDTH), strict=True):
            total = total + _pair_loss(model, both, pair)
        return total / len(batch)

    kept = path.with_suffix(".checkpoint")
    fit(model, batched(rows, 16), loss, learning_rate, final_share=final_share, checkpoint=kept)
    model.save(path)


def _shuffled_indonli(corpus: Path) -> list[Inference]:
    rows = indonli(corpus, "train")
    random.Random(0).shuffle(rows)
    return rows


def _pooled(model: AdaptedEncoder, texts: Sequence[tuple[str, str]]) -> Tensor:
    ids, flags = zip(*(pair_input(*both) for both in texts), strict=True)
    rows = zip(model(ids, flags), flags, strict=True)
    return torch.stack([row[torch.tensor(sides) >= SECOND_SIDE].mean(0) for row, sides in rows])


def _inference_loss(model: AdaptedEncoder, pooled: Tensor, rows: Sequence[Inference]) -> Tensor:
    labels = torch.tensor([ENTAILMENTS.index(row.label) for row in rows], dtype=torch.long)
    return functional.cross_entropy(model.head("entailment", pooled), labels, reduction="sum")


def _pair_loss(model: AdaptedEncoder, both_ways: Tensor, pair: Pair) -> Tensor:
    forward, backward = model.head("relation", both_ways)
    total: Tensor = -(forward + backward[SWAPPED]).log_softmax(0)[pair.kind]
    closeness = model.head("closeness", both_ways).mean().sigmoid()
    total = total + _CLOSENESS_WEIGHT * (closeness - pair.closeness) ** 2
    chances = model.head("entailment", both_ways).log_softmax(1)
    for way, kind in zip(chances, (pair.kind, SWAPPED[pair.kind]), strict=True):
        total = total - way[[ENTAILMENTS.index(label) for label in FOLLOWS[kind]]].logsumexp(0) / 2
    return total
