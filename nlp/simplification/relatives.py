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
from nlp.simplification.tokens import Tokens, all_tagged, length, words
from nlp.simplification.vocabulary import group, has, has_marker, is_dated, is_rule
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
    has_day = not clause.is_copular and has(rest, "day")
    turns = has(rest, "contrast")
    # 18 Mei 2010 yang disutradarai ...: a date has no relative clause, so this is a second one.
    is_series |= any(
        a.tag == "NUM" and b.is_in("relative") for a, b in pairwise(clause.tokens[cut:])
    )
    turns |= ";" in rest or _may_rejoin(clause, cut) or (",", "yang") in pairwise(rest)
    # dibentuk tim yang ... dengan memperhatikan ...: this tells how the main thing is done.
    turns |= not clause.is_copular and bool(group("by_the_rules").places(rest))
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
    # After a date, an active verb is more likely the subject's.
    tells_of_event |= (
        clause.tokens[span.stop - 1].tag == "NUM"
        and is_active(clause.tokens[verb])
        and not clause.is_copular
    )
    is_verb = clause.tokens[verb].tag in ("VERB", "AUX")
    return joined(again, rest) if is_verb and not tells_of_event else None


def _is_particular(clause: Clause, span: range, verb: int | None) -> bool:
    """Whether the noun means certain ones already, so that the clause does not pick them out."""
    phrase = clause.tokens[span.start : span.stop]
    if has(words(phrase), "narrowing"):
        return False
    if clause.words[span.stop] == "," or is_proper(phrase):
        return True
    if len(phrase) < 2 or (verb and clause.words[verb] in group("comparing")):
        return False
    if clause.is_copular and span.start == clause.last_verb() + 1:
        return True
    if verb and clause.words[verb] in group("describing"):
        return True
    is_counted = phrase[0].tag == "NUM" or phrase[0].is_in("article")
    return is_counted and is_dated(clause.words) and not is_rule(clause.words[: span.start])


def _naming(clause: Clause, cut: int, rest: Tokens) -> Tokens | None:
    span = _antecedent(clause, cut)
    again = span and mention(clause.tokens[span.start : span.stop])
    if not again or rest[0].tag not in (*_NOUNS, "NUM", "DET") or Clause(rest).verb is not None:
        return None
    return joined(again, "adalah", rest) if again[-1].is_in("anaphor") else None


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
    is_only = is_predicate and all_tagged(clause.tokens[start:cut], *_NOUNS, "ADJ", "DET")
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
    is_place = bool(links) or inside[-1].is_in("place") or inside[-1].is_in("nation")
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
    if noun.tag == "PROPN" and noun.is_in("title") and not is_rule(clause.words):
        return say("ia")
    if is_human and subject and subject[0].tag == "PRON":
        return copied(subject[:1])
    if is_human and is_personal_name(subject[:2]) and not is_rule(clause.words):
        return mention(subject[:1], is_person=True)
    if noun.is_in("empty_noun"):
        return None
    is_several = has(lower, "and")
    return (None if is_several or is_proper(phrase) else mention(phrase)) or subject_mention(clause)
