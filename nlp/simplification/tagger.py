"""Reads a sentence with the shared encoder: its word classes, its tree, and where to edit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from nlp.encoder.pieces import shared_pieces
from nlp.encoder.runtime import Adapter
from nlp.lstm import run_lstm
from nlp.simplification import labels
from nlp.simplification.tokens import Reading, Token, Tokens, closed_up
from nlp.simplification.word_classes import closed_classes
from nlp.tasks import ModelFiles
from nlp.weights import Floats, load_arrays, softmax

# A pointer's bias depends on how far it reaches, up to this many words.
MAX_DISTANCE = 20
_OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
_SURE_TAG = 0.7


class Tagger:
    def __init__(self, files: ModelFiles, cut_nudges: Mapping[str, float]) -> None:
        self._cut_nudges = cut_nudges
        self._adapter = Adapter(files / labels.ADAPTER)
        self._arrays = load_arrays(files / labels.HEADS)

    def read(self, tokens: Sequence[Token]) -> Tokens:
        states = self._states([closed_up(token.text) for token in tokens])
        tags, roles, openers, changes = (
            softmax(self._linear(f"score.{name}", states))
            for name in ("tag", "role", "opener", "change")
        )
        heads, echoes = self._point("head", states), self._point("echo", states)
        result = []
        for index, token in enumerate(tokens):
            reading = Reading(
                role=labels.ROLES[roles[index].argmax()],
                head=tokens[heads[index].argmax()].start,
                head_chance=float(heads[index].max()),
                cut_chance=float(1 - openers[index, 0]) + self._cut_nudges.get(token.word, 0.0),
                echo=tokens[int(echoes[index, : max(index, 1)].argmax())].start,
                change_chance=float(1 - changes[index, 0]),
            )
            tag = labels.TAGS[tags[index].argmax()]
            is_open = (
                token.tag in _OPEN_CLASSES
                and token.word not in closed_classes()
                and not token.word.endswith("nya")
            )
            overrides = is_open and tag in _OPEN_CLASSES and tags[index].max() > _SURE_TAG
            result.append(replace(token, reading=reading, tag=tag if overrides else token.tag))
        return result

    def _states(self, words: list[str]) -> Floats:
        narrow = np.maximum(self._linear("narrow", word_vectors(self._adapter, words)), 0)
        return np.concatenate([narrow, run_lstm(self._arrays, "lstm", narrow[None])[0]], axis=1)

    def _linear(self, name: str, values: Floats) -> Floats:
        return np.asarray(values @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"])

    def _point(self, name: str, states: Floats) -> Floats:
        asks, offers, reach = (
            self._linear(f"score.{name}.{part}", states) for part in ("asks", "offers", "reach")
        )
        bias = np.take_along_axis(reach, distance_columns(len(states)), axis=1)
        return softmax(asks @ offers.T / asks.shape[1] ** 0.5 + bias)


def word_vectors(adapter: Adapter, words: Sequence[str]) -> Floats:
    ids, last = shared_pieces().of_words(words)
    hidden = adapter.encode(ids)
    return (hidden[last] + hidden[first_pieces(last)]) / 2


def first_pieces(last_pieces: Sequence[int]) -> list[int]:
    """Each word's first piece. A word's vector is the mean of its first and last."""
    return [1, *(index + 1 for index in last_pieces[:-1])]


def distance_columns(size: int) -> NDArray[np.int64]:
    """For each pair of words, which of a pointer's distance biases applies."""
    places = np.arange(size)
    return np.asarray(np.clip(places - places[:, None], -MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE)
