"""Capitals, final marks and doubt marks for a sentence of Whisper's words."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

from nlp.corpus import read_table
from nlp.sentences.lexicon import abbreviation_kind
from nlp.speech.inventions import bare
from nlp.speech.results import Pause, SpokenSentence, Word
from nlp.words.vectors import UNKNOWN, shared_vectors

DOUBTFUL_CONFIDENCE = 0.5
# Most words that Whisper writes and no Indonesian text holds were misheard, however sure it is.
UNKNOWN_WORD_TRUST = 0.55

# A word, the marks after it, and any closing quotes or brackets.
_PARTS = re.compile(r"""(.*?)([.,;:!?…。？！]*)(["'”’)]*)""", re.DOTALL)
_FIRST_LETTER = re.compile(r"\w")


def has_final_mark(word: str) -> bool:
    stem, marks, _ = _parts(word)
    return bool(marks) and not has_comma(word) and not _is_abbreviation(stem, marks)


def has_comma(word: str) -> bool:
    """An ellipsis counts, since Whisper writes it for a speaker who hesitates."""
    return _parts(word)[1].endswith((",", ";", ":", "..", "…"))


def mend(
    words: Sequence[Word], is_question: bool = False, seams: Container[int] = ()
) -> list[Word]:
    """The words of one sentence, with a capital at its start and a final mark at its end only.

    A full stop within it becomes a comma, or goes if the word is one of `seams`, which end a chunk.
    """
    texts = [word.text for word in words]
    names = {bare(b) for a, b in pairwise(texts) if b.istitle() and not has_final_mark(a)}
    for index, (text, following) in enumerate(pairwise(texts.copy())):
        if has_final_mark(text):
            stem, marks, closing = _parts(texts[index])
            # A question mark stays, because the sentence would mean something else without it.
            inner = marks if "?" in marks else "" if index in seams else ","
            texts[index] = stem + inner + closing
            if following.istitle() and _is_common(bare(following)) and bare(following) not in names:
                texts[index + 1] = following.lower()
    stem, marks, closing = _parts(texts[-1])
    if is_question:
        marks = "?"
    elif not marks or marks[-1] in ",;:":
        marks = "."
    texts[-1] = stem + marks + closing
    texts[0] = _FIRST_LETTER.sub(lambda letter: letter[0].upper(), texts[0], count=1)
    return [replace(word, text=text) for word, text in zip(words, texts, strict=True)]


def doubting_unknown(words: Sequence[Word]) -> list[Word]:
    rows = shared_vectors().rows([bare(word.text) for word in words])
    return [
        replace(word, confidence=word.confidence * UNKNOWN_WORD_TRUST) if row == UNKNOWN else word
        for word, row in zip(words, rows, strict=True)
    ]


def sentence_of(words: Sequence[Word], pauses: Sequence[Pause]) -> SpokenSentence:
    """`pauses` are those inside the sentence and at its end. Untranscribed words have no text."""
    doubtful: list[tuple[int, int]] = []
    offset, after_doubt = 0, False
    for word in words:
        if is_doubtful := word.confidence < DOUBTFUL_CONFIDENCE:
            start = doubtful.pop()[0] if after_doubt else offset
            doubtful.append((start, offset + len(_parts(word.text)[0])))
        offset, after_doubt = offset + len(word.text) + 1, is_doubtful
    # A sentence is as sure as its least sure cut, or as its words are on average.
    sure = [max(pause.chance, 1 - pause.chance) for pause in pauses]
    confidence = min([*sure, sum(word.confidence for word in words) / len(words)])
    text = " ".join(word.text for word in words) if words[0].text else None
    return SpokenSentence(
        words[0].start, words[-1].end, text, round(confidence, 3), tuple(doubtful)
    )


def sentences_of(words: Sequence[Word], pauses: Sequence[Pause]) -> tuple[SpokenSentence, ...]:
    """Cut at each pause that is a boundary."""
    sentences, start, own = [], 0, []
    for pause in pauses:
        own.append(pause)
        if pause.is_boundary:
            sentences.append(sentence_of(words[start : pause.position], own))
            start, own = pause.position, []
    return (*sentences, sentence_of(words[start:], own))


def _parts(word: str) -> tuple[str, str, str]:
    match = _PARTS.fullmatch(word)
    assert match
    return match[1], match[2], match[3]


def _is_abbreviation(stem: str, marks: str) -> bool:
    return marks == "." and abbreviation_kind(stem) in ("leading", "initial")


def _is_common(word: str) -> bool:
    """Whether Whisper's capital came only from starting a sentence. A name must keep its own."""
    return any(pattern.fullmatch(word) for pattern in _common_words())


@cache
def _common_words() -> list[re.Pattern[str]]:
    rows = read_table(Path(__file__).parent / "data" / "common_words.txt")
    return [re.compile("|".join(row[0].split())) for row in rows]
