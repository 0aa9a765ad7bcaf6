"""What goes under a reply: the glossary, and whether to point back to the original."""

from functools import cache

from nlp.corpus import read_table
from nlp.simplification.results import Term
from nlp.simplification.vocabulary import DATA, group
from nlp.words.phrases import Phrases

_MOST_TERMS = 8


@cache
def _terms() -> tuple[Phrases, dict[str, list[str]]]:
    rows = {word: rest for word, *rest in read_table(DATA / "glossary.tsv")}
    return Phrases(rows), rows


def glossary(words: list[str]) -> tuple[Term, ...]:
    """The first few terms of a text. A term with several senses needs one of its cue words."""
    phrases, rows = _terms()
    stems = [word if word in phrases else word.removesuffix("nya") for word in words]
    present, found, covered = set(words), {}, 0
    for index in phrases.places(stems):
        if index >= covered:
            phrase = phrases.matches(stems, index)[0]
            meaning, *cues = rows[term := " ".join(phrase)]
            covered = index + len(phrase)
            if not cues or not present.isdisjoint(cues[0].split("|")):
                found[term] = Term(term, meaning)
    return tuple(found.values())[:_MOST_TERMS]


def is_sensitive(words: list[str]) -> bool:
    """Whether the text seems legal or medical."""
    hints = {words[index] for index in group("maybe_sensitive").places(words)}
    return len(hints) > 1 or bool(group("sensitive").places(words))
