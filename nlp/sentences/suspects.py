"""Tells which pieces of a text may hide a boundary that no mark shows."""

import re
from collections.abc import Iterator
from enum import IntEnum

from nlp.sentences.layout import ITEM
from nlp.sentences.lexicon import DANGLING, PARTIES, PERSONAL
from nlp.sentences.marks import is_finished
from nlp.sentences.scorer import Scorer

WORD = re.compile(r"\S+")
_CLAUSE_MARK = re.compile(r"[,;:(\"“]")
# Even statutes seldom go this many words without a comma.
_ENDLESS_RUN = 50
# In a longer text that opens with a capital, one careless sentence is likely a slip.
_LONGEST_MESSAGE = 300


class Suspicion(IntEnum):
    """A WEAK one is put to the BiLSTM first, which spares the encoder most of them."""

    NONE = 0
    WEAK = 1
    STRONG = 2


def suspicion(piece: str, words: list[str], text: str) -> Suspicion:
    """`piece` is part of `text`, and both are stripped."""
    finished = is_finished(piece)
    if len(words) < (10 if finished else 4):
        return Suspicion.NONE
    is_whole_text = len(piece) == len(text)
    careless = piece[0].islower() or piece.isupper() or not PERSONAL.isdisjoint(words)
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
        is_slip = len(text) > _LONGEST_MESSAGE and not text[0].islower()
        shortest = 20 if is_slip else 8 if careless else 12
        is_long = (careless or is_message) and longest_run >= shortest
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
