"""The simplifier's word lists."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from nlp.words.phrases import Phrases, markers, read_groups

DATA = Path(__file__).parent / "data"
_GROUPS = DATA / "word_groups.tsv"
_YEAR = re.compile(r"(?:1\d|20)\d\d(?:-an)?")


def groups() -> dict[str, Phrases]:
    return read_groups(_GROUPS)


def group(name: str) -> Phrases:
    return groups()[name]


def has_marker(words: Sequence[str], *kinds: str) -> bool:
    return any(markers()[kind].places(words) for kind in kinds)


def is_rule(words: Sequence[str]) -> bool:
    """Whether the words lay down a duty, a right or a penalty, rather than tell of an event."""
    modal = has_marker(words, "prohibition", "must", "may", "should", "condition")
    return modal or bool(group("sanction").places(words))


def is_dated(words: Sequence[str]) -> bool:
    """Whether the words tell of something that happened, rather than of what holds in general."""
    has_year = any(_YEAR.fullmatch(word) for word in words) and not group("sanction").places(words)
    return has_year or any(group(name).places(words) for name in ("past", "day", "month"))


def has(words: Iterable[str], *names: str) -> bool:
    """Whether any of the words is in one of the named groups."""
    return any(word in group(name) for word in words for name in names)
