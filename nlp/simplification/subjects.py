"""Gives a second predicate its subject again."""

from itertools import pairwise

from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import copied, is_personal_name, joined, mention, say
from nlp.simplification.tokens import Tokens, all_tagged, any_tagged, length, words
from nlp.simplification.vocabulary import group, has, has_marker, is_dated, is_rule
from nlp.simplification.word_classes import is_active, is_passive, is_proper

_LONGEST_COPY = 4
_SURE_HEAD = 0.75


def subject_mention(clause: Clause) -> Tokens | None:
    """The subject in short. A name that the sentence shows to be a person's becomes `ia`."""
    subject = clause.subject
    if not subject or clause.verb is None:
        return None
    name = subject[: next((i for i, t in enumerate(subject) if t.text in "(,"), len(subject))]
    verb, *following = clause.words[clause.verb : clause.verb + 2]
    is_human = verb in group("human_verb") or (
        clause.is_copular and any(word == "seorang" or word in group("title") for word in following)
    )
    if is_rule(clause.words) and len(subject) <= 3 and all_tagged(subject, "NOUN"):
        return copied(subject)  # A rule speaks of all of a kind, not of "that one".
    again = mention(subject, is_person=is_human and is_personal_name(name))
    if group("limiting").places(words(subject)) and is_rule(clause.words):
        return None
    is_restricted = any(a.is_word and b.is_in("relative") for a, b in pairwise(subject))
    if again and is_restricted and not again[-1].is_in("anaphor") and not is_proper(again):
        return again + say("itu")
    if not again or not again[-1].is_in("demonstrative") or words(again) == words(subject):
        return again
    # "That regency" would be unclear once a second one has been named.
    if again[0].word in clause.words[clause.verb :] and not clause.is_copular:
        return copied(subject) if len(subject) <= _LONGEST_COPY else None
    return again


def has_opening_limit(clause: Clause) -> bool:
    """Words before the subject may say when all that follows holds."""
    opening = [token for token in clause.tokens[: clause.subject_start or 0] if not token.is_added]
    if is_rule(clause.words):
        return any_tagged(opening, "ADP", "SCONJ")
    return bool(group("limiting").places(words(opening))) and not is_dated(clause.words)


def subject_again(clause: Clause, cut: int, start: int) -> Tokens | None:
    """What the predicate at `start` needs before it: the subject, and any shared helpers."""
    second = clause.verb_from(start)
    if second is None or not _shares_subject(clause, cut, start, second):
        return None
    if has(clause.words[start : second + 2], "nobody"):
        return None  # In "tak seorang pun tahu", the subject is a new one.
    if (again := subject_mention(clause)) is None:
        return None
    if is_passive(clause.tokens[second]) and not _may_undergo(clause, again, second):
        return None
    joiner = clause.words[cut]
    if joiner not in group("adding") and joiner not in group("then"):
        return again
    shared = _shared_helpers(clause, start, second)
    is_alike = is_active(clause.tokens[clause.last_verb()]) and is_active(clause.tokens[second])
    has_own = has(clause.words[cut:second], "sequence")
    adds = (bool(shared) or is_alike) and not (has_own or clause.is_copular)
    is_event = joiner == "," or clause.words[second] in group("outcome")
    return joined(again, "juga" * (adds and not is_event), copied(shared))


def _shares_subject(clause: Clause, cut: int, start: int, second: int) -> bool:
    last = clause.last_verb()
    if not clause.continues_main(cut, start) or has_opening_limit(clause):
        return False
    if clause.words[cut] == "," and not _is_surely_main(clause, cut, start, second):
        return False
    if length(clause.tokens[last + 1 : cut]) < 2:
        return False  # The two verbs share what follows.
    if "untuk" in clause.words[clause.verb : last] and clause.words[clause.verb or 0] not in group(
        "catenative"
    ):
        return False  # pergi untuk membeli beras dan menjual ayam
    rest = clause.words[second:]
    is_limited = has_marker(rest, "at_most", "at_least") or group("time_limit").places(rest)
    if is_rule(clause.words) and is_limited and clause.words[cut] not in group("contrast"):
        return False
    inner = [i for i in clause.outside(last + 1, cut) if clause.tokens[i].tag == "VERB"]
    if not inner:
        return True
    # Another verb has come between, and the second predicate may be its partner.
    has_own_subject = any(
        clause.tokens[i].reading.role == "nsubj" and clause.words[i] not in group("relative")
        for i in range(last + 1, inner[-1])
    )
    is_partner = clause.words[inner[-1]][:2] == clause.words[second][:2] and clause.head(
        inner[-1]
    ) not in range(clause.verb or 0, last + 1)
    is_partner = is_partner or (
        clause.words[inner[-1] - 1] == "untuk"
        and is_active(clause.tokens[second])
        and second == start
    )
    return (
        not (has_own_subject or is_partner)
        and clause.tokens[second].reading.head_chance > _SURE_HEAD
    )


def _is_surely_main(clause: Clause, cut: int, start: int, second: int) -> bool:
    """With only a comma before it, a predicate may describe the noun just named."""
    head = clause.head(second)
    is_main = head is not None and clause.is_main(head)
    is_name = clause.tokens[cut - 1].tag in ("PROPN", "PUNCT")
    is_aside = (is_name and start != second) or (
        clause.is_copular and clause.tokens[clause.last_verb() + 1].tag == "PROPN"
    )
    is_aside |= clause.words[second] in group("saying")
    return is_main and not is_aside and clause.tokens[second].reading.head_chance > _SURE_HEAD


def _may_undergo(clause: Clause, subject: Tokens, second: int) -> bool:
    """`Ia membuat lagu dan dirilis pada 2005`: loose writing makes the object the subject."""
    if clause.words[second] in group("personal_passive"):
        return True
    first = clause.tokens[clause.last_verb()]
    return (
        is_passive(first)
        or not (is_active(first) or subject[0].tag == "PRON")
        or clause.is_copular
        or first.is_in("stative")
    )


def _shared_helpers(clause: Clause, start: int, second: int) -> Tokens:
    if any_tagged(clause.tokens[start : second + 1], "AUX"):
        return []
    last = clause.last_verb()
    shared = [t for t in clause.tokens[clause.predicate : clause.verb] if t.is_in("carried")]
    is_led = clause.words[clause.verb or 0] in group("catenative")
    is_partner = is_led and clause.words[last][:2] == clause.words[second][:2]
    return shared + clause.tokens[clause.verb : last] * is_partner
