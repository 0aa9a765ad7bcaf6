"""Named arrays on disk: 16-bit, and never pickled."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from nlp.errors import ModelUnavailableError

Floats = NDArray[np.float32]


def save_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write an npz file atomically, with floats as 16-bit."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **_with_floats_as(np.float16, arrays))
    partial.replace(path)


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """Read an npz file, with floats as 32-bit."""
    try:
        with np.load(path) as arrays:
            return _with_floats_as(np.float32, arrays)
    except (OSError, ValueError, BadZipFile) as error:
        raise ModelUnavailableError(f"The model file {path} cannot be read: {error}") from error


def softmax(scores: Floats) -> Floats:
    """Along the last axis."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True), np.float32)


def sigmoid(scores: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * scores), np.float32)


def _with_floats_as(kind: type, arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    return {
        name: value.astype(kind) if value.dtype.kind == "f" else value
        for name, value in arrays.items()
    }
