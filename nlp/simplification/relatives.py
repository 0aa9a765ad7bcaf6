"""Gives a relative clause a sentence of its own, where it only adds to a known thing."""

from collections.abc import Iterator
from itertools import pairwise

from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import (
    Proposal,
    copied,
    cut_chance,
    is_personal_name,
    joined,
    mention,
    say,
    sentence,
)
from nlp.simplification.scopes import restricts
from nlp.simplification.subjects import subject_mention
from nlp.simplification.tokens import Tokens, length, words
from nlp.simplification.vocabulary import group, has_marker, is_dated, is_rule
from nlp.simplification.word_classes import is_active, is_passive, is_proper, names_a_person

_SHORTEST_RELATIVE = 4
_SURE_HEAD, _VERY_SURE_HEAD = 0.5, 0.8
_NOUNS = ("NOUN", "PROPN")
_NEEDS_AFTER_COMMA, _NEEDS = 0.1, 0.2


def closing_relatives(clause: Clause) -> Iterator[Proposal]:
    """`Ia membentuk band yang bernama X` as `Ia membentuk band. Band itu bernama X`."""
    for cut in clause.outside(clause.end if clause.verb is None else clause.verb + 2):
        is_naming = clause.words[cut] in group("namely")
        if not (is_naming or clause.words[cut] in group("relative")):
            continue
        rest = clause.tokens[cut + 1 + (clause.words[cut + 1 : cut + 2] in ([":"], [","])) :]
        after_comma = clause.words[cut - 1] == ","
        last = clause.tokens[cut - 1 - after_comma]
        if length(rest) < _SHORTEST_RELATIVE - is_naming or not runs_to_end(clause, cut):
            continue
        if last.tag not in (*_NOUNS, "ADJ", "NUM", "DET", "PUNCT"):
            continue
        if second := (_naming if is_naming else _relative)(clause, cut, rest):
            needs = _NEEDS_AFTER_COMMA if after_comma else _NEEDS
            yield Proposal(
                [sentence(clause.tokens[:cut]), second], cut_chance(clause.tokens, cut), needs
            )


def runs_to_end(clause: Clause, cut: int) -> bool:
    """Whether all that follows `cut` belongs to the clause that opens there."""
    rest = clause.words[cut + 1 : clause.end]
    is_series = any(
        left in group("separator") and left != "," and right in group("relative")
        for left, right in pairwise(clause.words[clause.verb :])
    )
    has_day = not clause.is_copular and any(word in group("day") for word in rest)
    turns = any(word in group("contrast") for word in rest)
    # 18 Mei 2010 yang disutradarai ...: a date has no relative clause, so this is a second one.
    is_series |= any(
        a.tag == "NUM" and b.word in group("relative") for a, b in pairwise(clause.tokens[cut:])
    )
    turns |= ";" in rest or _may_rejoin(clause, cut)
    resumes = is_series or has_day or turns or clause.resumes_after(cut)
    return len(set(clause.attachments(cut))) == 1 and not resumes


def _may_rejoin(clause: Clause, cut: int) -> bool:
    """A later `dan` with a verb in the other voice may go back to the main subject."""
    own = clause.verb_from(cut + 1)
    later = (
        clause.verb_from(i + 1) for i in clause.outside(cut) if clause.words[i] in group("and")
    )
    voices = {is_passive(clause.tokens[verb]) for verb in (own, *later) if verb}
    return len(voices) > 1 and not clause.is_copular


def _relative(clause: Clause, cut: int, rest: Tokens) -> Tokens | None:
    if restricts(clause.tokens, cut) or not (span := _antecedent(clause, cut)):
        return None
    again = _antecedent_again(clause, span)
    if again and again[-1].tag == "PROPN" and not is_proper(again):
        again += say("itu")
    verb = clause.verb_from(cut + 1)
    if not again or not _is_particular(clause, span, verb):
        return None
    if verb is None:
        # yang jumlahnya dirahasiakan
        subject = Clause(rest).subject
        is_owned = (
            0 < len(subject) <= 3 and subject[0] == rest[0] and subject[-1].word.endswith("nya")
        )
        return joined(rest) if is_owned else None
    # After a comma, "yang menyebabkan" may tell of the whole event.
    tells_of_event = clause.words[cut - 1] == "," and clause.words[verb] in group("causing")
    is_verb = clause.tokens[verb].tag in ("VERB", "AUX")
    return joined(again, rest) if is_verb and not tells_of_event else None


