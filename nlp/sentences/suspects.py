"""Tells which pieces of a text may hide a boundary that no mark shows."""

import re
from collections.abc import Iterator
from enum import Enum

from nlp.sentences.layout import ITEM
from nlp.sentences.lexicon import DANGLING, PARTIES, PERSONAL
from nlp.sentences.marks import is_finished
from nlp.sentences.scorer import Scorer

WORD = re.compile(r"\S+")
_CLAUSE_MARK = re.compile(r"[,;:(\"“]")
# Even statutes seldom go this many words without a comma.
_ENDLESS_RUN = 50


class Suspicion(Enum):
    """A WEAK one is put to the BiLSTM first, which spares the encoder most of them."""

    NONE = 0
    WEAK = 1
    STRONG = 2


def suspicion(piece: str, words: list[str], is_whole_text: bool) -> Suspicion:
    finished = is_finished(piece)
    if len(words) < (10 if finished else 4):
        return Suspicion.NONE
    careless = piece[0].islower() or not PERSONAL.isdisjoint(words) or piece.isupper()
    if finished and not careless and not is_whole_text and len(words) < _ENDLESS_RUN:
        return Suspicion.NONE
    if ITEM.match(piece):
        return Suspicion.NONE
    longest_run = max(len(clause.split()) for clause in _CLAUSE_MARK.split(piece))
    # Phones capitalise the first word, and people add a last stop, to messages that run on.
    is_message = is_whole_text and not PARTIES.isdisjoint(piece.lower().split())
    if longest_run >= _ENDLESS_RUN:
        return Suspicion.STRONG
    if finished:
        is_long = (careless and longest_run >= 8) or (is_message and longest_run >= 12)
        return Suspicion.WEAK if is_long else Suspicion.NONE
    if careless or is_message or longest_run >= 14:
        return Suspicion.STRONG
    return Suspicion.WEAK if is_whole_text else Suspicion.NONE


def unmarked_openings(text: str, start: int, end: int, scorer: Scorer) -> Iterator[int]:
    """The gaps before capitalised words that usually open a sentence, as after a headline."""
    previous = None
    for word in WORD.finditer(text, start, end):
        if previous and word[0] in scorer.openers:
            last = previous[0]
            is_word = last[-1].isalnum() or (last[-1] in ')"”' and len(last) > 3)
            if is_word and last.lower() not in DANGLING:
                yield previous.end()
        previous = word
