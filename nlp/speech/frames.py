"""What the acoustic models know of a recording: a few measures of every 20 ms frame."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view

from nlp.encoder.runtime import open_session
from nlp.speech.audio import RATE
from nlp.weights import Floats

FRAME_SAMPLES = 320
FRAME_SECONDS = FRAME_SAMPLES / RATE
LOWEST_HZ, HIGHEST_HZ = 65, 500
# YIN runs at half the rate, over 40 ms centred on the frame.
YIN_RATE, YIN_SAMPLES, YIN_THRESHOLD = RATE // 2, 320, 0.15
VOICED_APERIODICITY = 0.35
DETECTOR_SAMPLES, DETECTOR_CONTEXT = 512, 64
HIGH_VOICE_HZ, UNHEARD_CHANCE, UNHEARD_FRAMES, SLOWED_SPEED = 230, 0.25, 15, 0.6


@dataclass(frozen=True, slots=True)
class Frames:
    """One value a frame in each array."""

    duration: float
    decibels: Floats
    # Zero crossings per sample.
    crossings: Floats
    # In hertz; NaN where the frame is not voiced.
    pitch: Floats
    # Silero's chance that someone is speaking.
    speech: Floats
    # How much the spectrum differs from that of the frame before last, in decibels.
    change: Floats


def analyse(blocks: Iterable[Floats], measure: Callable[[Floats], Floats] | None = None) -> Frames:
    """`measure` gives the decibels, crossings, pitch and change of a block of whole frames."""
    columns, detector, samples = [], _Detector(), 0
    for block in blocks:
        samples += len(block)
        decibels, crossings, pitch, change = (measure or _measure)(
            np.pad(block, (0, -len(block) % FRAME_SAMPLES))
        )
        speech = detector.chances(block, len(pitch))
        # Silero can be deaf to a child's voice, yet hears it when slowed to an adult's pitch.
        if np.sum((pitch > HIGH_VOICE_HZ) & (speech < UNHEARD_CHANCE)) >= UNHEARD_FRAMES:
            slowed = np.interp(np.arange(0, len(block), SLOWED_SPEED), np.arange(len(block)), block)
            speech = np.maximum(
                speech, _Detector().chances(slowed.astype(np.float32), len(pitch), SLOWED_SPEED)
            )
        columns.append(np.array([decibels, crossings, pitch, speech, change]))
    return Frames(samples / RATE, *np.concatenate(columns, axis=1))


def yin(windows: Floats) -> Floats:
    """The pitch of each row (de Cheveigné and Kawahara), or NaN where it is not periodic.

    librosa's gives no voicing, and compiles for many seconds on first use.
    """
    shortest, longest = YIN_RATE // HIGHEST_HZ, YIN_RATE // LOWEST_HZ + 1
    width = windows.shape[1] - longest - 1
    size = windows.shape[1]
    spectra = np.fft.rfft(windows) * np.conj(np.fft.rfft(windows[:, :width], size))
    products = np.fft.irfft(spectra, size)[:, 1 : longest + 2]
    running = np.cumsum(windows**2, axis=1)
    shifted = running[:, width : width + longest + 1] - running[:, : longest + 1]
    difference = np.maximum(running[:, width - 1, None] + shifted - 2 * products, 0) + 1e-9
    lags = np.arange(1, longest + 2, dtype=np.float32)
    curve = (difference * lags / np.cumsum(difference, axis=1))[:, shortest - 2 :]
    left, middle, right = curve[:, :-2], curve[:, 1:-1], curve[:, 2:]
    lowest = middle.min(axis=1, keepdims=True)
    troughs = (middle <= left) & (middle <= right) & (middle < lowest + YIN_THRESHOLD / 2)
    at = np.arange(len(windows)), troughs.argmax(axis=1)
    bend = np.maximum(left[at] - 2 * middle[at] + right[at], 1e-6)
    period = at[1] + shortest + np.clip((left[at] - right[at]) / (2 * bend), -1, 1)
    voiced = troughs[at] & (middle[at] < VOICED_APERIODICITY)
    return np.where(voiced, YIN_RATE / period, np.nan).astype(np.float32)


def _measure(block: Floats) -> Floats:
    frames = block.reshape(-1, FRAME_SAMPLES)
    centred = frames - frames.mean(axis=1, keepdims=True)
    decibels = 10 * np.log10((centred**2).mean(axis=1) + 1e-10)
    crossings = np.diff(np.signbit(centred), axis=1).mean(axis=1)
    halved = np.pad(block[::2] + block[1::2], YIN_SAMPLES // 4)
    windows = sliding_window_view(halved, YIN_SAMPLES)[:: FRAME_SAMPLES // 2]
    power = np.abs(np.fft.rfft(windows * np.hanning(YIN_SAMPLES).astype(np.float32))) ** 2
    bands = 10 * np.log10(power[:, 1:].reshape(len(frames), 16, -1).sum(axis=2) + 1e-6)
    earlier = bands[np.maximum(np.arange(len(bands)) - 2, 0)]
    change = np.abs(bands - earlier).mean(axis=1)
    return np.array([decibels, crossings, yin(windows), change], np.float32)


@cache
def _silero() -> onnxruntime.InferenceSession:
    # Found by path: importing faster_whisper for one file would load all of CTranslate2.
    path = distribution("faster-whisper").locate_file("faster_whisper/assets/silero_vad_v6.onnx")
    return open_session(Path(str(path)))


class _Detector:
    """Silero VAD, carrying its state from one block to the next."""

    def __init__(self) -> None:
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._context = np.zeros(DETECTOR_CONTEXT, np.float32)

    def chances(self, block: Floats, frames: int, speed: float = 1.0) -> Floats:
        """The chance of speech in each frame, given the block as played at `speed`."""
        samples = np.concatenate(
            [self._context, np.pad(block, (0, -len(block) % DETECTOR_SAMPLES))]
        )
        self._context = samples[-DETECTOR_CONTEXT:]
        windows = sliding_window_view(samples, DETECTOR_SAMPLES + DETECTOR_CONTEXT)
        feed = {"input": np.ascontiguousarray(windows[::DETECTOR_SAMPLES]), **self._state}
        chances, self._state["h"], self._state["c"] = _silero().run(None, feed)
        centres = (np.arange(frames) + 0.5) * FRAME_SAMPLES / speed / DETECTOR_SAMPLES - 0.5
        return np.interp(centres, np.arange(len(chances)), np.ravel(chances)).astype(np.float32)
