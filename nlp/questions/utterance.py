"""Typed text as standard words, with what its punctuation says about asking."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from nlp.questions.vocabulary import closed_classes, compounds, question_words
from nlp.sentences.enclosures import enclosures
from nlp.words.slang import standard_form, unstretch

NUMBER = "0"
_MAX_WORD_CHARACTERS = 40

_INVISIBLE = re.compile("[\u00ad\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Links, mentions, the corpora's stand-ins for them, and the "(?)" that marks a doubtful word.
_NOISE = re.compile(
    r"(?:https?://|www\.)\S*[^\s?.!]|\?(?=\w+=)|@\w+|xxxuserxxx|\[(?:username|url)]|\(\?\)", re.I
)
_TOKEN = re.compile(r"[^\W_]+")
_FIGURE = re.compile(r"xxx[a-z]+xxx|.*\d.*")
_CLITIC = re.compile(r"(.{2,})(kah|pun)")
_FULL_STOP = re.compile(r"(?<!\.)\.(?!\.)|!")


class Ending(Enum):
    QUESTION_MARK = "?"
    FULL_STOP = "."
    OPEN = ""


class Word(NamedTuple):
    """A standard lower-case word, and the place in `Utterance.text` of what was typed."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    words: list[Word]
    ending: Ending

    @property
    def spellings(self) -> list[str]:
        return [word.text for word in self.words]


def read(typed: str) -> Utterance:
    """Case, accents, slang and punctuation leave no trace in the words."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKD", typed))
    text = _without_quoted_questions(_NOISE.sub(" ", text))
    words = _words(text)
    if not words:
        return Utterance(text, words, Ending.OPEN)
    mark = text.rfind("?")
    if mark < words[0].start:
        stopped = _FULL_STOP.search(text, words[-1].end)
        return Utterance(text, words, Ending.FULL_STOP if stopped else Ending.OPEN)
    asked = [word for word in words if word.end <= mark]
    # What follows a whole question is comment on it.
    is_whole = any(word.text in question_words() for word in asked)
    return Utterance(text, asked if is_whole else words, Ending.QUESTION_MARK)


def _without_quoted_questions(text: str) -> str:
    """A question that is only quoted or bracketed, as by a speech tag, is not being asked."""
    if "?" not in text:
        return text
    letters = list(text)
    for start, end in enclosures(text):
        if "?" in text[start:end]:
            letters[start : end + 1] = " " * (end + 1 - start)
    rest = "".join(letters)
    return rest if _TOKEN.search(rest) else text


def _words(text: str) -> list[Word]:
    words: list[Word] = []
    for match in _TOKEN.finditer(text):
        for spelling in _standard_words(match[0].lower()[:_MAX_WORD_CHARACTERS]):
            if words and (joined := _as_one_word(words[-1].text, spelling)):
                words[-1] = Word(joined, words[-1].start, match.end())
            else:
                words.append(Word(spelling, *match.span()))
    return words


def _as_one_word(first: str, second: str) -> str | None:
    if first == second:
        # A doubled word is another word: "kapan-kapan" asks nothing.
        return NUMBER if first == NUMBER else f"{first}-{second}"
    return first + second if f"{first} {second}" in compounds() else None


def _standard_words(token: str) -> list[str]:
    if token.endswith("2") and token[:-1].isalpha() and len(token) > 3:
        once = _standard_words(token[:-1])
        return [*once, once[-1]]
    if _FIGURE.fullmatch(token):
        return [NUMBER]
    words = []
    for word in unstretch(standard_form(token)).split():
        joined = _CLITIC.fullmatch(word)
        if joined and _comes_apart(*joined.groups()):
            words += [*standard_form(joined[1]).split(), joined[2]]
        else:
            words.append(word)
    return words


def _comes_apart(stem: str, clitic: str) -> bool:
    if clitic == "pun":
        return standard_form(stem).split()[-1] in question_words()
    return closed_classes().get(stem + clitic) != "whole"
