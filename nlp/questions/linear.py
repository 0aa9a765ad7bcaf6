"""A linear model over hashed features, which stores no word that it was trained on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from nlp.questions.features import Features
from nlp.weights import Floats, load_arrays, save_arrays

Keys = NDArray[np.uint32]
Hashed = tuple[Keys, Floats]


def hashed(features: Features) -> Hashed:
    keys = np.array([crc32(name.encode()) for name in features], np.uint32)
    return keys, np.array(list(features.values()), np.float32)


def find(known: Keys, features: Hashed) -> tuple[NDArray[np.intp], Floats]:
    """The place in the sorted `known` of each feature that is there, and its value."""
    keys, values = features
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    found = known[places] == keys
    return places[found], values[found]


@dataclass(frozen=True, slots=True)
class Linear:
    """`weights` has a row for each of the sorted `keys`, and a column for each score."""

    keys: Keys
    weights: Floats
    bias: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**load_arrays(path))

    def save(self, path: Path) -> None:
        save_arrays(path, {"keys": self.keys, "weights": self.weights, "bias": self.bias})

    def scores(self, features: Hashed) -> Floats:
        places, values = find(self.keys, features)
        return np.asarray(values @ self.weights[places] + self.bias, np.float32)
