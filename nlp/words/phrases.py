"""Named lists of words and phrases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from nlp.corpus import read_table

_MARKERS = Path(__file__).with_name("markers.tsv")


class Phrases:
    """Words and phrases, all in lower case. `in` asks about one word."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.all = frozenset(phrases)
        self._by_first_word: dict[str, list[list[str]]] = defaultdict(list)
        for phrase in sorted(self.all, key=len, reverse=True):
            self._by_first_word[phrase.split()[0]].append(phrase.split())

    def __contains__(self, word: str) -> bool:
        return word in self.all

    def matches(self, words: Sequence[str], index: int) -> list[list[str]]:
        """The phrases that start at `index`, longest first."""
        phrases = self._by_first_word.get(words[index], ()) if index < len(words) else ()
        return [phrase for phrase in phrases if words[index : index + len(phrase)] == phrase]

    def size_at(self, words: Sequence[str], index: int) -> int:
        """How many words the longest phrase at `index` has; 0 if there is none."""
        return next(map(len, self.matches(words, index)), 0)

    def places(self, words: Sequence[str]) -> list[int]:
        known = self._by_first_word
        return [i for i, word in enumerate(words) if word in known and self.matches(words, i)]


@cache
def read_groups(path: Path) -> dict[str, Phrases]:
    """The groups of a file whose rows are a name and its phrases, with commas between."""
    members: defaultdict[str, list[str]] = defaultdict(list)
    for name, phrases in read_table(path):
        members[name] += phrases.split(", ")
    return {name: Phrases(phrases) for name, phrases in members.items()}


def markers() -> dict[str, Phrases]:
    """Negations, modals, hedges and the like, by kind."""
    return read_groups(_MARKERS)
