"""Where a recording holds speech, and so where its pauses are."""

import numpy as np
from numpy.typing import NDArray

from nlp.speech.frames import Frames
from nlp.weights import Floats

# One row for each stretch of speech: its first frame, and the frame after its last.
Stretches = NDArray[np.intp]

SHORTEST_PAUSE_FRAMES, SHORTEST_SPEECH_FRAMES = 5, 8
SPEECH_CHANCE = 0.6
# As a share of the way from the noise floor up to the speaker's vowels.
QUIET_LEVEL = 0.35
# Syllables rise and fall by far more than this; hum, tones and hiss do not.
LEAST_SWING_DECIBELS = 4.0


def runs(mask: NDArray[np.bool_]) -> Stretches:
    """The start and end of each run of True."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def mask_of(stretches: Stretches, length: int) -> NDArray[np.bool_]:
    mask = np.zeros(length, bool)
    for start, end in stretches:
        mask[start:end] = True
    return mask


def tidy(speech: NDArray[np.bool_], shortest_pause: int, shortest_speech: int) -> Stretches:
    """The runs of `speech`, once brief pauses are closed and brief sounds dropped."""
    speech = speech.copy()
    for start, end in runs(~speech):
        if end - start < shortest_pause and start > 0 and end < len(speech):
            speech[start:end] = True
    found = runs(speech)
    return found.compress(found[:, 1] - found[:, 0] >= shortest_speech, axis=0)


def voice_activity(frames: Frames) -> Stretches:
    """All that may be words, generously: a word left out here is never transcribed."""
    found = tidy(frames.speech > 0.25, 2 * SHORTEST_PAUSE_FRAMES, SHORTEST_PAUSE_FRAMES)
    keep = [
        frames.speech[start:end].max() > SPEECH_CHANCE
        and np.ptp(frames.decibels[max(0, start - 5) : end + 5]) > LEAST_SWING_DECIBELS
        for start, end in found
    ]
    return found.compress(np.array(keep, bool), axis=0)


def loudness(frames: Frames) -> tuple[Floats, float]:
    """Smoothed decibels below the speaker's vowels, and how far below them the noise lies."""
    smooth = np.convolve(np.pad(frames.decibels, 1, "edge"), np.ones(3) / 3, "valid")
    vowels = np.percentile(smooth[frames.speech > 0.5], 80)
    depth = np.clip(vowels - np.percentile(smooth, 3), 6, 45)
    return (smooth - vowels).astype(np.float32), float(depth)


def speech_stretches(frames: Frames) -> Stretches:
    """Speech between pauses. Energy finds the pauses that are too brief for the detector."""
    active = voice_activity(frames)
    if not len(active):
        return active
    decibels, depth = loudness(frames)
    # The detector answers about a frame late.
    speaking = np.append(frames.speech[1:], 0) >= SPEECH_CHANCE
    speech = speaking & (1 + decibels / depth >= QUIET_LEVEL) & mask_of(active, len(decibels))
    found = tidy(speech, SHORTEST_PAUSE_FRAMES, SHORTEST_SPEECH_FRAMES)
    return found if len(found) else active


def pause_frames(stretches: Stretches) -> Stretches:
    """The start and end of each pause between two stretches."""
    return stretches.ravel()[1:-1].reshape(-1, 2)
