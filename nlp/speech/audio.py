"""Decoding with PyAV, a block at a time, so that memory stays flat and no ffmpeg is needed."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby

import av
import numpy as np

from nlp.speech.containers import open_container, refusal
from nlp.speech.limits import MAX_SECONDS
from nlp.weights import Floats

# Start and end, in seconds.
Span = tuple[float, float]

RATE = 16_000
# 10.24 s: a whole number of both analysis frames and voice detector windows.
BLOCK_SAMPLES = 163_840


def blocks(data: bytes, rate: int = RATE) -> Iterator[Floats]:
    """Mono samples in blocks of BLOCK_SAMPLES; the last may be shorter."""
    waiting, total = np.zeros(0, np.float32), 0
    try:
        for piece in _resampled(data, rate):
            total += len(piece)
            if total > (MAX_SECONDS + 1) * rate:
                raise refusal("too_long")
            waiting = np.concatenate([waiting, np.clip(np.nan_to_num(piece), -4, 4)])
            while len(waiting) >= BLOCK_SAMPLES:
                yield waiting[:BLOCK_SAMPLES]
                waiting = waiting[BLOCK_SAMPLES:]
    except av.FFmpegError as error:
        raise refusal("corrupt") from error
    if not total:
        raise refusal("empty")
    if len(waiting):
        yield waiting


def excerpts(data: bytes, spans: Iterable[Span], rate: int = RATE) -> Iterator[Floats]:
    """The samples of each span. Spans may overlap, but must come in order of their starts."""
    stream = blocks(data, rate)
    held, offset = np.zeros(0, np.float32), 0
    for start, end in spans:
        first, last = max(0, round(start * rate)), round(end * rate)
        while offset + len(held) < last and (block := next(stream, None)) is not None:
            passed = min(len(held), max(0, first - offset))
            held, offset = np.concatenate([held[passed:], block]), offset + passed
        yield held[first - offset : last - offset]


def _resampled(data: bytes, rate: int) -> Iterator[Floats]:
    with open_container(data) as container:
        frames = container.decode(audio=0)
        # Joined files may change their rate or channels midway, which one resampler cannot follow.
        for _, run in groupby(frames, lambda f: (f.sample_rate, f.layout.name, f.format.name)):
            resampler = av.AudioResampler("flt", "mono", rate)
            for frame in chain(_gathered(run), [None]):
                yield from (
                    np.ravel(out.to_ndarray()).astype(np.float32)
                    for out in resampler.resample(frame)
                )


def _gathered(frames: Iterable[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Few large frames, which resample much faster than many small ones."""
    queue = av.AudioFifo()
    for frame in frames:
        frame.pts = None
        queue.write(frame)
        if queue.samples >= frame.sample_rate and (large := queue.read()):
            yield large
    if queue.samples and (rest := queue.read()):
        yield rest
