"""The conditions that joiners.tsv names, and the checks on what follows a joining word."""

from dataclasses import dataclass
from itertools import pairwise

from nlp.simplification.clauses import Clause
from nlp.simplification.subjects import has_opening_limit
from nlp.simplification.tokens import any_tagged
from nlp.simplification.vocabulary import group, has, has_marker, is_dated, is_rule
from nlp.simplification.word_classes import NOMINAL, is_active, is_passive, is_proper

_SURE_HEAD = 0.6


@dataclass(frozen=True, slots=True)
class Cut:
    """The joining words are `clause.tokens[at:start]`."""

    clause: Clause
    at: int
    start: int

    @property
    def before(self) -> list[str]:
        return self.clause.words[: self.at]

    @property
    def word(self) -> str:
        return self.clause.words[self.at]

    @property
    def rest(self) -> Clause:
        return Clause(self.clause.tokens[self.start :])

    @property
    def continues_main(self) -> bool:
        return self.clause.continues_main(self.at, self.start)


def is_done(clause: Clause) -> bool:
    """Whether the main verb is something that its subject does."""
    verb = clause.tokens[clause.last_verb()]
    return is_active(verb) and not verb.is_in("outcome") and not verb.is_in("stative")


def _is_event(cut: Cut) -> bool:
    clause = cut.clause
    is_state = clause.is_copular and clause.is_flat(clause.last_verb() + 1, cut.at)
    is_general = bool(group("universal").places(cut.before[: clause.verb]))
    is_unreal = "akan" in cut.before or has_marker(cut.before, "negation")
    return not (is_rule(cut.before) or is_unreal or is_state or is_general)


def _is_planned(cut: Cut) -> bool:
    is_order = cut.clause.predicate == 0 or cut.before[0] in group("unasserted")
    enables = has_marker(cut.rest.words, "may") and not has_marker(cut.rest.words, "negation")
    return is_order or enables or "akan" in cut.before or has_marker(cut.before, "must", "should")


def _has_solid_verb(cut: Cut) -> bool:
    """In `air pasang dari laut dan sungai meluap`, `pasang` only looks like the main verb."""
    clause = cut.clause
    verb = clause.tokens[clause.verb or 0]
    is_helped = clause.predicate != clause.verb or verb.tag == "AUX"
    return is_helped or verb.word.startswith(("me", "di", "ber", "ter")) or verb.is_in("trend")


def _is_deed(cut: Cut) -> bool:
    """The last verb is something that one does, or must do."""
    verbs = [t for t in cut.clause.tokens[: cut.at] if is_active(t) or is_passive(t)]
    is_main = cut.continues_main or not has_marker(cut.before, "must", "may")
    # "Sudah dibentuk paling lambat ..." sets a deadline, and reports nothing.
    is_due = cut.word in ("paling", "dalam") and not {"sudah", "telah"}.isdisjoint(cut.before)
    is_action = bool(verbs) and not verbs[-1].is_in("stative")
    if cut.word == "sesuai":
        following = cut.clause.words[cut.start + 1 : cut.start + 3]
        is_action &= not cut.clause.is_copular and (
            following[:1] != ["yang"] or "berlaku" in following
        )
    return is_action and is_main and not (is_due or _is_in_restriction(cut) or _has_two_deeds(cut))


def _has_two_deeds(cut: Cut) -> bool:
    """`dipakai untuk dana yang dibagi dengan ...`: the manner may be that of either verb."""
    told = cut.clause.tokens[cut.clause.verb : cut.at]
    relative = next((i for i, token in enumerate(told) if token.is_in("relative")), len(told))
    return cut.word == "dengan" and any(is_active(t) or is_passive(t) for t in told[relative:])


def _is_in_restriction(cut: Cut) -> bool:
    """In a general statement, all of a relative clause helps to say which ones are meant."""
    clause = cut.clause
    is_relative = group("relative").places(cut.before[clause.verb :]) and not cut.continues_main
    return bool(is_relative) and not (
        is_dated(clause.words) or group("by_the_rules").size_at(clause.words, cut.at)
    )


def _has_no_object(cut: Cut) -> bool:
    return (
        not any(map(is_active, cut.clause.tokens[cut.clause.verb : cut.at])) and cut.continues_main
    )


def _is_caused(cut: Cut) -> bool:
    verb = cut.clause.verb_from(cut.start)
    return verb is not None and cut.clause.words[verb] in group("causing")


def _is_trend(cut: Cut) -> bool:
    tokens = cut.clause.tokens
    sides = (tokens[max(0, cut.at - 4) : cut.at], tokens[cut.start : cut.start + 5])
    has_figures = all(any_tagged(side, "NUM") for side in sides)
    is_trend = bool(group("trend").size_at(cut.clause.words, cut.start))
    is_turning = has(cut.before, "trend") and cut.word == ","
    return has_figures and is_trend and not (is_rule(cut.before) or is_turning)


