"""Runs the shared encoder with one task's adapter."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from nlp.encoder import files
from nlp.encoder.pieces import shared_pieces
from nlp.weights import Floats, load_arrays


def open_session(model: Path | bytes) -> onnxruntime.InferenceSession:
    """An ONNX session on one core, which hands its working memory back after each run."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@cache
def _shared_session() -> onnxruntime.InferenceSession:
    return open_session(files.ENCODER.prepare() / files.GRAPH)


class Adapter:
    """A task's low-rank changes to the encoder, with its linear heads."""

    def __init__(self, path: Path) -> None:
        self.arrays = load_arrays(path)
        self._inputs = {n: a for n, a in self.arrays.items() if n.endswith((".down", ".up"))}

    def encode(self, ids: Sequence[int], flags: Sequence[int] | None = None) -> Floats:
        """One row of WIDTH a piece. `flags` picks a learned vector to add to each piece."""
        vectors = shared_pieces().vectors(ids)
        if flags is not None:
            vectors += self.arrays["flags"][list(flags)]
        (hidden,) = _shared_session().run(None, {"vectors": vectors[None], **self._inputs})
        return np.asarray(hidden[0], np.float32)

    def head(self, name: str, hidden: Floats) -> Floats:
        """The scores that the head called `name` gives to rows of `encode`."""
        scores = hidden @ self.arrays[f"{name}.weight"].T + self.arrays[f"{name}.bias"]
        return np.asarray(scores, np.float32)
