"""What the splitter returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, with `text == input[start:end]`. `confidence` is that it ends at `end`."""

    text: str
    start: int
    end: int
    confidence: float = 1.0
