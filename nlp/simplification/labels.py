"""What the tagger predicts, shared by its training and its runtime."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

ADAPTER = "adapter.npz"
HEADS = "heads.npz"

TAGS = (
    "NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "AUX", "PRON", "DET", "NUM", "CCONJ", "SCONJ",
    "PART", "PUNCT", "X",
)  # fmt: skip
ROLES = (
    "other", "root", "nsubj", "obj", "obl", "nmod", "acl", "advcl", "xcomp", "ccomp", "conj",
    "appos", "parataxis",
)  # fmt: skip
# How a new sentence opens: there is none, with the source's own words, by repeating a
# noun (or with a pronoun), or with a connective.
OPENERS = ("none", "plain", "echo", "connective")
CHANGES = ("keep", "replace", "drop")
UNLABELLED = -100

# A pointer's bias depends on how far it reaches, up to this many words.
MAX_DISTANCE = 20


def first_pieces(last_pieces: Sequence[int]) -> list[int]:
    """Each word's first piece. A word's vector is the mean of its first and last."""
    return [1, *(index + 1 for index in last_pieces[:-1])]


def distance_columns(size: int) -> NDArray[np.int64]:
    """For each pair of words, which of a pointer's distance biases applies."""
    places = np.arange(size)
    return np.asarray(np.clip(places - places[:, None], -MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE)
