"""The light engine: how much each pause sounds like the end of a sentence."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from nlp.speech.frames import FRAME_SECONDS, Frames
from nlp.speech.prosody import pause_features
from nlp.speech.stretches import Stretches
from nlp.weights import Floats

ACOUSTIC_FILE = "acoustic.npz"
KERNEL_WIDTH = 0.01
# Sentences last about this long; the cost of another length grows with its squared log ratio.
USUAL_SENTENCE_SECONDS, SHORT_COST, LONG_COST = 3.3, 1.0, 0.5
MOST_STRETCHES_IN_A_SENTENCE = 60
# Makes up for the length costs, and moves the cut-off to where F1 is highest.
BOUNDARY_BONUS, CUT_OFF_SHIFT = 0.5, 0.3


def similarity(rows: Floats, centres: Floats, width: float) -> Floats:
    """The Gaussian kernel between each row and each centre."""
    distances = (rows**2).sum(axis=1)[:, None] + (centres**2).sum(axis=1) - 2 * rows @ centres.T
    return np.asarray(np.exp(-width * np.maximum(distances, 0)), np.float32)


def standardised(features: Floats, arrays: Mapping[str, Floats]) -> Floats:
    """Clipped, so that an unusual recording stays within what the model has seen."""
    return np.clip((features - arrays["mean"]) / arrays["spread"], -3, 3)


def acoustic_scores(arrays: Mapping[str, Floats], frames: Frames, stretches: Stretches) -> Floats:
    """The log odds of a boundary at each pause."""
    rows = standardised(pause_features(frames, stretches), arrays)
    alone = similarity(rows, arrays["centres"], KERNEL_WIDTH) @ arrays["weights"] + arrays["bias"]
    return in_context(np.asarray(alone + BOUNDARY_BONUS, np.float32), stretches) + CUT_OFF_SHIFT


def in_context(scores: Floats, stretches: Stretches) -> Floats:
    """Each pause's log odds over all ways of cutting, with sentences of odd lengths penalised."""
    times, at_edges = np.asarray(stretches * FRAME_SECONDS, np.float64), np.pad(scores, 1)
    forward = _totals(at_edges, times)
    backward = _totals(at_edges[::-1], -times[::-1, ::-1])[::-1]
    chances = np.clip(np.exp(forward + backward - at_edges - forward[-1]), 1e-3, 1 - 1e-3)[1:-1]
    return np.asarray(np.log(chances / (1 - chances)), np.float32)


def _totals(scores: Floats, times: NDArray[np.floating]) -> NDArray[np.float64]:
    """For each edge of a stretch, the log weight of all cuttings that end a sentence there."""
    totals = np.zeros(len(scores))
    for end in range(1, len(scores)):
        first = max(0, end - MOST_STRETCHES_IN_A_SENTENCE)
        ratios = np.log((times[end - 1, 1] - times[first:end, 0]) / USUAL_SENTENCE_SECONDS)
        costs = np.where(ratios < 0, SHORT_COST, LONG_COST) * ratios**2
        totals[end] = np.logaddexp.reduce(totals[first:end] - costs) + scores[end]
    return totals
