"""Trains the encoder's adapter to say after which words a sentence ends."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from nlp.encoder.pieces import shared_pieces
from nlp.encoder.training import AdaptedEncoder
from nlp.fitting import batched, fit
from nlp.sentences.encoder_tagger import ADAPTER, around_gaps
from nlp.sentences.passages import labelled_windows

_WINDOWS = 15_000
_BATCH = 8


def train_adapter(corpus: Path, out: Path) -> None:
    model = AdaptedEncoder({"before": 1, "after": 1})

    def loss(batch: Sequence[tuple[list[str], list[bool]]]) -> Tensor:
        ids, last = zip(*(shared_pieces().of_words(words) for words, _ in batch), strict=True)
        scores = [
            model.head("before", hidden[before]) + model.head("after", hidden[after])
            for hidden, (before, after) in zip(model(ids), map(around_gaps, last), strict=True)
        ]
        labels = torch.tensor([float(end) for _, ends in batch for end in ends[:-1]])
        return functional.binary_cross_entropy_with_logits(torch.cat(scores)[:, 0], labels)

    model.trained["before.bias"].data.fill_(-2.7)  # One gap in sixteen is a boundary.
    fit(
        model,
        batched(list(islice(labelled_windows(corpus, seed=0), _WINDOWS)), _BATCH),
        loss,
        learning_rate=1.2e-3,
        checkpoint=out / "adapter.checkpoint",
        report=lambda _: model.save(out / ADAPTER),
    )
    model.save(out / ADAPTER)
