"""Finds the boundaries inside pieces of text where no mark shows them."""

import math
from collections.abc import Sequence

from nlp.sentences.decoding import decode
from nlp.sentences.gaps import Gaps
from nlp.sentences.lexicon import PERSONAL
from nlp.sentences.marks import is_finished, may_open
from nlp.sentences.scorer import logit
from nlp.sentences.suspects import WORD
from nlp.sentences.windows import Stretch, Tagger, tag

Span = tuple[int, int]

# Added to the taggers' logits. A writer who uses stops has seldom left one out. The taggers learnt
# from personal messages in which many boundaries go unmarked, and so doubt those too much.
_UNFINISHED_BIAS = 0.7
_FINISHED_BIAS = -1.5
_PERSONAL_BIAS = 0.9


def read_inside(
    text: str, pieces: Sequence[Span], taggers: Sequence[tuple[Tagger, float]], caution: float = 0.0
) -> Gaps:
    """Each tagger comes with its weight. `caution` counts against cutting a finished piece."""
    stretches = [Stretch.of(text, *piece) for piece in pieces]
    weights = [weight for _, weight in taggers]
    readings = zip(*(tag(tagger, stretches) for tagger, _ in taggers), strict=True)
    gaps: Gaps = {}
    for piece, stretch, reading in zip(pieces, stretches, readings, strict=True):
        words = stretch.words
        bias = _FINISHED_BIAS - caution if is_finished(words[-1]) else _UNFINISHED_BIAS
        bias += 0.0 if PERSONAL.isdisjoint(words) else _PERSONAL_BIAS
        scores = [
            bias + sum(w * logit(c) for w, c in zip(weights, chances, strict=True))
            if may_open(following)
            else -math.inf
            for following, *chances in zip(words[1:], *reading, strict=False)
        ]
        ends = (word.end() for word in WORD.finditer(text, *piece))
        gaps.update(zip(ends, decode(scores), strict=False))
    return gaps
