"""What the simplifier returns."""

from dataclasses import dataclass
from enum import StrEnum


class EditKind(StrEnum):
    """Why a change was made."""

    WORD = "word"
    VERB = "verb"
    LEGAL_FORMULA = "legal_formula"
    NUMBER = "number"
    ACTIVE = "active"
    SPLIT = "split"
    DROP = "drop"
    REORDER = "reorder"
    REWRITE = "rewrite"


@dataclass(frozen=True, slots=True)
class Edit:
    """One change: `before`, which is `input[start:end]`, became `after`."""

    kind: EditKind
    before: str
    after: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Term:
    """A word that has no plain equal, so it is kept and explained."""

    word: str
    meaning: str


@dataclass(frozen=True, slots=True)
class Simplification:
    """The plain `text`, with the input's paragraphs and lists kept, and how it was reached."""

    text: str
    edits: tuple[Edit, ...]
    glossary: tuple[Term, ...] = ()
    # A sentence is still hard, because no further change was safe.
    held_back: bool = False
    # The text is legal or medical, so the reader should be pointed back to the original.
    sensitive: bool = False
    words_per_sentence_before: float = 0.0
    words_per_sentence_after: float = 0.0
    confidence: float = 1.0
