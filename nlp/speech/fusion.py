"""Weighs the sound of a pause, Whisper's punctuation and the text model's view together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nlp.speech.acoustic import similarity
from nlp.tasks import ModelFiles
from nlp.weights import Floats, load_arrays, sigmoid

FUSION_FILE, LEARNED_FILE = "fusion.npz", "learned.npz"
LEARNED_WIDTH = 0.5


class Cues(NamedTuple):
    """All that decides one boundary. A correction keeps these in place of the audio."""

    # The light engine's log odds.
    acoustic: float
    seconds: float
    speakers_usual_seconds: float
    # The rest are 0 without transcription.
    has_words: float = 0.0
    final_mark: float = 0.0
    comma: float = 0.0
    # The text model's log odds.
    text: float = 0.0


def cue_table(cues: Sequence[Sequence[float]]) -> Floats:
    return np.array(cues, np.float32).reshape(-1, len(Cues._fields))


def terms(table: Floats) -> Floats:
    """What the six fusion weights multiply."""
    acoustic, seconds, _, _, final_mark, comma, text = table.T
    pause = np.log1p(np.minimum(seconds, 1.5) / 0.1)
    # Learned from long stories, the acoustic model is too sure that no sentence is very short.
    sound = np.clip(acoustic, -3, 3)
    return np.stack([np.ones_like(text), sound, pause, final_mark, comma, text], axis=1)


def places(table: Floats) -> Floats:
    """Where each pause lies in the space in which corrections reach pauses like their own."""
    acoustic, seconds, usual, has_words, final_mark, _, text = table.T
    length, pace = (np.log(np.minimum(value, 5) + 0.2) for value in (seconds, usual))
    columns = [2.6 * length, 2 * pace, 0.06 * acoustic, 4 * has_words, 0.3 * final_mark, 0.1 * text]
    return np.stack(columns, axis=1)


@dataclass(frozen=True, slots=True)
class Fusion:
    """`learned` is what retraining adds: a bump in the log odds around each corrected pause."""

    weights: Floats
    learned: Mapping[str, Floats] | None = None

    @classmethod
    def read(cls, files: ModelFiles) -> "Fusion":
        learned = files / LEARNED_FILE
        weights = load_arrays(files / FUSION_FILE)["weights"]
        return cls(weights, load_arrays(learned) if learned.exists() else None)

    def scores(self, table: Floats) -> Floats:
        acoustic, _, _, has_words, *_ = table.T
        scores = np.where(has_words > 0, terms(table) @ self.weights, acoustic)
        if self.learned:
            near = similarity(places(table), self.learned["centres"], LEARNED_WIDTH)
            scores += near @ self.learned["weights"]
        return scores

    def chances(self, table: Floats) -> Floats:
        return sigmoid(self.scores(table))
