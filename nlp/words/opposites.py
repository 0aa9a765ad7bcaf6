"""Words of opposite meaning."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from nlp.corpus import read_table
from nlp.words.roots import roots


def opposed(words: Iterable[str], others: Iterable[str]) -> set[str]:
    """Those of the lower-case `words` that have an opposite among `others`."""
    wanted = {-pole for other in others for pole in poles(other)}
    return {word for word in words if poles(word) & wanted}


@cache
def _poles() -> dict[str, set[int]]:
    poles = defaultdict(set)
    for number, sides in enumerate(read_table(Path(__file__).with_suffix(".tsv")), start=1):
        for sign, side in zip((1, -1), sides, strict=True):
            for word in side.split(", "):
                poles[word].add(sign * number)
    return dict(poles)


def poles(word: str) -> set[int]:
    """The scales that a word lies at one end of. Its opposites have the negatives of these."""
    known = _poles()
    return known.get(word) or {pole for root in roots(word) for pole in known.get(root, ())}
