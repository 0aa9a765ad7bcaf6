"""A picture of a recording: its waveform, pitch, pauses and sentence boundaries."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from nlp.speech.audio import blocks
from nlp.speech.containers import Source, read_recording
from nlp.speech.frames import FRAME_SAMPLES, FRAME_SECONDS, HIGHEST_HZ, LOWEST_HZ, analyse
from nlp.speech.results import Transcript
from nlp.speech.subtitles import clock
from nlp.weights import Floats

# In pixels. A long recording is folded into rows, so that it can be read on a phone.
WIDTH, MARGIN, LEGEND_HEIGHT, ROW_HEIGHT, PLOT_HEIGHT = 1280, 40, 70, 250, 170
SECONDS_PER_ROW, MOST_ROWS = 15, 8
TICK_SECONDS = (1, 2, 5, 10, 15, 30, 60)
# Blue and orange stay apart for colour-blind readers.
WAVE, PITCH, PAUSE, BOUNDARY, INK = "#a3abb5", "#0063b2", "#fdeec2", "#d55e00", "#222222"


@dataclass(frozen=True, slots=True)
class _Row:
    start: float
    seconds: float
    top: int

    def x(self, time: float) -> float:
        return MARGIN + min(max((time - self.start) / self.seconds, 0), 1) * (WIDTH - 2 * MARGIN)

    def holds(self, time: float) -> bool:
        return self.start <= time < self.start + self.seconds


def draw(
    source: Source,
    transcript: Transcript,
    labels: tuple[str, str, str] = ("pitch", "pause", "sentence boundary"),
) -> bytes:
    """PNG bytes. `labels` word the legend."""
    peaks: list[Floats] = []

    def noting_peaks() -> Iterator[Floats]:
        for block in blocks(read_recording(source)):
            peaks.append(np.maximum.reduceat(np.abs(block), range(0, len(block), FRAME_SAMPLES)))
            yield block

    frames = analyse(noting_peaks())
    wave = np.concatenate(peaks)
    wave /= max(wave.max(), 0.01)
    pitch = np.log(np.where(frames.speech > 0.5, frames.pitch, np.nan) / LOWEST_HZ)
    pitch /= math.log(HIGHEST_HZ / LOWEST_HZ)
    count = min(MOST_ROWS, math.ceil(frames.duration / SECONDS_PER_ROW))
    image = Image.new("RGB", (WIDTH, LEGEND_HEIGHT + count * ROW_HEIGHT), "white")
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.load_default(24)
    _legend(pen, labels)
    for index in range(count):
        seconds = frames.duration / count
        row = _Row(index * seconds, seconds, LEGEND_HEIGHT + index * ROW_HEIGHT + 32)
        _pauses(pen, row, transcript)
        _curves(pen, row, wave, pitch)
        _marks(pen, row, transcript)
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


def _legend(pen: ImageDraw.ImageDraw, labels: tuple[str, str, str]) -> None:
    x = float(MARGIN)
    for label, colour in zip(labels, (PITCH, PAUSE, BOUNDARY), strict=True):
        pen.rectangle((x, 22, x + 24, 46), colour)
        pen.text((x + 34, 34), label, INK, anchor="lm")
        x += pen.textlength(label) + 74


def _pauses(pen: ImageDraw.ImageDraw, row: _Row, transcript: Transcript) -> None:
    for pause in transcript.pauses:
        if row.x(pause.end) > row.x(pause.start):
            pen.rectangle(
                (row.x(pause.start), row.top, row.x(pause.end), row.top + PLOT_HEIGHT), PAUSE
            )


def _curves(pen: ImageDraw.ImageDraw, row: _Row, wave: Floats, pitch: Floats) -> None:
    """Both hold one value from 0 to 1 for each frame."""
    edges = np.linspace(row.start, row.start + row.seconds, WIDTH - 2 * MARGIN + 1) / FRAME_SECONDS
    middle, dots = row.top + PLOT_HEIGHT / 2, []
    for x, first in enumerate(np.minimum(edges[:-1].astype(int), len(wave) - 1), MARGIN):
        column = slice(first, max(first + 1, int(edges[x - MARGIN + 1])))
        reach = wave[column].max() * PLOT_HEIGHT / 2
        pen.line((x, middle - reach, x, middle + reach), WAVE)
        if len(voiced := pitch[column][~np.isnan(pitch[column])]):
            dots.append((x, row.top + PLOT_HEIGHT * (1 - float(np.median(voiced)))))
    for dot in dots:
        pen.circle(dot, 2, PITCH)


def _marks(pen: ImageDraw.ImageDraw, row: _Row, transcript: Transcript) -> None:
    """Boundaries, sentence numbers and the time axis."""
    bottom = row.top + PLOT_HEIGHT
    for pause in transcript.pauses:
        if pause.is_boundary and row.holds(middle := (pause.start + pause.end) / 2):
            pen.line((row.x(middle), row.top, row.x(middle), bottom), BOUNDARY, 4)
    free = 0.0
    for number, sentence in enumerate(transcript.sentences, 1):
        if row.holds(sentence.start) and (x := row.x(sentence.start)) >= free:
            pen.text((x, row.top - 4), str(number), BOUNDARY, anchor="ld")
            free = x + pen.textlength(f"{number} ")
    step = next(step for step in TICK_SECONDS if row.seconds / step <= 10)
    for time in range(math.ceil(row.start / step) * step, math.ceil(row.start + row.seconds), step):
        pen.line((row.x(time), bottom, row.x(time), bottom + 6), INK)
        pen.text((row.x(time), bottom + 8), clock(time), INK, anchor="ma")
