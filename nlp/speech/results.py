"""What listening to a recording returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SpokenSentence:
    """Times are in seconds. `text` is None without transcription."""

    start: float
    end: float
    text: str | None
    confidence: float = 1.0
    # (start, end) offsets into `text` of the words that may have been misheard.
    doubtful: tuple[tuple[int, int], ...] = ()
