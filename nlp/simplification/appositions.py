"""Gives an apposition, or an aside in brackets, a sentence of its own."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import (
    Proposal,
    copied,
    cut_chance,
    is_personal_name,
    joined,
    mention,
    sentence,
)
from nlp.simplification.tokens import Tokens, all_tagged, any_tagged, length, words
from nlp.simplification.vocabulary import has
from nlp.simplification.word_classes import is_proper

_ARTICLES = ("seorang", "sebuah", "salah")
_SHORTEST_DESCRIPTION, _LONGEST_NAME = 4, 4
_NEEDS = 0.2


def titled(tokens: Tokens) -> tuple[Tokens, Tokens, Tokens] | None:
    """`Direktur PT X, Budi Santoso, di Jakarta` as the title, the name and what follows."""
    if "," not in words(tokens) or not tokens[0].is_in("title"):
        return None
    comma = words(tokens).index(",")
    title = tokens[:comma]
    name = list(takewhile(lambda t: t.tag == "PROPN" or t.text == ".", tokens[comma + 1 : -1]))
    rest = tokens[comma + 1 + len(name) :]
    if len(rest) == 1 and rest[0].tag == "PROPN":
        name, rest = name + rest, []
    rest = rest[1:] if words(rest[:1]) == [","] else rest
    is_alone = not length(rest) or rest[0].is_in("occasion", "day")
    is_title = not (
        any_tagged(title, "VERB", "SCONJ") or {"di", "dalam", "kepada"} & {*words(title)}
    )
    is_name = len(name) > 1 and is_personal_name(name) and is_proper(name)
    return (title, name, rest) if comma > 1 and is_alone and is_title and is_name else None


def apposition(clause: Clause) -> Iterator[Proposal]:
    """`Budi, seorang guru di Solo, menang` as `Budi adalah seorang guru di Solo. Ia menang`."""
    subject, start = clause.subject, clause.subject_start
    if start is None or clause.predicate is None or "," not in words(subject):
        return
    opening, predicate = clause.tokens[:start], clause.tokens[clause.predicate :]
    if any_tagged(opening, "SCONJ"):
        return
    if parts := titled(subject):
        title, name, occasion = parts
        lead = joined(opening, occasion, ", ia" if occasion else "ia")
        yield Proposal([sentence(name, "adalah", title), joined(lead, predicate)])
        return
    comma = words(subject).index(",")
    name, role = subject[:comma], subject[comma + 1 :]
    is_described = role[0].word in _ARTICLES or (role[0].is_in("title") and is_personal_name(name))
    is_closed = clause.words[clause.predicate - 1] == "," and "," not in words(role)
    if is_described and is_closed and len(role) > 2 and all_tagged(name, "PROPN"):
        again = mention(name, is_person=role[0].word not in ("sebuah", "salah"))
        if again:
            yield Proposal([sentence(name, "adalah", role), joined(opening, again, predicate)])


def aside(clause: Clause) -> Iterator[Proposal]:
    """`X (lahir 1958) adalah ...` as `X lahir 1958. Ia adalah ...`. Commas may enclose it too."""
    subject, start, predicate = clause.subject, clause.subject_start, clause.predicate
    opened = next((i for i, token in enumerate(subject) if token.text in "(,"), 0)
    if start is None or predicate is None or not opened:
        return
    closer = ")" if subject[opened].text == "(" else ","
    if closer not in (subject[-1].text, clause.words[predicate - 1]):
        return
    name, inner = subject[:opened], joined(subject[opened + 1 : len(subject) - (closer == ")")])
    inner = inner[1:] if words(inner[:1]) == ["atau"] else inner
    if len(inner) < 3 or {"(", ")", ";"} & set(words(inner)):
        return
    verb = Clause(inner).verb_from(0)
    is_human = inner[0].is_in("human_verb")
    if not (again := mention(name, is_person=is_human)):
        return
    if verb is not None and inner[verb].is_in("aside"):
        dashes = (
            i for i, (a, b) in enumerate(pairwise(inner)) if a.text in "-–—" and b.is_in("aside")
        )
        dash = next(dashes, None)
        parts = [inner] if dash is None else [inner[:dash], inner[dash + 1 :]]
        told = [sentence(again if index else name, part) for index, part in enumerate(parts)]
    elif words(inner)[:3:2] == ["bahasa", ":"] and words(inner).count(":") == 1:
        told = [sentence(name, "dalam", inner[:2], "disebut", inner[3:])]
    else:
        return
    if inner[-1].text != ":":
        main = joined(clause.tokens[:start], again, clause.tokens[predicate:])
        yield Proposal([*told, main])


def closing_apposition(clause: Clause) -> Iterator[Proposal]:
    """`Ia menemui Budi, guru lamanya` as `Ia menemui Budi. Budi adalah guru lamanya`."""
    commas = [i for i in clause.outside(clause.last_verb() + 2) if clause.words[i] == ","]
    if clause.verb is None or len(commas) != 1:
        return
    start = comma = commas[0]
    while clause.tokens[start - 1].tag == "PROPN":
        start -= 1
    name, rest = clause.tokens[start:comma], clause.tokens[comma + 1 :]
    if not name or length(rest) < _SHORTEST_DESCRIPTION or Clause(rest).verb is not None:
        return
    noun = next((i for i in clause.outside(comma + 1) if clause.tokens[i].tag == "NOUN"), comma)
    is_described = rest[0].word in _ARTICLES or (
        noun == comma + 1 and clause.tokens[noun].reading.role == "appos"
    )
    is_listed = has(words(rest[:_SHORTEST_DESCRIPTION]), "separator")
    if is_described and not is_listed and clause.head(noun) == start and len(name) <= _LONGEST_NAME:
        halves = [sentence(clause.tokens[:comma]), joined(copied(name), "adalah", rest)]
        yield Proposal(halves, cut_chance(clause.tokens, comma + 1), _NEEDS)
