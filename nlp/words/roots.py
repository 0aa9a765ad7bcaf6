"""The affixes of a word, and the roots that they may hide."""

from functools import cache, lru_cache
from pathlib import Path

from nlp.corpus import read_table

_SHORTEST_ROOT = 4


@cache
def _affixes(place: str) -> list[list[str]]:
    rows = read_table(Path(__file__).with_name("affixes.tsv"))
    return [row[1:] for row in rows if row[0] == place]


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