def _is_particular(clause: Clause, span: range, verb: int | None) -> bool:
    """Whether the noun means certain ones already, so that the clause does not pick them out."""
    phrase = clause.tokens[span.start : span.stop]
    if any(token.word in group("narrowing") for token in phrase):
        return False
    if clause.words[span.stop] == "," or is_proper(phrase):
        return True
    if len(phrase) < 2 or (verb and clause.words[verb] in group("comparing")):
        return False
    if clause.is_copular and span.start == clause.last_verb() + 1:
        return True
    if verb and clause.words[verb] in group("describing"):
        return True
    is_counted = phrase[0].tag == "NUM" or phrase[0].word in group("article")
    return is_counted and is_dated(clause.words) and not is_rule(clause.words[: span.start])


def _naming(clause: Clause, cut: int, rest: Tokens) -> Tokens | None:
    span = _antecedent(clause, cut)
    again = span and mention(clause.tokens[span.start : span.stop])
    if not again or rest[0].tag not in (*_NOUNS, "NUM", "DET") or Clause(rest).verb is not None:
        return None
    return joined(again, "adalah", rest) if again[-1].word in group("anaphor") else None


def _antecedent(clause: Clause, cut: int) -> range | None:
    """The noun phrase that the clause at `cut` describes. The tree and the pointer must agree."""
    verb, head = clause.last_verb(), clause.attachments(cut)[0]
    if head <= verb or clause.tokens[head].tag not in _NOUNS:
        return None
    start = head
    while (
        clause.tokens[start - 1].tag in ("DET", "NUM")
        or clause.tokens[start - 1].tag == clause.tokens[head].tag == "PROPN"
    ):
        start -= 1
    pointed = clause.place(clause.tokens[cut].reading.echo)
    is_predicate = clause.is_copular and start == verb + 1
    agrees = pointed is not None and (start <= pointed <= head or (is_predicate and pointed < verb))
    is_only = is_predicate and all(
        t.tag in (*_NOUNS, "ADJ", "DET") for t in clause.tokens[start:cut]
    )
    end = cut - (clause.words[cut - 1] == ",")
    # After another relative clause, this one may describe that one's noun as well.
    is_stacked = group("relative").places(clause.words[verb:cut]) and not is_dated(clause.words)
    agrees = agrees and clause.attachment_chance(cut) > _SURE_HEAD and not is_stacked
    if not (agrees or is_only) or clause.words[start] in group("demonstrative"):
        return None
    if not _is_within_reach(clause, range(head, end), cut):
        return None
    if is_predicate:
        return range(start, end)
    # The last of a series may be described alone, or with all the others.
    is_listed = clause.words[start - 1] in group("separator") or clause.tokens[start - 1].tag in (
        "SCONJ",
        "ADV",
    )
    is_broken = any(
        t.tag in ("CCONJ", "SCONJ") or is_active(t) or is_passive(t)
        for t in clause.tokens[start:end]
    )
    return None if is_listed or is_broken else range(start, end)


def _is_within_reach(clause: Clause, phrase: range, cut: int) -> bool:
    """A nearer noun, as in `induk dari X yang ...` or `lagu X yang ...`, may be the one meant."""
    inside = [clause.tokens[i] for i in clause.outside(phrase.start, phrase.stop)]
    links = {token.word for token in inside if token.tag == "ADP"}
    verb = clause.verb_from(cut + 1)
    if not inside or not links <= group("placing").all:
        return False
    ends_in_name = inside[0].tag != "PROPN" and inside[-1].tag == "PROPN"
    if not (links or ends_in_name):
        is_sure = clause.attachment_chance(cut) > _VERY_SURE_HEAD
        return is_sure or clause.is_copular or clause.words[phrase.stop] == ","
    is_place = (
        bool(links) or inside[-1].word in group("place") or inside[-1].word in group("nation")
    )
    if verb is None or clause.words[verb] in group("of_a_place"):
        return False
    return is_place or (clause.is_copular and is_passive(clause.tokens[verb]))


