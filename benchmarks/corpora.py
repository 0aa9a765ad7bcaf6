"""Inputs for the benchmarks."""

import os
from pathlib import Path

from nlp.errors import LugasError


def corpus_folder() -> Path:
    if not os.environ.get("LUGAS_CORPUS"):
        raise LugasError("The benchmarks need LUGAS_CORPUS, the folder of the corpora.")
    return Path(os.environ["LUGAS_CORPUS"])
