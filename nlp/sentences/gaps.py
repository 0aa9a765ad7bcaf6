"""Turns the chances of boundaries into sentences."""

import re

from nlp.sentences.layout import NUMBERING
from nlp.sentences.results import Sentence

# The offsets at which a sentence may end, and the chance that one does.
Gaps = dict[int, float]

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_LONGEST_NUMBERING = 16


def sentences_at(text: str, gaps: Gaps) -> list[Sentence]:
    """Every character but white space ends up in exactly one sentence."""
    sentences: list[Sentence] = []
    start = examined = 0
    confidence = 1.0
    for end, chance in [*sorted(gaps.items()), (len(text), 1.0)]:
        if chance < 0.5:
            confidence = min(confidence, 1 - chance)
            continue
        added, examined = text[examined:end].strip(), end
        # Bare punctuation or a list's number is no sentence, and waits for the words after it.
        if not (added[:1].isalpha() and len(added) > _LONGEST_NUMBERING) and end < len(text):
            is_inline = text[end] not in "\r\n"
            if not added or (is_inline and not _LETTER_OR_DIGIT.search(added)):
                continue
            if NUMBERING.fullmatch(added) and (is_inline or text[end - 1] == ")"):
                continue
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + piece.index(stripped[0])
            if end == len(text) and sentences and _trails(piece.rstrip()):
                previous = sentences.pop()
                stripped, first = text[previous.start : first + len(stripped)], previous.start
            sentences.append(
                Sentence(stripped, first, first + len(stripped), min(confidence, chance))
            )
        start, confidence = end, 1.0
    return sentences


def _trails(piece: str) -> bool:
    return not _LETTER_OR_DIGIT.search(piece) and "\n" not in piece
