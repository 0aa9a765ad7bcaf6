"""Sentences as voice notes of their own."""

import io
from collections.abc import Iterator, Sequence

import av
import numpy as np

from nlp.speech.audio import excerpts
from nlp.speech.containers import Source, read_recording
from nlp.speech.results import SpokenSentence
from nlp.weights import Floats

CLIP_RATE, BITS_PER_SECOND = 24_000, 32_000
MARGIN_SECONDS = 0.2


def clips(source: Source, sentences: Sequence[SpokenSentence]) -> Iterator[bytes]:
    """Ogg/Opus for each sentence, with a little silence around it but none of its neighbours."""
    spans = []
    for index, sentence in enumerate(sentences):
        start, end = sentence.start - MARGIN_SECONDS, sentence.end + MARGIN_SECONDS
        if index:
            start = max(start, (sentences[index - 1].end + sentence.start) / 2)
        if index + 1 < len(sentences):
            end = min(end, (sentence.end + sentences[index + 1].start) / 2)
        spans.append((start, end))
    for samples in excerpts(read_recording(source), spans, CLIP_RATE):
        yield to_opus(samples, CLIP_RATE)


def to_opus(samples: Floats, rate: int) -> bytes:
    # Opus cannot hold less than one of its own frames.
    samples = np.pad(samples, (0, max(0, rate // 10 - len(samples))))
    frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
    frame.sample_rate = rate
    out = io.BytesIO()
    with av.open(out, "w", "ogg") as container:
        stream = container.add_stream(
            "libopus", CLIP_RATE, {"compression_level": "5"}, layout="mono"
        )
        stream.bit_rate = BITS_PER_SECOND
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return out.getvalue()
