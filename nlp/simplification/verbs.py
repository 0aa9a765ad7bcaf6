"""Says an action with an active verb: not as a noun, and not in the passive."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from nlp.corpus import read_table
from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import joined
from nlp.simplification.results import EditKind
from nlp.simplification.tokens import Change, Token, Tokens, added, any_tagged, length, words
from nlp.simplification.vocabulary import DATA, group, has, has_marker
from nlp.simplification.word_classes import (
    NOMINAL,
    is_active,
    is_passive,
    known_class,
    names_a_person,
)

_LONGEST_PHRASE = 7
_ASKED = 0.3
# How meN- joins a stem: the stem's opening, and what takes its place.
_NASALS = (
    ("k(?=[aeiou])", "meng"),
    ("(?=[aeioughk])", "meng"),
    ("p(?=[aeiou])", "mem"),
    ("(?=[bfpv])", "mem"),
    ("(?=[^aeiou]+[aeiou][^aeiou]+(?:kan)?$)", "menge"),
    ("t(?=[aeiou])", "men"),
    ("s(?=[aeiou])", "meny"),
    ("(?=[cdjstz])", "men"),
    ("(?=[lmnrwy])", "me"),
)


@cache
def action_nouns() -> dict[str, tuple[str, str]]:
    """Each noun's active and passive verb."""
    return {
        noun: (active, passive) for noun, active, passive in read_table(DATA / "action_nouns.tsv")
    }


def active_form(passive: str) -> str | None:
    """Only a form that the lexicon has."""
    stem = passive.removeprefix("di")
    forms = (re.sub(f"^{opening}", prefix, stem) for opening, prefix in _NASALS)
    return next((form for form in forms if form != stem and known_class(form) == "VERB"), None)


def _verb(text: str) -> Tokens:
    return [replace(token, tag="VERB") for token in added(text)]


def nouns_as_verbs(tokens: Sequence[Token]) -> Iterator[Change]:
    """`melakukan pemeriksaan terhadap X` as `memeriksa X`; likewise after `untuk`."""
    lower = words(tokens)
    for index in range(1, len(tokens) - 1):
        if lower[index] not in action_nouns() or tokens[index].tag == "PROPN":
            continue
        before = lower[index - 1]
        is_paired = (
            lower[index + 1] == "dan"
            and lower[index + 2 : index + 3]
            and lower[index + 2] in action_nouns()
        )
        end = index + (3 if is_paired else 1)
        verbs = " dan ".join(action_nouns()[noun][0] for noun in lower[index:end:2])
        is_given = before in group("giving") and lower[index] in group("given")
        if before in group("light_verb") or is_given:
            if (start := _object_start(tokens, end, is_given)) is not None:
                yield Change(index - 1, start, _verb(verbs), EditKind.VERB)
        elif (
            before in ("untuk", "guna", "rangka") and tokens[index].reading.change_chance >= _ASKED
        ):
            is_alone = not any(
                word in (",", "dan", "atau", "serta", "oleh")
                for word in lower[end : end + _LONGEST_PHRASE]
            )
            if is_alone and _object_start(tokens, end, False) == end:
                yield Change(index, end, _verb(verbs), EditKind.VERB)


def _object_start(tokens: Sequence[Token], index: int, is_given: bool) -> int | None:
    """Where the object of an action noun begins, if one surely follows."""
    lower = words(tokens[index : index + _LONGEST_PHRASE])
    if lower[1:] and (lower[0] == "terhadap" or (lower[0] == "kepada" and is_given)):
        return index + 1
    if lower[1:] and lower[0] == "atas":
        return None if lower[1] in group("on_behalf") else index + 1
    if (
        is_given
        or not lower
        or tokens[index].tag != "NOUN"
        or not known_class(lower[0].removesuffix("nya"))
    ):
        return None
    # In "pemeriksaan polisi" and "serangan Israel", the noun is the doer.
    may_be_doer = (
        names_a_person(lower[0])
        or lower[0] in group("collective")
        or lower[0] in group("institution")
    )
    may_be_doer |= any(map(is_active, tokens[index + 1 : index + 2]))
    tells_how = lower[0] in group("manner") or lower[0] in group("time_noun")
    has_later_object = any(word in ("terhadap", "atas") for word in lower)
    is_series = has(words(tokens[index : index + 2 * _LONGEST_PHRASE]), "and") or any(
        a in group("separator") and b in action_nouns() for a, b in pairwise(lower)
    )
    return None if may_be_doer or tells_how or has_later_object or is_series else index


