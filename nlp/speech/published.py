"""The published method: vowel, consonant and pause frames, ten features, and AdaBoost."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlp.speech.audio import RATE
from nlp.speech.frames import FRAME_SAMPLES, FRAME_SECONDS, HIGHEST_HZ, LOWEST_HZ, Frames, analyse
from nlp.speech.prosody import pause_seconds, window_means
from nlp.speech.stretches import Stretches, loudness, runs, tidy, voice_activity
from nlp.weights import Floats

PUBLISHED_FILE = "published.npz"
SHORTEST_PAUSE_FRAMES = 6
# Levels are shares of the way from the noise floor up to the speaker's vowels.
VOWEL_LEVEL, CONSONANT_LEVEL, FRICATIVE_LEVEL = 0.35, 0.55, 0.35
FRICATIVE_CROSSINGS = 0.25
FADE_FRAMES = 5
PITCH_SAMPLES, STEADY_SEMITONES = 640, 1.5


def published_frames(blocks: Iterable[Floats]) -> Frames:
    return analyse(blocks, _measure)


def published_stretches(frames: Frames) -> Stretches:
    if not len(active := voice_activity(frames)):
        return active
    vowels, consonants = _classes(frames)
    found = tidy(vowels | consonants, SHORTEST_PAUSE_FRAMES, FADE_FRAMES)
    return found if len(found) else active


def ten_features(frames: Frames, stretches: Stretches) -> Floats:
    """One row for each pause between two stretches."""
    starts, ends = stretches.T
    spoken, pauses = (ends - starts) * FRAME_SECONDS, pause_seconds(stretches)
    vowels = _classes(frames)[0]
    rate = np.diff(np.searchsorted(runs(vowels)[:, 0], stretches)).ravel() / spoken
    hertz = window_means(np.where(vowels, frames.pitch, 0), starts, ends)
    pitch = hertz / np.maximum(window_means(vowels, starts, ends), 1e-6)
    energy = window_means(frames.decibels, starts, ends)
    last, earlier = (
        window_means(frames.decibels, ends - back - FADE_FRAMES, ends - back)
        for back in (0, FADE_FRAMES)
    )
    columns = [spoken[:-1], spoken[1:], np.append(0, pauses[:-1]), np.append(pauses[1:], 0), pauses]
    columns += [np.diff(pitch), np.diff(energy), np.diff(rate), pauses * rate[:-1]]
    columns.append((last - earlier)[:-1] / (FADE_FRAMES * FRAME_SECONDS))
    return np.array(columns, np.float32).T


def published_scores(trees: Mapping[str, Any], frames: Frames, stretches: Stretches) -> Floats:
    """The trees' vote at each pause. Their nodes lie end to end; a leaf leads to itself."""
    rows = ten_features(frames, stretches)
    nodes = np.tile(trees["roots"], (len(rows), 1))
    for _ in range(int(trees["depth"])):
        values = np.take_along_axis(rows, trees["feature"][nodes], axis=1)
        nodes = np.where(
            values <= trees["threshold"][nodes], trees["left"][nodes], trees["right"][nodes]
        )
    return np.asarray(trees["vote"][nodes].sum(axis=1), np.float32)


def _measure(block: Floats) -> Floats:
    """Energy, zero-crossing rate and F0 by librosa, which is slow to import and to compile."""
    import librosa

    framing: dict[str, Any] = {"hop_length": FRAME_SAMPLES, "center": False}
    (energy,) = librosa.feature.rms(y=block, frame_length=FRAME_SAMPLES, **framing)
    (crossings,) = librosa.feature.zero_crossing_rate(block, frame_length=FRAME_SAMPLES, **framing)
    padded = np.pad(block, (PITCH_SAMPLES - FRAME_SAMPLES) // 2)
    pitch = librosa.yin(
        padded, fmin=LOWEST_HZ, fmax=HIGHEST_HZ, sr=RATE, frame_length=PITCH_SAMPLES, **framing
    )
    # yin names a pitch for every frame; only a voice holds it from one frame to the next.
    holds = np.pad(np.abs(12 * np.diff(np.log2(pitch))) < STEADY_SEMITONES, 1)
    voiced = (holds[:-1] | holds[1:]) & (crossings < FRICATIVE_CROSSINGS) & (pitch < HIGHEST_HZ)
    decibels = 20 * np.log10(energy + 1e-5)
    # The method makes no use of spectral change.
    return np.array([decibels, crossings, np.where(voiced, pitch, np.nan), 0 * energy], np.float32)


def _classes(frames: Frames) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    decibels, depth = loudness(frames)
    level = 1 + decibels / depth
    vowels = ~np.isnan(frames.pitch) & (level > VOWEL_LEVEL)
    hissing = (frames.crossings > FRICATIVE_CROSSINGS) & (level > FRICATIVE_LEVEL)
    return vowels, ~vowels & (hissing | (level > CONSONANT_LEVEL))
