"""Tells which finished-looking pieces of a text may hide a boundary that no mark shows."""

import re
from collections.abc import Iterator
from enum import Enum

from nlp.sentences.layout import ITEM
from nlp.sentences.lexicon import DANGLING, PERSONAL
from nlp.sentences.marks import is_finished
from nlp.sentences.scorer import Scorer

WORD = re.compile(r"\S+")
_CLAUSE_MARK = re.compile(r"[,;:(\"“]")


class Suspicion(Enum):
    """A WEAK one is put to the BiLSTM first, which spares the encoder most of them."""

    NONE = 0
    WEAK = 1
    STRONG = 2


def suspicion(piece: str, words: list[str], is_whole_text: bool) -> Suspicion:
    if len(words) < 4:
        return Suspicion.NONE
    finished = is_finished(piece)
    if finished and len(words) < 10:
        return Suspicion.NONE
    careless = piece[0].islower() or not PERSONAL.isdisjoint(words) or piece.isupper()
    if finished and not careless and not is_whole_text and len(words) < 60:
        return Suspicion.NONE
    if ITEM.match(piece):
        return Suspicion.NONE
    longest_run = max(len(clause.split()) for clause in _CLAUSE_MARK.split(piece))
    if not finished:
        return Suspicion.STRONG if careless or longest_run >= 12 else Suspicion.WEAK
    return Suspicion.WEAK if longest_run >= (8 if careless else 16) else Suspicion.NONE


def unmarked_openings(text: str, start: int, end: int, scorer: Scorer) -> Iterator[int]:
    """The gaps before capitalised words that seldom stand inside a sentence, as after a headline."""
    previous = None
    for word in WORD.finditer(text, start, end):
        if previous and word[0] in scorer.openers:
            last = previous[0]
            is_word = last[-1].isalnum() or (last[-1] in ')"”' and len(last) > 3)
            if is_word and last.lower() not in DANGLING:
                yield previous.end()
        previous = word
