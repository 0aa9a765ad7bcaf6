"""The published classifier: word2vec vectors feed an LSTM and a softmax."""

from pathlib import Path

import numpy as np

from nlp.lstm import run_lstm
from nlp.relations.classes import SWAPPED
from nlp.relations.spelling import tidy
from nlp.weights import Floats, load_arrays, softmax
from nlp.words.vectors import WordVectors, tokens

LSTM = "lstm.npz"


class LstmClassifier:
    def __init__(self, path: Path, vectors: WordVectors) -> None:
        self._arrays = load_arrays(path)
        self._vectors = vectors

    def chances(self, a: str, b: str) -> Floats:
        """Of each class."""
        first, second = self._summary(a), self._summary(b)
        return softmax(self._scores(first, second) + self._scores(second, first)[SWAPPED])

    def _summary(self, text: str) -> Floats:
        states = run_lstm(self._arrays, "lstm", lstm_input(text, self._vectors)[None])
        return np.asarray(states[0].max(axis=0))

    def _scores(self, first: Floats, second: Floats) -> Floats:
        joined = np.concatenate([np.maximum(first - second, 0), first * second])
        return np.asarray(self._arrays["out.weight"] @ joined + self._arrays["out.bias"])


def lstm_input(text: str, vectors: WordVectors) -> Floats:
    return vectors.table[vectors.rows(tokens(tidy(text)))]
