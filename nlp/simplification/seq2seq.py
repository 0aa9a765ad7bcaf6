"""The published attention encoder-decoder, with a copy mechanism.

At each step one softmax covers the vocabulary and the source's places, so a word is either
written or copied. A copied word hands its encoder state to the next step.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlp.lstm import lstm_step, run_lstm
from nlp.simplification.alignment import aligned
from nlp.simplification.model import prepared
from nlp.simplification.tokens import Token, Tokens, tokenise, words
from nlp.simplification.word_classes import classified, known_class
from nlp.tasks import ModelFiles
from nlp.weights import Floats, load_arrays, softmax

SEQ2SEQ = "seq2seq.npz"
SPECIAL = ("<unknown>", "<edge>", "<name>", "<number>")
UNKNOWN, EDGE = 0, 1
SUFFIX = "-nya"
_BEAM = 5
_FLOOR = 1e-6


def with_suffix_apart(tokens: Sequence[Token]) -> Tokens:
    result: Tokens = []
    for token in tokens:
        stem = token.word.removesuffix("nya")
        if stem != token.word and len(stem) > 3 and known_class(stem) in ("NOUN", "VERB"):
            result += [Token(stem, token.start, token.end, tag=token.tag), Token(SUFFIX, -1, -1)]
        else:
            result.append(token)
    return result


class Vocabulary:
    def __init__(self, known: Sequence[str]) -> None:
        self.words = list(known)
        self._ids = {word: index for index, word in enumerate(known)}

    def ids(self, tokens: Sequence[Token]) -> list[int]:
        kinds = {"PROPN": SPECIAL.index("<name>"), "NUM": SPECIAL.index("<number>")}
        return [self._ids.get(token.word, kinds.get(token.tag, UNKNOWN)) for token in tokens]

    def actions(self, source: Sequence[Token], rewrite: Sequence[Token]) -> list[int]:
        """For each word and the end: its id, or the vocabulary's size plus the place to copy."""
        places = {word: place for place, word in reversed(list(enumerate(words(source))))}
        actions = []
        for token, link in zip(rewrite, aligned(source, rewrite), strict=True):
            place = places.get(token.word) if link is None and token.word not in self._ids else link
            actions.append(
                self._ids.get(token.word, UNKNOWN) if place is None else len(self.words) + place
            )
        return [*actions, EDGE]


def pair_tokens(source: str, plain: str) -> tuple[Tokens, Tokens]:
    old, new = prepared(classified(tokenise(source))), classified(tokenise(plain))
    return with_suffix_apart(old), with_suffix_apart(new)


@dataclass(frozen=True, slots=True)
class _Encoded:
    states: Floats
    # For each action, the decoder's next input.
    ids: list[int]


class Translator:
    def __init__(self, files: ModelFiles) -> None:
        self._arrays = load_arrays(files / SEQ2SEQ)
        self._vocabulary = Vocabulary(self._arrays["words"].tobytes().decode().split("\n"))
        self._size = len(self._vocabulary.words)

    def translate(self, tokens: Sequence[Token]) -> list[str]:
        """The likeliest rewrite, in lower case and unchecked."""
        source = with_suffix_apart(tokens)
        spellings = self._vocabulary.words + words(source)
        result: list[str] = []
        for action in self._search(self._encode(source), steps=len(source) * 3 // 2 + 8):
            if spellings[action] == SUFFIX and result:
                result[-1] += SUFFIX.lstrip("-")
            elif action >= len(SPECIAL):
                result.append(spellings[action])
        return result

    def fit_to(self, pairs: Sequence[tuple[str, str]]) -> dict[str, float]:
        """Next-word accuracy and perplexity on references, beside the accuracy of copying on."""
        right = copy_right = total = 0
        surprise = 0.0
        for source, rewrite in (pair_tokens(*pair) for pair in pairs):
            encoded = self._encode(source)
            spellings = np.array(self._vocabulary.words + words(source))
            state = cell = np.zeros((1, encoded.states.shape[1]), np.float32)
            previous, next_copy = EDGE, self._size
            for action in self._vocabulary.actions(source, rewrite):
                chances, state, cell = self._step(encoded, [previous], state, cell)
                is_same = spellings == spellings[action]
                right += bool(is_same[chances[0].argmax()]) and action != UNKNOWN
                copy_right += bool(is_same[next_copy if next_copy < len(spellings) else EDGE])
                surprise -= math.log(max(_FLOOR, float(chances[0, is_same].sum())))
                total += 1
                previous, next_copy = action, action + 1 if action >= self._size else next_copy
        return {
            "accuracy": 100 * right / total,
            "copying_accuracy": 100 * copy_right / total,
            "perplexity": math.exp(surprise / total),
        }

    def _encode(self, source: Sequence[Token]) -> _Encoded:
        ids = self._vocabulary.ids(source)
        states = run_lstm(self._arrays, "encoder", self._arrays["embed.weight"][ids][None])[0]
        return _Encoded(states, [*range(self._size), *ids])

    def _search(self, encoded: _Encoded, steps: int) -> list[int]:
        paths: list[list[int]] = [[EDGE]]
        totals = np.zeros(1, np.float32)
        state = cell = np.zeros((1, encoded.states.shape[1]), np.float32)
        finished: list[tuple[float, list[int]]] = []
        for _ in range(steps):
            chances, state, cell = self._step(encoded, [path[-1] for path in paths], state, cell)
            chances[:, UNKNOWN] = 0
            scores = totals[:, None] + np.log(np.maximum(chances, _FLOOR))
            best = np.argpartition(-scores.ravel(), _BEAM)[:_BEAM]
            rows, actions = np.unravel_index(best, scores.shape)
            finished += [
                (scores[row, EDGE] / len(paths[row]), paths[row]) for row in rows[actions == EDGE]
            ]
            rows, actions = rows[actions != EDGE], actions[actions != EDGE]
            if len(finished) >= _BEAM:
                break
            paths = [[*paths[row], int(action)] for row, action in zip(rows, actions, strict=True)]
            totals, state, cell = scores[rows, actions], state[rows], cell[rows]
        return max(finished, default=(0.0, paths[0]))[1][1:]

    def _step(
        self, encoded: _Encoded, previous: list[int], state: Floats, cell: Floats
    ) -> tuple[Floats, Floats, Floats]:
        arrays, states = self._arrays, encoded.states
        read = [
            states[action - self._size] if action >= self._size else 0 * states[0]
            for action in previous
        ]
        inputs = np.hstack(
            [arrays["embed.weight"][[encoded.ids[action] for action in previous]], read]
        )
        gates = inputs @ arrays["decoder.weight_ih_l0"].T + state @ arrays["decoder.weight_hh_l0"].T
        state, cell = lstm_step(
            gates + arrays["decoder.bias_ih_l0"] + arrays["decoder.bias_hh_l0"], cell
        )
        attention = state @ arrays["attend.weight"].T @ states.T
        mixed = np.hstack([state, softmax(attention) @ states])
        output = np.tanh(mixed @ arrays["mix.weight"].T + arrays["mix.bias"])
        written = output @ arrays["embed.weight"].T + arrays["word_bias"]
        return softmax(np.hstack([written, attention])), state, cell
