"""Does the arithmetic that the encoder cannot: whether 1.240 is "lebih dari seribu"."""

import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from nlp.relations.vocabulary import kind, rough_numbers
from nlp.relations.wording import Word, Wording

# Each takes the limit, then the value.
_TESTS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "not_above": operator.ge,
    "not_below": operator.le,
    "above": operator.lt,
    "below": operator.gt,
}
_YEARS = range(1000, 2100)
_CONTEXT_WORDS = 4

_Test = Callable[[Fraction], bool]


def with_bound_settled(premise: Wording, hypothesis: Wording) -> str | None:
    """The hypothesis with a plain number for its bound; None if there is no bound to settle.

    The number is the premise's own if that meets the bound, and a different one if it does not.
    """
    if next(_bounds(premise), None):
        return None
    for first, last, test in _bounds(hypothesis):
        opening, limit = hypothesis.words[first], hypothesis.words[last]
        scored = [
            (_likeness(premise, at, hypothesis, last), value, word)
            for at, word in enumerate(premise.words)
            if (value := _comparable(word, limit)) is not None
        ]
        if not scored:
            continue
        _, value, word = max(scored, key=lambda each: each[0])
        number = premise.text[word.start : word.end]
        if not test(value):
            if limit not in hypothesis.own:
                return None
            number = hypothesis.text[limit.start : limit.end]
        return hypothesis.text[: opening.start] + number + hypothesis.text[limit.end :]
    return None


def limits(sentence: Wording) -> dict[Fraction, str]:
    """Each number that is a bound, and which way it bounds."""
    ways: dict[Fraction, str] = {}
    for _, _, way, limit in _phrases(sentence):
        ways.setdefault(limit, way)  # "Tidak lebih dari" comes before its own "lebih dari".
    return ways


def _phrases(sentence: Wording) -> Iterator[tuple[int, int, str, Fraction]]:
    forms = sentence.forms
    for at, way in product(range(len(forms)), _TESTS):
        last = at + kind(way).size_at(forms, at)
        if at < last < len(forms) and (limit := _size(sentence.words[last])) is not None:
            yield at, last, way, limit


def _bounds(sentence: Wording) -> Iterator[tuple[int, int, _Test]]:
    """The first and last word of each bound, and its test."""
    for first, last, way, limit in _phrases(sentence):
        yield first, last, partial(_TESTS[way], limit)
    for at, form in enumerate(sentence.forms):
        if span := rough_numbers().get(form):
            yield at, at, partial(_is_within, span)


def _is_within(span: range, value: Fraction) -> bool:
    return int(value) in span


def _size(word: Word) -> Fraction | None:
    if not word.quantity or isinstance(word.quantity.value, str):
        return None
    return min(word.quantity.sizes)[1] if word.quantity.sizes else word.quantity.value


def _comparable(word: Word, limit: Word) -> Fraction | None:
    """The size of `word`, if it measures what `limit` does."""
    if (
        not word.quantity
        or isinstance(word.quantity.value, str)
        or _is_year(word) != _is_year(limit)
    ):
        return None
    if not limit.quantity:
        return word.quantity.value
    own, wanted = (min(q.sizes, default=("",))[0] for q in (word.quantity, limit.quantity))
    return _size(word) if own == wanted else None


def _is_year(word: Word) -> bool:
    return len(word.form) == 4 and word.form.isdecimal() and int(word.form) in _YEARS


def _likeness(premise: Wording, at: int, hypothesis: Wording, last: int) -> float:
    """How well the words round a number suit the hypothesis; most of all, the one it counts."""
    theirs = hypothesis.forms
    return 2 * (premise.forms[at + 1 : at + 2] == theirs[last + 1 : last + 2]) + sum(
        (word.form in theirs and not word.is_filler) / abs(index - at)
        for index, word in enumerate(premise.words)
        if 0 < abs(index - at) <= _CONTEXT_WORDS
    )
