"""Cuts a recording into pieces for Whisper: at pauses, and with long silences left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nlp.speech.audio import Span
from nlp.speech.frames import FRAME_SECONDS, Frames
from nlp.speech.results import Pause
from nlp.speech.stretches import loudness, mask_of, runs, voice_activity

# Longer pieces cost more for each second, and Whisper more often skips a sentence in them.
LONGEST_FRAMES, SHORTEST_FRAMES = 850, 350
# Kept around speech, since the detector misses soft beginnings and endings.
MARGIN_FRAMES = 25


@dataclass(frozen=True, slots=True)
class Chunk:
    """Spans of the recording that Whisper hears end to end."""

    spans: tuple[Span, ...]
    # The voice detector's highest chance of speech in them.
    speech_chance: float

    def recording_time(self, seconds: float) -> float:
        for start, end in self.spans:
            if seconds <= end - start:
                return start + seconds
            seconds -= end - start
        return self.spans[-1][1]


def plan_chunks(frames: Frames, pauses: Sequence[Pause]) -> Iterator[Chunk]:
    widened = np.maximum(voice_activity(frames) + np.array([-MARGIN_FRAMES, MARGIN_FRAMES]), 0)
    kept = np.flatnonzero(mask_of(widened, len(frames.speech)))
    # The likeliest boundary is the best place to cut; with no pause at all, the quietest frame.
    merit = -loudness(frames)[0] / 1000
    for pause in pauses:
        first, last = round(pause.start / FRAME_SECONDS), round(pause.end / FRAME_SECONDS)
        inside = kept[slice(*np.searchsorted(kept, [first, last]))]
        if len(inside):
            merit[inside[len(inside) // 2]] = 1 + pause.chance + min(pause.end - pause.start, 1)
    while len(kept):
        size = len(kept)
        if size > LONGEST_FRAMES:
            choices = kept[SHORTEST_FRAMES : min(LONGEST_FRAMES, size - SHORTEST_FRAMES // 2)]
            # Among pauses, a later one wins a near tie, which makes for fewer chunks.
            lateness = np.linspace(0, 0.5, len(choices)) * (merit[choices] >= 1)
            size = SHORTEST_FRAMES + int(np.argmax(merit[choices] + lateness))
        piece, kept = kept[:size], kept[size:]
        spans = (runs(np.bincount(piece - piece[0]) > 0) + piece[0]) * FRAME_SECONDS
        clipped = tuple((start, min(end, frames.duration)) for start, end in spans.tolist())
        yield Chunk(clipped, float(frames.speech[piece].max()))
