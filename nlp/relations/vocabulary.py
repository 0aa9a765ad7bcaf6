"""The comparer's word lists."""

from functools import cache

from nlp.corpus import read_table
from nlp.relations.pairs import DATA
from nlp.words.phrases import Phrases, markers, read_groups


def kind(name: str) -> Phrases:
    return read_groups(DATA / "word_kinds.tsv")[name]


@cache
def marker(name: str) -> Phrases:
    """The shared markers of one kind, with a hyphen read as a space, as it is in a Wording."""
    return Phrases(phrase.replace("-", " ") for phrase in markers()[name].all)


@cache
def alternatives() -> list[list[frozenset[str]]]:
    rows = read_table(DATA / "alternatives.tsv")
    return [[frozenset(answer.split(", ")) for answer in row] for row in rows]


@cache
def rough_numbers() -> dict[str, range]:
    rows = read_table(DATA / "rough_numbers.tsv")
    return {word: range(int(least), int(past)) for word, least, past in rows}
