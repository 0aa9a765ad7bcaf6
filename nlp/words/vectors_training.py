"""Trains the word2vec table."""

import random
import zlib
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from nlp.corpus import read_jsonl, read_lines
from nlp.weights import save_arrays
from nlp.words.vectors import table_key, tokens

# Statutes are three quarters of the raw text, and would crowd out everyday words.
_STATUTE_LINES = 10_000


def train_vectors(corpus: Path, path: Path, skip_gram: bool = True) -> None:
    chance = random.Random(0)
    lines = []
    for file in sorted((corpus / "raw").glob("*.txt.gz")):
        read = read_lines(file)
        lines += chance.sample(read, _STATUTE_LINES) if file.name.startswith("legal") else read
    for file in sorted((corpus / "split/train").glob("*.jsonl.gz")):
        lines += [sentence for row in read_jsonl(file) for sentence in row["sentences"]]
    chance.shuffle(lines)
    model = Word2Vec(
        [[table_key(token) for token in tokens(line)] for line in lines],
        vector_size=96,
        window=3,
        min_count=3,
        sg=int(skip_gram),
        epochs=8,
        # One worker and a fixed hash make the run repeatable.
        workers=1,
        seed=0,
        hashfxn=lambda word: zlib.crc32(word.encode()),
    )
    centred = model.wv.vectors - model.wv.vectors.mean(axis=0)
    scaled = 4 * centred / np.linalg.norm(centred, axis=1, keepdims=True)
    words = np.frombuffer("\n".join(model.wv.index_to_key).encode(), np.uint8)
    save_arrays(path, {"words": words, "table": np.vstack([np.zeros_like(scaled[0]), scaled])})
