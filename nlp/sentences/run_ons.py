"""Finds the boundaries inside pieces of text where no mark shows them."""

from collections.abc import Sequence

from nlp.sentences.gaps import Gaps
from nlp.sentences.lexicon import PERSONAL
from nlp.sentences.marks import is_finished, may_open
from nlp.sentences.scorer import chance_of, logit
from nlp.sentences.suspects import WORD
from nlp.sentences.windows import Stretch, Tagger, tag

Span = tuple[int, int]

# Added to the taggers' logits. A writer who uses stops has seldom left one out. The taggers learnt
# from personal messages in which many boundaries go unmarked, and so doubt those too much.
_UNFINISHED_BIAS = 0.4
_FINISHED_BIAS = -1.2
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
        ends = (word.end() for word in WORD.finditer(text, *piece))
        for end, following, *chances in zip(ends, words[1:], *reading, strict=False):
            if may_open(following):
                score = sum(w * logit(chance) for w, chance in zip(weights, chances, strict=True))
                gaps[end] = chance_of(bias + score)
    return gaps
