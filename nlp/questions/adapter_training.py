"""Trains the encoder's question adapter."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from nlp.encoder.training import AdaptedEncoder
from nlp.fitting import batched, fit
from nlp.questions.adapter import ADAPTER, HEAD, piece_ids
from nlp.questions.examples import Row, training_rows
from nlp.questions.scores import ASKS, TYPES, WIDTH

# Rows drawn from each source for each of the two passes. The encoder is asked about what the SVMs
# find hard, so its time goes to informal text.
_ROWS_PER_PASS = {
    "written": 1900,
    "chat": 1300,
    "tweets": 800,
    "facqa": 500,
    "tydi": 600,
    "prose": 200,
    "social": 150,
}
_PASSES = 2
_BATCH_ROWS = 16
_LEARNING_RATE = 1e-3
_UNKNOWN = -100


def train_adapter(corpus: Path, out: Path) -> None:
    model = AdaptedEncoder({HEAD: WIDTH})

    def loss(batch: Sequence[Row]) -> Tensor:
        hidden = model([piece_ids(row.utterance.spellings) for row in batch])
        scores = model.head(HEAD, torch.stack([pieces.mean(0) for pieces in hidden]))
        types = torch.tensor([TYPES.index(row.type) if row.type else _UNKNOWN for row in batch])
        type_loss = functional.cross_entropy(
            scores[:, :ASKS], types, ignore_index=_UNKNOWN, reduction="sum"
        )
        asks_loss = functional.binary_cross_entropy_with_logits(
            scores[:, ASKS],
            torch.tensor([float(bool(row.asks)) for row in batch]),
            torch.tensor([float(row.asks is not None) for row in batch]),
            reduction="sum",
        )
        return (type_loss + asks_loss) / len(batch)

    batches = batched(_schedule(training_rows(corpus)), _BATCH_ROWS)
    fit(model, batches, loss, _LEARNING_RATE, checkpoint=out / "adapter.checkpoint")
    model.save(out / ADAPTER)


def _schedule(rows: list[Row]) -> list[Row]:
    """Each pass takes the next rows of every source, and starts over when one runs out."""
    generator = random.Random(0)
    generator.shuffle(rows)
    schedule = []
    for number in range(_PASSES):
        drawn = []
        for source, count in _ROWS_PER_PASS.items():
            pool = [row for row in rows if row.source == source]
            drawn += [pool[(number * count + i) % len(pool)] for i in range(count)]
        generator.shuffle(drawn)
        schedule += drawn
    return schedule
