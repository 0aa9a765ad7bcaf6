"""Trains the word2vec + BiLSTM tagger."""

import random
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from nlp.fitting import batched, fit
from nlp.sentences.bilstm_tagger import BILSTM, TRAINED_ROWS, token_rows
from nlp.sentences.passages import labelled_windows
from nlp.weights import save_arrays
from nlp.words.vectors import VECTORS, WordVectors

_WINDOWS = 110_000
_BATCH = 32
_UNLABELLED = -100


class _Tagger(nn.Module):
    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self._table = table
        self.trained = nn.Embedding(TRAINED_ROWS, table.shape[1])
        nn.init.normal_(self.trained.weight, std=0.02)
        self.lstm = nn.LSTM(table.shape[1], 128, batch_first=True, bidirectional=True)
        self.label = nn.Linear(256, 2)

    def forward(self, rows: Tensor) -> Tensor:
        inputs = self._table[rows[..., 0]] + self.trained(rows[..., 1:]).sum(dim=2)
        # The written chat is seen many times over, and would be learnt by heart.
        states, _ = self.lstm(inputs * (torch.rand(inputs.shape) > 0.15) / 0.85)
        scores: Tensor = self.label(states)
        return scores


def train_bilstm(corpus: Path, out: Path) -> None:
    torch.manual_seed(0)
    model = _Tagger(torch.from_numpy(WordVectors(VECTORS).table))
    examples = []
    for words, ends in islice(labelled_windows(corpus, seed=1), _WINDOWS):
        rows, last = token_rows(words)
        labels = [0] * (len(rows) - 1) + [_UNLABELLED]
        for token, end in zip(last[:-1], ends, strict=False):
            labels[token] = int(end)
        examples.append((torch.tensor(rows), torch.tensor(labels)))
    batches = batched(sorted(examples, key=lambda example: len(example[1])), _BATCH)
    random.Random(0).shuffle(batches)

    def loss(batch: Sequence[tuple[Tensor, Tensor]]) -> Tensor:
        scores = model(pad_sequence([rows for rows, _ in batch], True))
        labels = pad_sequence([labels for _, labels in batch], True, _UNLABELLED)
        total = functional.cross_entropy(scores.flatten(0, 1), labels.flatten(), reduction="sum")
        return total / (40 * _BATCH)

    fit(model, batches, loss, learning_rate=4e-3, checkpoint=out / "bilstm.checkpoint")
    save_arrays(out / BILSTM, {name: value.numpy() for name, value in model.state_dict().items()})
