"""Hashed features as the sparse matrices that training needs."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from nlp.questions.linear import Hashed, Keys, find


def vocabulary(rows: Sequence[Hashed], min_rows: int) -> Keys:
    keys, counts = np.unique(np.concatenate([keys for keys, _ in rows]), return_counts=True)
    return keys[counts >= min_rows]


def matrix(rows: Sequence[Hashed], keys: Keys) -> csr_matrix:
    places, values = zip(*(find(keys, row) for row in rows), strict=True)
    starts = np.cumsum([0, *map(len, places)])
    parts = np.concatenate(values).astype(float), np.concatenate(places), starts
    return csr_matrix(parts, shape=(len(rows), len(keys)))
