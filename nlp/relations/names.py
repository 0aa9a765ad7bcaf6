"""Which words are names, with or without their capital."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from nlp.corpus import read_lines, read_table
from nlp.relations.vocabulary import kind
from nlp.relations.wording import Word
from nlp.weights import load_arrays, save_arrays
from nlp.words.roots import roots
from nlp.words.vectors import tokens

NAMES = "names.npz"
_CASED_TEXT = ("wiki_*", "news_*", "mixed_*", "tweets_*")
_NAME_SHARE = 0.9


class Names:
    def __init__(self, path: Path) -> None:
        arrays = load_arrays(path)
        self._names, self._common = (
            frozenset(arrays[key].tobytes().decode().split()) for key in ("names", "common")
        )

    def is_name(self, word: Word) -> bool:
        if word.form in kind("month") or word.form in kind("day"):
            return True
        if word.quantity or word.form in kind("title"):
            return False
        if word.is_capital and not word.opens:
            return word.form in self._names or word.form not in self._common
        if word.form in self._names:
            return word.form not in self._common
        return word.is_capital and self._common.isdisjoint(roots(word.form))

    def may_be_name(self, word: Word) -> bool:
        """Also an everyday word that is used as a name, or in one: Budi, Jawa Barat."""
        is_marked = word.form in self._names or (word.is_capital and not word.opens)
        return (is_marked and word.form not in kind("title")) or word.form in kind("near_day")


def train_names(corpus: Path, out: Path) -> None:
    """Sorts words by how often they have a capital in the middle of a sentence."""
    seen, capitals = Counter[str](), Counter[str]()
    for path in (path for files in _CASED_TEXT for path in (corpus / "raw").glob(files)):
        for line in read_lines(path):
            words = [] if line.islower() else tokens(line)
            for before, word in pairwise(words):
                if word.isalpha() and (before.isalnum() or before == ","):
                    seen[word.lower()] += 1
                    capitals[word.lower()] += word[0].isupper()
    common = {word for word in seen if capitals[word] < _NAME_SHARE * seen[word]}
    names = {word for word in seen.keys() - common if seen[word] >= 3}
    # These add rare words, which would look like names at the start of a sentence.
    rare = {row[0] for row in read_table(corpus / "lexicon/wordnet_bahasa.tsv.gz")}
    rare |= {word for line in read_lines(corpus / "raw/legal_uu.txt.gz") for word in line.split()}
    common |= {word for word in rare if word.isalpha() and word.islower()}
    lists = {"names": names, "common": common}
    packed = {key: " ".join(sorted(words)).encode() for key, words in lists.items()}
    save_arrays(out / NAMES, {key: np.frombuffer(text, np.uint8) for key, text in packed.items()})
