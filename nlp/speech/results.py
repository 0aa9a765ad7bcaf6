"""What listening to a recording returns."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class SpokenSentence:
    """Times are in seconds. `text` is None without transcription."""

    start: float
    end: float
    text: str | None
    confidence: float = 1.0
    # (start, end) offsets into `text` of the words that may have been misheard.
    doubtful: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Word:
    """A word with the capitals and punctuation that the transcriber gave it."""

    text: str
    start: float
    end: float
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Pause:
    """A place where a sentence may end. Between run-on words it has no length."""

    start: float
    end: float
    # In the order of `fusion.Cues`.
    features: tuple[float, ...]
    # How many words come before it; without transcription, how many stretches of speech.
    position: int
    # That a sentence ends here.
    chance: float

    @property
    def is_boundary(self) -> bool:
        return self.chance >= 0.5


@dataclass(frozen=True, slots=True)
class Transcript:
    """All that has been heard of a recording so far. It holds no audio."""

    sentences: tuple[SpokenSentence, ...]
    duration: float
    # From 0 to 1. Only the last transcript of a recording has 1.
    progress: float = 1.0
    # The code of the language, such as "en", when it is neither Indonesian nor Malay.
    foreign_language: str | None = None
    pauses: tuple[Pause, ...] = ()
    words: tuple[Word, ...] = ()

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Transcript":
        """The inverse of `dataclasses.asdict`, also after a trip through JSON."""
        sentences = (
            SpokenSentence(**{**one, "doubtful": tuple(map(tuple, one["doubtful"]))})
            for one in fields["sentences"]
        )
        pauses = (Pause(**{**one, "features": tuple(one["features"])}) for one in fields["pauses"])
        return cls(
            tuple(sentences),
            fields["duration"],
            fields["progress"],
            fields["foreign_language"],
            tuple(pauses),
            tuple(Word(**one) for one in fields["words"]),
        )
