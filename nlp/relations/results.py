"""What comparing two sentences returns."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Relation(StrEnum):
    """How two sentences relate; the same whichever comes first."""

    EQUIVALENT = "equivalent"
    SIMILAR = "similar"
    SPECIFIC = "specific"
    RELATED = "related"
    OPPOSITE = "opposite"
    NO_ALIGNMENT = "no_alignment"


class Entailment(StrEnum):
    """Whether the second sentence follows from the first."""

    ENTAILMENT = "entailment"
    NEUTRAL = "neutral"
    CONTRADICTION = "contradiction"


@dataclass(frozen=True, slots=True)
class Comparison:
    """`score` runs from 0 (nothing in common) to 1. `entailment` is from a to b."""

    relation: Relation
    score: float
    entailment: Entailment
    confidence: float = 1.0
    # Set only for `specific`.
    says_more: Literal["a", "b"] | None = None
    # (start, end) offsets of the words that the other sentence lacks.
    only_in_a: tuple[tuple[int, int], ...] = ()
    only_in_b: tuple[tuple[int, int], ...] = ()
