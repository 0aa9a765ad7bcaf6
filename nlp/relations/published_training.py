"""Trains the word2vec + LSTM classifier."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from nlp.fitting import batched, fit
from nlp.relations.classes import CLASSES, SWAPPED
from nlp.relations.pairs import Pair, training_pairs
from nlp.relations.published import lstm_input
from nlp.weights import save_arrays
from nlp.words.vectors import WordVectors

_WIDTH = 128
_EPOCHS = 10


class _Network(nn.Module):
    def __init__(self, vectors: WordVectors) -> None:
        super().__init__()
        self._vectors = vectors
        self.lstm = nn.LSTM(vectors.table.shape[1], _WIDTH, batch_first=True)
        self.out = nn.Linear(2 * _WIDTH, len(CLASSES))

    def loss(self, pairs: Sequence[Pair]) -> Tensor:
        texts = [pair.a for pair in pairs] + [pair.b for pair in pairs]
        rows = [torch.from_numpy(lstm_input(text, self._vectors)) for text in texts]
        states, _ = self.lstm(nn.utils.rnn.pad_sequence(rows, batch_first=True))
        padding = torch.arange(states.shape[1]) >= torch.tensor([[len(row)] for row in rows])
        first, second = states.masked_fill(padding[..., None], -1).amax(1).chunk(2)
        scores = self._scores(first, second) + self._scores(second, first)[:, SWAPPED]
        return functional.cross_entropy(scores, torch.tensor([pair.kind for pair in pairs]))

    def _scores(self, first: Tensor, second: Tensor) -> Tensor:
        scores: Tensor = self.out(torch.cat([(first - second).relu(), first * second], 1))
        return scores


def train_lstm(vectors: WordVectors, path: Path) -> None:
    torch.manual_seed(0)
    network, chance = _Network(vectors), random.Random(0)
    pairs = training_pairs(held_out=False)
    rows = [pair for _ in range(_EPOCHS) for pair in chance.sample(pairs, len(pairs))]
    fit(network, batched(rows, 32), network.loss, 1e-2)
    save_arrays(path, {name: value.numpy() for name, value in network.state_dict().items()})
