"""Trains the encoder-decoder on the rewrites, after synthetic pairs that the rules make."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from nlp.corpus import read_lines
from nlp.fitting import batched, fit
from nlp.simplification.labels import UNLABELLED
from nlp.simplification.rewrites import rewrites
from nlp.simplification.scoring import dev_rows
from nlp.simplification.seq2seq import EDGE, SEQ2SEQ, SPECIAL, Vocabulary, pair_tokens
from nlp.simplification.tokens import words
from nlp.tasks import LIGHT, TASKS
from nlp.weights import save_arrays

_WORDS, _EMBEDDING, _WIDTH = 5000, 128, 256
_BATCH, _EPOCHS, _EPOCHS_WITH_SYNTHETIC = 16, 7, 1
_SYNTHETIC_PER_FILE = 800
_RAW_FILES = ("news_indonlu_detokenised", "wiki_tydiqa", "legal_uu")

# The source's word ids, and the actions that write the rewrite.
Encoded = tuple[list[int], list[int]]


class _Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(_WORDS, _EMBEDDING)
        nn.init.normal_(self.embed.weight, std=0.2)
        self.encoder = nn.LSTM(_EMBEDDING, _WIDTH // 2, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(_EMBEDDING + _WIDTH, _WIDTH, batch_first=True)
        self.attend = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.mix = nn.Linear(2 * _WIDTH, _EMBEDDING)
        self.word_bias = nn.Parameter(torch.zeros(_WORDS))
        self.dropout = nn.Dropout(0.3)

    def loss(self, batch: Sequence[Encoded]) -> Tensor:
        """The sources of a batch are equally long."""
        source = torch.tensor([ids for ids, _ in batch])
        actions = pad_sequence([torch.tensor(row) for _, row in batch], True, UNLABELLED)
        previous = functional.pad(actions[:, :-1].clamp(min=0), (1, 0), value=EDGE)
        is_copy, place = previous >= _WORDS, (previous - _WORDS).clamp(min=0)
        states = self.encoder(self.dropout(self.embed(source)))[0]
        read = states.gather(1, place[..., None].expand(-1, -1, _WIDTH)) * is_copy[..., None]
        spelled = self.dropout(self.embed(torch.where(is_copy, source.gather(1, place), previous)))
        decoded = self.decoder(torch.cat([spelled, read], 2))[0]
        attention = self.attend(decoded) @ states.transpose(1, 2)
        output = torch.tanh(
            self.mix(self.dropout(torch.cat([decoded, attention.softmax(2) @ states], 2)))
        )
        scores = torch.cat([output @ self.embed.weight.T + self.word_bias, attention], 2)
        return functional.cross_entropy(scores.flatten(0, 1), actions.flatten())


def train_seq2seq(corpus: Path, out: Path) -> None:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    every = rewrites(corpus)
    unseen = {r.source.lower() for r in every} | {source.lower() for source, _ in dev_rows(corpus)}
    written = [pair_tokens(r.source, r.plain) for r in every if not r.held_out]
    made = [
        pair_tokens(*pair)
        for name in _RAW_FILES
        for pair in islice(_synthetic(corpus, name, unseen), _SYNTHETIC_PER_FILE)
    ]
    counts = Counter(
        word
        for pair in written + made
        for side in pair
        for word in words(side)
        if not any(map(str.isdigit, word))
    )
    vocabulary = Vocabulary(
        [*SPECIAL, *(word for word, _ in counts.most_common(_WORDS - len(SPECIAL)))]
    )
    real, synthetic = (
        [(vocabulary.ids(old), vocabulary.actions(old, new)) for old, new in pairs]
        for pairs in (written, made)
    )
    epochs = [real + synthetic * (epoch < _EPOCHS_WITH_SYNTHETIC) for epoch in range(_EPOCHS)]
    network = _Network()
    fit(
        network,
        [batch for pairs in epochs for batch in _batches(pairs, shuffler)],
        network.loss,
        0.003,
    )
    arrays = {name: value.numpy() for name, value in network.state_dict().items()}
    known = np.frombuffer("\n".join(vocabulary.words).encode(), np.uint8)
    save_arrays(out / SEQ2SEQ, {**arrays, "words": known})


def _batches(pairs: list[Encoded], shuffler: random.Random) -> list[Sequence[Encoded]]:
    by_length: dict[int, list[Encoded]] = {}
    for pair in shuffler.sample(pairs, len(pairs)):
        by_length.setdefault(len(pair[0]), []).append(pair)
    batches = [
        batch for group in by_length.values() for batch in batched(group, _BATCH) if len(batch) > 3
    ]
    return shuffler.sample(batches, len(batches))


def _synthetic(corpus: Path, name: str, unseen: set[str]) -> Iterator[tuple[str, str]]:
    """Raw sentences, and what the light engine makes of them."""
    splitter, simplifier = TASKS["split"].load(), TASKS["simplify"].load()
    lines = read_lines(corpus / "raw" / f"{name}.txt.gz")
    for line in random.Random(0).sample(lines, len(lines)):
        for found in splitter.predict(line, LIGHT):
            text = found.text
            is_usable = 15 <= len(text.split()) <= 40 and text.endswith(".") and not text.islower()
            if (
                is_usable
                and text.lower() not in unseen
                and (plain := simplifier.predict(text, LIGHT).text) != text
            ):
                yield text, plain