def done_as_verb(clause: Clause) -> Tokens | None:
    """`Pembayaran pajak dilakukan tiap bulan` as `Pajak dibayar tiap bulan`."""
    subject, start, verb = clause.subject, clause.subject_start, clause.verb
    if start is None or verb is None or len(subject) < 2 or clause.words[verb] not in group("done"):
        return None
    if subject[0].word not in action_nouns() or subject[0].is_added or verb + 1 >= clause.end:
        return None
    first = _object_start(subject, 1, False)
    is_plain = not any(
        t.tag in ("VERB", "SCONJ", "CCONJ") or t.word in ("oleh", "kepada", ",") for t in subject
    )
    has_more = any_tagged(clause.tokens[verb:], "CCONJ") and not clause.is_flat(
        verb + 1, clause.end
    )
    if (
        first is None
        or not is_plain
        or has_more
        or (clause.words[verb + 1] in group("object_marker") and clause.words[verb + 1] != "pada")
    ):
        return None
    passive = action_nouns()[subject[0].word][1]
    return joined(
        clause.tokens[:start],
        clause.tokens[start + first : verb],
        passive,
        clause.tokens[verb + 1 :],
        kind=EditKind.VERB,
    )


def made_active(clause: Clause) -> Tokens | None:
    """`Izin itu dicabut oleh Menteri` as `Menteri mencabut izin itu`."""
    subject, start, verb = clause.subject, clause.subject_start, clause.verb
    if start is None or verb is None or clause.words[verb + 1 : verb + 2] != ["oleh"]:
        return None
    active = active_form(clause.words[verb]) if is_passive(clause.tokens[verb]) else None
    end = next(
        (
            i
            for i in range(verb + 2, clause.end)
            if clause.tokens[i].tag not in (*NOMINAL, "ADJ") or clause.words[i] == "secara"
        ),
        clause.end,
    )
    agent, rest = clause.tokens[verb + 2 : end], clause.tokens[end:]
    if not active or clause.words[verb] in group("no_active") or subject[0].is_added:
        return None
    if not (0 < len(agent) <= _LONGEST_PHRASE and length(subject) <= _LONGEST_PHRASE):
        return None
    if end < clause.end and clause.words[end] not in group("after_agent"):
        return None
    # A second predicate would get the wrong subject, and a quantifier the wrong scope.
    has_more = any(
        token.tag in ("CCONJ", "SCONJ") or token.text == "," for token in rest
    ) and not clause.is_flat(end, clause.end)
    is_counted = has(words(subject + agent), "universal", "partial")
    is_limited = has_marker(clause.words[start:verb], "only", "negation", "prohibition", "hedge")
    is_limited |= has_marker(words(rest), "at_most")  # "Sudah dibentuk paling lambat" is a duty.
    if (
        has_more
        or is_counted
        or is_limited
        or any(t.tag in ("VERB", "SCONJ") or t.text == "," for t in subject)
    ):
        return None
    patient: str | Tokens = "dia" if words(subject) == ["ia"] else subject
    helpers = clause.tokens[clause.predicate : verb]
    tokens = joined(
        clause.tokens[:start], agent, helpers, active, patient, rest, kind=EditKind.ACTIVE
    )
    return [
        replace(t, edit=EditKind.ACTIVE) if start <= i < len(tokens) - len(rest) else t
        for i, t in enumerate(tokens)
    ]
