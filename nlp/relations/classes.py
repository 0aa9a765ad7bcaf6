"""The seven classes that the models score: the six relations, with `specific` once each way."""

from dataclasses import dataclass, field

import numpy as np

from nlp.relations.results import Entailment, Relation
from nlp.weights import Floats

CLASSES = (*Relation, Relation.SPECIFIC)
EQUIVALENT, SIMILAR, FIRST_SAYS_MORE, RELATED, OPPOSITE, UNCONNECTED, SECOND_SAYS_MORE = range(7)
# The class that each one becomes when the two sentences change places.
SWAPPED = [EQUIVALENT, SIMILAR, SECOND_SAYS_MORE, RELATED, OPPOSITE, UNCONNECTED, FIRST_SAYS_MORE]

ENTAILMENTS = list(Entailment)
# What each class allows of the second sentence, given the first; the likeliest comes first.
FOLLOWS = {
    EQUIVALENT: [Entailment.ENTAILMENT],
    SIMILAR: [Entailment.CONTRADICTION, Entailment.NEUTRAL],
    FIRST_SAYS_MORE: [Entailment.ENTAILMENT],
    RELATED: [Entailment.NEUTRAL],
    OPPOSITE: [Entailment.CONTRADICTION],
    UNCONNECTED: [Entailment.NEUTRAL],
    SECOND_SAYS_MORE: [Entailment.NEUTRAL],
}


def by_relation(chances: Floats) -> Floats:
    """The chances of the six relations, from those of the seven classes."""
    merged = np.array(chances[..., :SECOND_SAYS_MORE])
    merged[..., FIRST_SAYS_MORE] += chances[..., SECOND_SAYS_MORE]
    return merged


@dataclass(frozen=True, slots=True)
class Opinion:
    """A network's view of a pair. `entailment` has a row for a to b, and one for b to a.

    The LSTM gives only `classes`.
    """

    classes: Floats
    closeness: float | None = None
    entailment: Floats = field(default_factory=lambda: np.empty((2, 0), np.float32))

    def swapped(self) -> "Opinion":
        return Opinion(self.classes[SWAPPED], self.closeness, self.entailment[::-1])
