"""The features of each pause, measured against the speaker's own pitch, loudness and pace."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from nlp.speech.frames import FRAME_SECONDS, Frames
from nlp.speech.stretches import Stretches, loudness, mask_of, pause_frames
from nlp.weights import Floats

# Windows on each side of a pause, in frames of speech: a syllable, a word and a phrase away.
PITCH_WINDOWS = ((-4, 0), (-12, -4), (-40, -12), (0, 6), (6, 20), (20, 50))
SOUND_WINDOWS = ((-6, 0), (-20, -6), (-60, -20), (0, 8), (8, 25), (25, 60))
CLEAR_PAUSE_SECONDS = 0.3
FARTHEST_SECONDS = 10.0


def window_means(values: ArrayLike, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.float64]:
    """The mean of each slice, cut to the array's bounds; 0 for an empty one."""
    sums = np.cumsum(np.append(0.0, values))
    first, last = np.clip(starts, 0, len(sums) - 1), np.clip(ends, 0, len(sums) - 1)
    return np.asarray((sums[last] - sums[first]) / np.maximum(last - first, 1))


def pause_seconds(stretches: Stretches) -> NDArray[np.float64]:
    return np.diff(pause_frames(stretches)).ravel() * FRAME_SECONDS


def median_pause(stretches: Stretches) -> float:
    """What tells a slow speaker from one who only rests now and then."""
    return round(float(np.median(np.append(pause_seconds(stretches), CLEAR_PAUSE_SECONDS))), 2)


def _weighted_pause(stretches: Stretches) -> float:
    """The mean pause, weighted by length; near half a second when there are few to go by."""
    lengths = np.minimum(pause_seconds(stretches), 5)
    return float((np.sum(lengths**2) + 1) / (np.sum(lengths) + 2))


def pause_features(frames: Frames, stretches: Stretches) -> Floats:
    """One row for each pause between two stretches."""
    starts, ends = pause_frames(stretches).T
    speaking = mask_of(stretches, len(frames.speech))
    decibels, depth = loudness(frames)
    voiced = ~np.isnan(frames.pitch)
    columns = [*_timing(stretches), *_melody(frames, speaking, starts)]
    for values, lag in ((frames.speech, 2), (np.maximum(decibels / depth, -1.2), 0)):
        columns.append(
            np.array([values[a : b + lag].min() for a, b in zip(starts, ends, strict=True)])
        )
        columns.append(window_means(values, starts, ends + lag))
    # Breath is unvoiced and crosses zero often; a filled pause is the opposite.
    columns += [window_means(values, starts, ends) for values in (frames.crossings, voiced)]
    # A spectrum that stays still is a lengthened syllable.
    change = frames.change / max(frames.change[speaking].mean(), 1e-3)
    at = np.searchsorted(np.flatnonzero(speaking), starts)
    for values in (decibels, change, voiced, frames.crossings):
        spoken = values[speaking]
        columns += [window_means(spoken, at + a, at + b) for a, b in SOUND_WINDOWS]
    return np.array(columns, np.float32).T


def _timing(stretches: Stretches) -> list[NDArray[np.float64]]:
    lengths = pause_seconds(stretches)
    logs = np.log(lengths)
    spoken = np.log(np.diff(stretches).ravel() * FRAME_SECONDS)
    columns = [logs, logs - np.log(_weighted_pause(stretches)), np.minimum(lengths, 0.5)]
    columns += [spoken[:-1], spoken[1:], np.append(0, logs[:-1]), np.append(logs[1:], 0)]
    mirrored = -stretches[::-1, ::-1]
    for least in (np.full_like(lengths, CLEAR_PAUSE_SECONDS), lengths):
        columns += [_time_since(stretches, least), _time_since(mirrored, least[::-1])[::-1]]
    return columns


def _time_since(stretches: Stretches, least: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each pause, the log of the time since the last that was `least` seconds or longer."""
    lengths, times = pause_seconds(stretches), stretches * FRAME_SECONDS
    since = np.empty(len(lengths))
    for index, (_, end) in enumerate(times[:-1]):
        first = index
        while (
            first and lengths[first - 1] < least[index] and end - times[first, 0] < FARTHEST_SECONDS
        ):
            first -= 1
        since[index] = min(end - times[first, 0], FARTHEST_SECONDS)
    return np.log(since)


def _melody(
    frames: Frames, speaking: NDArray[np.bool_], starts: NDArray[np.intp]
) -> list[NDArray[np.float64]]:
    """Pitch on each side of a pause, its last movement, its reset and its spread."""
    voiced = np.flatnonzero(speaking & ~np.isnan(frames.pitch))
    pitch = 12 * np.log2(frames.pitch[voiced])
    if len(pitch):
        pitch -= np.percentile(pitch, 50, method="nearest")
        # A value an octave from the speaker's middle is a slip of the pitch tracker.
        voiced, pitch = voiced[np.abs(pitch) <= 11], pitch[np.abs(pitch) <= 11]
        pitch = np.median(sliding_window_view(np.pad(pitch, 2, "edge"), 5), axis=1)
        pitch /= max(1.5, pitch.std())
    at = np.searchsorted(voiced, starts)
    levels = [window_means(pitch, at + a, at + b) for a, b in PITCH_WINDOWS]
    last, earlier, _, first, *_ = levels
    variances = [
        window_means(pitch**2, a, a + 15) - window_means(pitch, a, a + 15) ** 2
        for a in (at - 15, at)
    ]
    return [*levels, abs(last), abs(last - earlier), abs(first - last), *np.sqrt(np.abs(variances))]
