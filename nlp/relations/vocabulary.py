"""The comparer's knowledge of single words."""

from collections import defaultdict
from functools import cache, lru_cache

from nlp.corpus import read_table
from nlp.relations.pairs import DATA
from nlp.words.phrases import Phrases, markers, read_groups

_SHORTEST_ROOT = 4


def kind(name: str) -> Phrases:
    return read_groups(DATA / "word_kinds.tsv")[name]


@cache
def marker(name: str) -> Phrases:
    """The shared markers of one kind, with a hyphen read as a space, as it is in a Wording."""
    return Phrases(phrase.replace("-", " ") for phrase in markers()[name].all)


@cache
def rough_numbers() -> dict[str, range]:
    rows = read_table(DATA / "rough_numbers.tsv")
    return {word: range(int(least), int(past)) for word, least, past in rows}


@cache
def _affixes(place: str) -> list[list[str]]:
    return [row[1:] for row in read_table(DATA / "affixes.tsv") if row[0] == place]


@lru_cache(maxsize=10_000)
def roots(word: str) -> frozenset[str]:
    """A lower-case word and all that may be its root. Words that share one are of one family."""
    found = {word}
    for place in ("clitic", "suffix"):
        found |= {form.removesuffix(affix) for form in found for (affix,) in _affixes(place)}
    found |= {
        letter + form.removeprefix(affix)
        for form in found
        for affix, *swallowed in _affixes("prefix")
        if form.startswith(affix)
        for letter in ("", *swallowed)
    }
    return frozenset(form for form in found if len(form) >= _SHORTEST_ROOT or form == word)


def voice(word: str) -> str | None:
    """`active` or `passive`, for what looks like a verb with an object."""
    if len(word) <= _SHORTEST_ROOT + 1:
        return None
    names = ("active", "passive")
    return next((n for n in names for (prefix,) in _affixes(n) if word.startswith(prefix)), None)


@cache
def _poles() -> dict[str, set[int]]:
    poles = defaultdict(set)
    for number, sides in enumerate(read_table(DATA / "opposites.tsv"), start=1):
        for sign, side in zip((1, -1), sides, strict=True):
            for word in side.split(", "):
                poles[word].add(sign * number)
    return dict(poles)


def poles(word: str) -> set[int]:
    """The scales that a word lies at one end of. Its opposites have the negatives of these."""
    known = _poles()
    return known.get(word) or {pole for root in roots(word) for pole in known.get(root, ())}