def _is_adjunct(cut: Cut) -> bool:
    """It tells of the main verb, and completes no other word."""
    clause = cut.clause
    told = cut.before[clause.verb :]
    if cut.word == "untuk" and group("takes_untuk").places(told):
        return False
    if cut.word in group("time_limit") and (told[-1] in group("time_unit") or "yang" in told):
        return False  # 6 bulan setelah ...; or the time of either of two events
    is_purpose = cut.word == "untuk" or cut.word in group("purpose")
    if is_purpose and is_passive(clause.tokens[cut.at - 1]):
        return False  # "Gudang itu dibangun." says nothing without its purpose.
    if is_purpose and any(a == "untuk" and b.startswith("me") for a, b in pairwise(told)):
        return False
    if _is_in_restriction(cut) or clause.attachment_chance(cut.at) < _SURE_HEAD:
        return False
    head = clause.attachments(cut.at)[0]
    # With another verb between, a reader could take "hal itu" for either.
    is_latest = clause.is_flat(max(head, clause.last_verb()) + 1, cut.at) and clause.is_main(head)
    return (
        is_latest
        and clause.tokens[head].tag == "VERB"
        and clause.words[head] not in group("stative")
    )


CONDITIONS = {
    "comma": lambda cut: cut.before[-1] == ",",
    "fact": lambda cut: not is_rule(cut.before),
    "alone": lambda cut: not group("further_adjunct").places(cut.rest.words),
    "figure": lambda cut: cut.clause.tokens[cut.start].tag == "NUM",
    "dated": lambda cut: is_dated(cut.clause.words) or is_proper(cut.clause.subject),
    "planned": _is_planned,
    "solid": _has_solid_verb,
    "deadline": lambda cut: has(cut.rest.words, "time_limit"),
    "event": _is_event,
    "deed": _is_deed,
    "intransitive": _has_no_object,
    "causing": _is_caused,
    "trend": _is_trend,
    "adjunct": _is_adjunct,
}


def _clause_follows(cut: Cut) -> bool:
    clause, rest = cut.clause, cut.rest
    if rest.verb is None or rest.words[0] in group("relative"):
        return False
    if cut.word == "," and rest.words[0] in group("relative_noun"):
        return False
    is_named = any(not token.is_in("partial") for token in rest.subject)
    if rest.words[0] == "maka" or not (is_named or rest.words[rest.verb] in group("existing")):
        return False
    if cut.word == ";" or cut.word in group("contrast"):
        return cut.before[-1] == "," or cut.word == ";" or "yang" not in cut.before[clause.verb :]
    if clause.tokens[cut.at].tag == "SCONJ":
        return clause.is_parsed or cut.before[-1] == "," or cut.continues_main
    if not clause.subject or (cut.word == "," and rest.subject_start != 0):
        return False
    # Ia melihat Ani dan Budi pergi: "Budi" may be the second of two nouns.
    is_pronoun = bool(rest.subject) and rest.subject[0].tag == "PRON"
    links = [
        i
        for i in clause.outside(cut.start, cut.start + rest.verb + 1)
        if (clause.head(i) or cut.start) < cut.at and clause.tokens[i].tag in NOMINAL
    ]
    is_sure = is_pronoun or (
        not links
        and cut.continues_main
        and clause.tokens[cut.start + rest.verb].reading.head_chance > _SURE_HEAD
    )
    return is_sure and not has_opening_limit(clause)


def _stands_apart(cut: Cut) -> bool:
    """The rest hangs from one place only, so no later part of the main clause goes with it."""
    clause = cut.clause
    later = (
        clause.verb_from(i + 1)
        for i in clause.outside(cut.start)
        if clause.tokens[i].tag == "CCONJ" or clause.words[i] == ","
    )
    rejoins = any(verb and (clause.head(verb) or 0) < cut.at for verb in later)
    rest = clause.words[cut.start :]
    turns = ";" in rest or any(
        b in group("contrast") or (a == "," and b in group("then")) for a, b in pairwise(rest)
    )
    return len({head for head in clause.attachments(cut.start) if head < cut.at}) <= 1 and not (
        rejoins or turns or clause.resumes_after(cut.start)
    )


def _action_follows(cut: Cut) -> bool:
    verb = cut.clause.verb_from(cut.start)
    is_action = verb is not None and cut.clause.words[verb].startswith(("me", "be"))
    return is_action and _stands_apart(cut)


def _noun_follows(cut: Cut) -> bool:
    return (
        cut.clause.tokens[cut.start].tag in NOMINAL and cut.rest.verb is None and _stands_apart(cut)
    )


def _list_follows(cut: Cut) -> bool:
    tokens = cut.clause.tokens
    is_list = any(word in (",", "dan", "atau", "serta") for word in cut.rest.words)
    names_a_kind = (
        tokens[cut.at - 1].tag in ("NOUN", "ADJ", "PUNCT") and tokens[cut.start].tag in NOMINAL
    )
    compares = has(cut.before, "comparing")
    # In `buah seperti apel dan pir yang diimpor`, the last clause may limit the whole kind.
    is_limited = cut.before[-1] != "," and has(cut.rest.words, "relative")
    return is_list and names_a_kind and not (compares or is_limited) and cut.rest.verb is None


def _anything_follows(cut: Cut) -> bool:
    clause = cut.clause
    # "Hal itu terjadi setelah jatuh" would not say who fell.
    has_no_subject = any_tagged(cut.rest.tokens, "VERB") and not cut.rest.subject
    lacks_doer = cut.word in group("time_limit") and has_no_subject and not is_done(clause)
    return (
        clause.words[cut.start] not in group("demonstrative")
        and not lacks_doer
        and _stands_apart(cut)
    )


FOLLOWS = {
    "clause": _clause_follows,
    "action": _action_follows,
    "noun": _noun_follows,
    "list": _list_follows,
    "anything": _anything_follows,
}
