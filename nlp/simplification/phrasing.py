"""Builds new sentences, and names a noun phrase again in a few words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from nlp.simplification.clauses import Clause
from nlp.simplification.results import EditKind
from nlp.simplification.tokens import (
    STOPS,
    Reading,
    Token,
    Tokens,
    added,
    all_tagged,
    capitalised,
    length,
    words,
)
from nlp.simplification.vocabulary import group, has
from nlp.simplification.word_classes import known_class, names_a_person, word_class

_LONGEST_COPY = 4


@dataclass(frozen=True, slots=True)
class Proposal:
    """A sentence as several. The tagger's `chance` of the cut must reach `needs`."""

    sentences: Sequence[Tokens]
    chance: float = 0.5
    needs: float = 0.0


Construction = Callable[[Clause], Iterator[Proposal]]


def cut_chance(tokens: Sequence[Token], start: int, end: int | None = None) -> float:
    """That a new sentence starts at one of `tokens[start:end]`; by default, at the first."""
    return min(1.0, sum(t.reading.cut_chance for t in tokens[start : end or start + 1]))


def say(text: str, kind: EditKind = EditKind.SPLIT) -> Tokens:
    """New tokens, with their word classes."""
    return [
        replace(t, tag=word_class(t.word) if t.is_word else "PUNCT", edit=kind) for t in added(text)
    ]


def joined(*parts: str | Sequence[Token], kind: EditKind = EditKind.SPLIT) -> Tokens:
    """The parts in a row, with a capital first and no stray comma at either end."""
    result: Tokens = []
    for part in parts:
        new = say(part, kind) if isinstance(part, str) else list(part)
        if new and new[0].is_word:
            new[0] = replace(lowered(new[0]) if result else new[0], spaced=True)
        result += new
    while result and result[0].text in ",;":
        del result[0]
    while result and result[-1].text in ",;:-–—":
        del result[-1]
    if result and (first := capitalised(result[0])) != result[0]:
        result[0] = replace(first, edit=first.edit or kind)
    return result


def sentence(*parts: str | Sequence[Token], kind: EditKind = EditKind.SPLIT) -> Tokens:
    """As `joined`, and closed with a full stop."""
    tokens = joined(*parts, kind=kind)
    return tokens if tokens[-1].text in STOPS else joined(tokens, ".", kind=kind)


def lowered(token: Token) -> Token:
    """A first word as it is written further on in a sentence."""
    if token.tag == "PROPN" or token.word == "anda" or not token.text[1:].islower():
        return token
    return replace(token, text=token.text.lower())


def copied(tokens: Sequence[Token]) -> Tokens:
    return [replace(t, start=-1, end=-1, reading=Reading(), edit=EditKind.SPLIT) for t in tokens]


def is_personal_name(tokens: Sequence[Token]) -> bool:
    """Capitals only, and no word that makes it a place, a title or a firm."""
    names = [token for token in tokens if token.text != "."]
    others = ("place", "title", "company", "institution", "day", "month")
    is_other = any(token.word in group(kind) for token in names for kind in others)
    return 0 < len(names) <= 5 and all_tagged(names, "PROPN") and not is_other


def mention(phrase: Sequence[Token], is_person: bool = False) -> Tokens | None:
    """A short way to name the noun phrase again, or None where there is no safe one."""
    lower = words(phrase)
    if not phrase or phrase[0].tag not in ("NOUN", "PROPN", "PRON", "DET", "NUM"):
        return None
    stop = next(
        (i for i, t in enumerate(phrase) if t.tag in ("ADP", "SCONJ", "VERB", "PUNCT")), len(phrase)
    )
    core = phrase[:stop]
    if phrase[0].tag == "PRON" and len(core) == 1:
        return copied(core)
    if "atau" in lower or "dan/atau" in lower or lower[0] in group("partial"):
        return None
    is_name = bool(core) and all_tagged(core, "PROPN", "NUM") and core[0].tag == "PROPN"
    if has(lower[: stop if stop == len(phrase) or lower[stop] != "," else None], "and"):
        return _mention_several(phrase)
    if len(phrase) == len(core) <= 3 and (
        lower[-1] in group("demonstrative") or lower[-1].endswith("nya") or core[-1].tag == "PRON"
    ):
        return copied(core)
    if is_person or (is_name and lower[0] in group("title") and len(core) > _LONGEST_COPY):
        return say("ia")
    if is_name:
        return _mention_name(core, phrase[stop:])
    if len(phrase) == 1 and lower[0] in group("collective"):
        return copied(phrase)
    return _mention_noun(core)


def _mention_several(phrase: Sequence[Token]) -> Tokens | None:
    first = next((token for token in phrase if token.tag not in ("DET", "NUM")), phrase[0])
    if first.is_in("institution"):
        return None
    if names_a_person(first.word) or first.tag == "PRON":
        return say("mereka")
    return copied(phrase) if len(phrase) <= 3 and first.tag == "PROPN" else None


def _mention_name(name: Sequence[Token], rest: Sequence[Token]) -> Tokens | None:
    if len(rest) > 2 and rest[0].text + rest[2].text == "()" and rest[1].text.isupper():
        return copied(rest[1:2])
    if name[0].is_in("company"):
        return say("perusahaan itu")
    if length(name) <= _LONGEST_COPY:
        return copied(name)
    return _mention_noun(name) if known_class(name[0].word) == "NOUN" else None


def _mention_noun(core: Sequence[Token]) -> Tokens | None:
    start = next((i for i, token in enumerate(core) if token.tag not in ("DET", "NUM")), None)
    if start is None:
        return None
    lower = words(core)
    is_pair = [token.tag for token in core[start:] if token.tag != "DET"] == ["NOUN", "NOUN"]
    noun = core[
        start : start
        + (
            group("compound").size_at(lower, start)
            or 1 + (is_pair and not lower[start + 1].endswith("nya"))
        )
    ]
    is_many = start > 0 and lower[0] not in ("sebuah", "seorang", "suatu", "seekor", "sang", "si")
    if is_many and (names_a_person(lower[start]) or lower[start] == "orang"):
        return say("mereka")
    if len(noun) == 1 and (lower[start] in group("empty_noun") or lower[start].endswith("nya")):
        return None
    if core[start].tag == "PROPN" and not known_class(lower[start]):
        return copied(core) if len(core) <= _LONGEST_COPY and not start else None
    if core[start].tag not in ("NOUN", "PROPN") or word_class(lower[start]) != "NOUN":
        return None
    return [
        *copied([replace(token, tag="NOUN") for token in noun]),
        *say("ini" if lower[-1] == "ini" else "itu"),
    ]
