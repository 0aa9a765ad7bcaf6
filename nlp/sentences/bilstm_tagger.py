"""Sentence ends according to word2vec and a bidirectional LSTM (Santoso et al., 2021)."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from nlp.lstm import run_lstm
from nlp.weights import load_arrays, softmax
from nlp.words.vectors import UNKNOWN, shared_vectors, table_key, tokens

BILSTM = "bilstm.npz"
# Rows of trained vectors that are added to a token's word2vec vector. The first five say that it
# is unknown or known, and its case; the rest are shared out by a hash of its ends.
TRAINED_ROWS = 4096
_MAX_BATCH = 64


@lru_cache(maxsize=20_000)
def _token_rows(token: str) -> tuple[int, ...]:
    (row,) = shared_vectors().rows([token])
    case = 2 if not token[0].isupper() else 4 if token.isupper() else 3
    key = table_key(token).encode(errors="replace")
    ends = (5 + zlib.crc32(end) % (TRAINED_ROWS - 5) for end in (b"<" + key[:3], key[-3:]))
    return (row, int(row != UNKNOWN), case, *ends)


def token_rows(words: Sequence[str]) -> tuple[list[tuple[int, ...]], list[int]]:
    """Each token's word2vec row and trained rows, and the index of each word's last token."""
    rows: list[tuple[int, ...]] = []
    last = []
    for word in words:
        rows += map(_token_rows, tokens(word[-32:])[-4:])
        last.append(len(rows) - 1)
    return rows, last


class BilstmTagger:
    def __init__(self, path: Path) -> None:
        self._arrays = load_arrays(path)

    def __call__(self, windows: Sequence[Sequence[str]]) -> list[list[float]]:
        chances: list[list[float]] = []
        for start in range(0, len(windows), 16 * _MAX_BATCH):
            chances += self._read(windows[start : start + 16 * _MAX_BATCH])
        return chances

    def _read(self, windows: Sequence[Sequence[str]]) -> list[list[float]]:
        encoded = [token_rows(words) for words in windows]
        by_length = defaultdict(list)
        for index, (rows, _) in enumerate(encoded):
            by_length[len(rows)].append(index)
        chances: list[list[float]] = [[] for _ in windows]
        for alike in by_length.values():
            for start in range(0, len(alike), _MAX_BATCH):
                batch = alike[start : start + _MAX_BATCH]
                rows_of = np.array([encoded[index][0] for index in batch])
                inputs = shared_vectors().table[rows_of[..., 0]]
                inputs += self._arrays["trained.weight"][rows_of[..., 1:]].sum(axis=2)
                scores = run_lstm(self._arrays, "lstm", inputs) @ self._arrays["label.weight"].T
                ends = softmax(scores + self._arrays["label.bias"])[..., 1]
                for index, row in zip(batch, ends, strict=True):
                    chances[index] = row[encoded[index][1][:-1]].tolist()
        return chances
