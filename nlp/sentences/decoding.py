"""Chooses among a tagger's boundaries, knowing how long sentences tend to be.

A tagger often spreads its belief in one boundary over neighbouring gaps, so that none passes a
threshold, or two do.
"""

from collections.abc import Sequence

from nlp.sentences.scorer import chance_of

# A sentence's logit cost: up to this much for being short, and this much a word for being long.
_SHORT_WORDS, _SHORT_COST = 6, 2.0
_LONG_WORDS, _LONG_COST = 25, 0.1
_HOPELESS = -4.0
_LOOK_BACK = 40


def decode(scores: Sequence[float]) -> list[float]:
    """Chances for the logits of the gaps between words: 0.5 or more at the best set of cuts."""
    places = [-1, *(at for at, score in enumerate(scores) if score > _HOPELESS), len(scores)]
    best = [(0.0, 0)]
    for index, at in enumerate(places[1:], start=1):
        total, previous = max(
            (best[earlier][0] - _cost(at - places[earlier]), earlier)
            for earlier in range(max(0, index - _LOOK_BACK), index)
        )
        best.append((total + (scores[at] if at < len(scores) else 0.0), previous))
    chances = [min(chance_of(score), 0.49) for score in scores]
    index = len(places) - 1
    while index := best[index][1]:
        chances[places[index]] = max(chance_of(scores[places[index]]), 0.5)
    return chances


def _cost(words: int) -> float:
    if words < _SHORT_WORDS:
        return _SHORT_COST * (1 - words / _SHORT_WORDS)
    return _LONG_COST * max(0, words - _LONG_WORDS)