def _antecedent_again(clause: Clause, span: range) -> Tokens | None:
    phrase = clause.tokens[span.start : span.stop]
    if not (clause.is_copular and span.start == clause.last_verb() + 1):
        return mention(phrase)
    # After `X adalah Y`, either of the two names the same thing.
    noun = next((token for token in phrase if token.tag != "DET"), phrase[0])
    subject, lower = clause.subject, words(phrase)
    is_human = lower[0] == "seorang" or names_a_person(noun.word)
    if (
        set(lower) <= set(words(subject))
        or has_marker(lower, "alternative")
        or {"yang", ","} & set(lower)
    ):
        return None
    if noun.tag == "PROPN" and noun.word in group("title") and not is_rule(clause.words):
        return say("ia")
    if is_human and subject and subject[0].tag == "PRON":
        return copied(subject[:1])
    if is_human and is_personal_name(subject[:2]) and not is_rule(clause.words):
        return mention(subject[:1], is_person=True)
    if noun.word in group("empty_noun"):
        return None
    is_several = any(word in group("and") for word in lower)
    return (None if is_several or is_proper(phrase) else mention(phrase)) or subject_mention(clause)


def subject_relative(clause: Clause) -> Iterator[Proposal]:
    """`Dane, yang hilang, muncul` as `Dane hilang. Dane muncul`."""
    subject, start = clause.subject, clause.subject_start
    at = next((i for i, token in enumerate(subject) if token.word in group("relative")), 0)
    if not at or start is None or clause.predicate is None or clause.levels[start + at]:
        return
    verb = clause.verb_from(start + at + 1)
    noun, inner = joined(subject[:at]), subject[at + 1 :]
    opening, predicate = clause.tokens[:start], clause.tokens[clause.predicate :]
    if (
        verb is None
        or clause.tokens[verb].tag == "ADJ"
        or min(length(inner), length(predicate)) < 2
    ):
        return
    if clause.words[verb] in ("disebut", "disingkat") and clause.is_copular and not opening:
        term = [
            t
            for t in clause.tokens[verb + 1 : start + len(subject)]
            if t.word not in ("dengan", "sebagai")
        ]
        if 0 < len(term) <= 5 and all(token.tag in _NOUNS for token in term):
            yield Proposal([sentence(noun, inner), joined(copied(term), predicate)], 0.5, 0.0)
        return
    if any(a.text == "," and b.tag in ("ADP", "PROPN") for a, b in pairwise(inner)):
        return
    if not _describes_subject(clause, start + at, verb) or any(t.tag == "SCONJ" for t in opening):
        return
    chance = cut_chance(clause.tokens, start + at) + cut_chance(clause.tokens, clause.predicate)
    points_back = inner[-1].word in group("demonstrative") and inner[-2].word not in group(
        "time_noun"
    )
    if points_back and inner[-2].tag == "NOUN":  # It may point to that noun instead.
        points_back = clause.head(start + len(subject) - 1) in range(start, start + at)
    is_name = all(token.tag in ("PROPN", "PUNCT") for token in noun) and not is_rule(clause.words)
    is_known = (
        subject[at - 1].text == ","
        or subject[at - 1].word in group("demonstrative")
        or (is_name and not names_a_person(noun[0].word))
    )
    if points_back:
        noun, inner = noun if is_known else [*noun, inner[-1]], inner[:-1]
    if not (again := mention(noun)) or length(inner) < _SHORTEST_RELATIVE - 1:
        return
    if (is_known or points_back) and not is_rule(clause.words[clause.predicate :]):
        halves = [sentence(noun, inner), joined(opening, again, predicate)]
        yield Proposal(halves, chance, _NEEDS_AFTER_COMMA)


def _describes_subject(clause: Clause, relative: int, verb: int) -> bool:
    """And not a noun inside it, as in `ayah dari anak yang hilang`."""
    start = clause.subject_start or 0
    noun = clause.tokens[start:relative]
    picks = any(
        token.word in group("universal") or token.word in group("narrowing") for token in noun
    )
    if picks or any(token.tag in ("CCONJ", "VERB") for token in noun):
        return False
    if all(token.tag == "PROPN" or not token.is_word for token in noun) or len(noun) == 1:
        return "," not in words(noun[:-1])
    head = clause.head(verb)
    is_first_noun = head is not None and all(
        token.tag in ("DET", "NUM") for token in clause.tokens[start:head]
    )
    pointed = clause.place(clause.tokens[relative].reading.echo)
    return (
        is_first_noun
        and pointed == head
        and not any(token.word in ("dari", ",") for token in noun[:-1])
    )
