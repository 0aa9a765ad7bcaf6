"""The tagger in torch: the adapted encoder, a BiLSTM over words, and one head for each label."""

import random
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from nlp.encoder import files
from nlp.encoder.pieces import shared_pieces
from nlp.encoder.training import AdaptedEncoder
from nlp.simplification import labels
from nlp.simplification.labels import UNLABELLED
from nlp.simplification.tagger import MAX_DISTANCE, distance_columns, first_pieces
from nlp.weights import load_arrays, save_arrays

# A sentence's words, and for each kind of label that it has, one number a word.
Labelled = tuple[Sequence[str], Mapping[str, Sequence[int]]]

_WIDTH = 256
_POINTER_WIDTH = 96
_CLASSES = {
    "tag": labels.TAGS,
    "role": labels.ROLES,
    "opener": labels.OPENERS,
    "change": labels.CHANGES,
}
_LOSS_WEIGHTS = {"tag": 0.7, "role": 1.0, "head": 1.0, "opener": 4.0, "echo": 0.3, "change": 1.0}
_REMEMBERED = 2000
_REPLAYED = 32


class _Pointer(nn.Module):
    """Scores every word as the target of every other."""

    def __init__(self) -> None:
        super().__init__()
        self.asks = nn.Linear(2 * _WIDTH, _POINTER_WIDTH)
        self.offers = nn.Linear(2 * _WIDTH, _POINTER_WIDTH)
        self.reach = nn.Linear(2 * _WIDTH, 2 * MAX_DISTANCE + 1)

    def forward(self, states: Tensor) -> Tensor:
        columns = torch.from_numpy(distance_columns(states.shape[1])).expand(len(states), -1, -1)
        fit = self.asks(states) @ self.offers(states).transpose(1, 2) / _POINTER_WIDTH**0.5
        return torch.as_tensor(fit + self.reach(states).gather(2, columns))


class Heads(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.narrow = nn.Linear(files.WIDTH, _WIDTH)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True)
        classes = {name: nn.Linear(2 * _WIDTH, len(names)) for name, names in _CLASSES.items()}
        self.score = nn.ModuleDict({**classes, "head": _Pointer(), "echo": _Pointer()})

    def loss(self, vectors: Sequence[Tensor], batch: Sequence[Labelled]) -> Tensor:
        padded = pad_sequence(list(vectors), batch_first=True)
        narrow = torch.relu(self.narrow(self.dropout(padded)))
        states = self.dropout(torch.cat([narrow, self.lstm(narrow)[0]], 2))
        beyond = torch.arange(padded.shape[1]) >= torch.tensor([[len(v)] for v in vectors])
        total = torch.zeros(())
        for name, weight in _LOSS_WEIGHTS.items():
            rows = [known.get(name, [UNLABELLED] * len(words)) for words, known in batch]
            targets = pad_sequence([torch.tensor(row) for row in rows], True, UNLABELLED)
            if (targets != UNLABELLED).any():
                scores = self.score[name](states)
                if name not in _CLASSES:
                    scores = scores.masked_fill(beyond[:, None], -1e4)
                total = total + weight * functional.cross_entropy(scores.transpose(1, 2), targets)
        return total

    def save(self, folder: Path) -> None:
        arrays = {name: value.numpy() for name, value in self.state_dict().items()}
        save_arrays(folder / labels.HEADS, arrays)

    def start_from(self, folder: Path) -> None:
        arrays = load_arrays(folder / labels.HEADS)
        self.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})


class TaggerNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AdaptedEncoder({})
        self.heads = Heads(dropout=0.15)
        self._seen: deque[tuple[Tensor, Labelled]] = deque(maxlen=_REMEMBERED)
        self._random = random.Random(0)

    def loss(self, batch: Sequence[Labelled]) -> Tensor:
        """The encoder is the costly part, so the heads also revisit vectors it made lately."""
        ids, last = zip(*(shared_pieces().of_words(words) for words, _ in batch), strict=True)
        vectors = [
            (hidden[ends] + hidden[first_pieces(ends)]) / 2
            for hidden, ends in zip(self.encoder(ids), last, strict=True)
        ]
        self._seen.extend(zip((vector.detach() for vector in vectors), batch, strict=True))
        return self.heads.loss(vectors, batch) + self._replay_loss()

    def _replay_loss(self) -> Tensor:
        drawn = self._random.sample(self._seen, min(len(self._seen), 4 * _REPLAYED))
        # Sentences of like length need little padding.
        drawn.sort(key=lambda seen: len(seen[0]))
        first = self._random.randrange(0, len(drawn), _REPLAYED)
        return self.heads.loss(*zip(*drawn[first : first + _REPLAYED], strict=True))

    def save(self, folder: Path) -> None:
        self.encoder.save(folder / labels.ADAPTER)
        self.heads.save(folder)
