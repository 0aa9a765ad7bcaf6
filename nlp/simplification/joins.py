"""Cuts a sentence where a joining word links two parts, as joiners.tsv lists."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from nlp.corpus import read_table
from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal, copied, cut_chance, joined, say, sentence
from nlp.simplification.subjects import has_opening_limit, subject_again
from nlp.simplification.tokens import Tokens, length
from nlp.simplification.vocabulary import DATA, group, has_marker, is_dated, is_rule
from nlp.simplification.word_classes import NOMINAL, is_active, is_passive, is_proper
from nlp.words.phrases import Phrases, markers

_SHORTEST_FIRST, _SHORTEST_REST = 4, 3
_SURE_HEAD = 0.6


@dataclass(frozen=True, slots=True)
class _Joiner:
    follows: str
    opening: str
    needs: float
    conditions: Sequence[str]


@dataclass(frozen=True, slots=True)
class _Cut:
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


@cache
def _joiners() -> tuple[Phrases, dict[str, list[_Joiner]]]:
    joiners = defaultdict(list)
    for phrase, follows, opening, needs, *conditions in read_table(DATA / "joiners.tsv"):
        joiner = _Joiner(follows, opening.strip("-"), float(needs), "".join(conditions).split())
        joiners[phrase].append(joiner)
    return Phrases(joiners), joiners


def at_joiners(clause: Clause) -> Iterator[Proposal]:
    phrases, joiners = _joiners()
    for at in clause.outside(1):
        matches = phrases.matches(clause.words, at)
        if not matches or not _is_complete(clause, at):
            continue
        for phrase in matches:
            start = at + len(phrase)
            cut = _Cut(clause, at, start + (clause.words[start : start + 1] in ([","], [":"])))
            rows = joiners[" ".join(phrase)]
            if (
                length(clause.tokens[at if "~" in rows[0].opening else cut.start :])
                < _SHORTEST_REST
            ):
                continue
            chance = cut_chance(clause.tokens, at, cut.start + (not clause.tokens[at].is_word))
            for joiner in rows:
                if halves := _halves(cut, joiner):
                    yield Proposal(halves, chance, joiner.needs)
                    break


def _is_complete(clause: Clause, at: int) -> bool:
    """Whether the words before `at` can stand alone."""
    last = clause.tokens[at - 2 if clause.words[at - 1] == "," else at - 1]
    is_open = last.tag in ("ADP", "SCONJ", "CCONJ", "AUX") and last.word != "atas"
    if is_open or last.word in group("incomplete"):
        return False
    if is_active(last) and last.word.endswith(("kan", "i")):
        return False  # It shares its object with the next verb.
    if last.tag == "ADV" and last.word not in group("closing_adverb"):
        return False
    if length(clause.tokens[:at]) < _SHORTEST_FIRST or any(
        clause.words[i] == ":" for i in clause.outside(0, at)
    ):
        return False
    if clause.verb is not None and clause.verb < at:
        return True
    is_marked = clause.words[at] == ";" or clause.words[at] in group("contrast")
    first = Clause(clause.tokens[:at])
    # Panen tahun ini lebih baik, tetapi ...: an adjective is the predicate.
    is_graded = (
        first.tokens[0].tag in NOMINAL
        and first.is_flat(0, at)
        and any(word in group("grading") for word in first.words)
    )
    has_verb = clause.words[at] == ";" and any(token.tag == "AUX" for token in first.tokens)
    return is_marked and (first.verb is not None or is_graded or has_verb)


def _halves(cut: _Cut, joiner: _Joiner) -> list[Tokens] | None:
    clause = cut.clause
    if _is_paired(cut) or not all(_CONDITIONS[name](cut) for name in joiner.conditions):
        return None
    if clause.tokens[0].is_added and joiner.opening.lower().startswith(clause.words[0]):
        return None  # A second "hal itu" or "sebab" would point to the wrong thing.
    if (
        clause.tokens[0].is_added
        and clause.words[0] in ("sebab", "tujuannya")
        and cut.word in group("adding")
    ):
        return None  # What follows is still part of the reason.
    opening, rest = _opening(cut, joiner), clause.tokens[cut.start :]
    if joiner.follows == "predicate":
        again = subject_again(clause, cut.at, cut.start)
        return [sentence(_closed_series(cut)), joined(opening, again, rest)] if again else None
    if not _FOLLOWS[joiner.follows](cut):
        return None
    return [sentence(clause.tokens[: cut.at]), joined(opening, rest)]


def _opening(cut: _Cut, joiner: _Joiner) -> Tokens:
    clause = cut.clause
    text = joiner.opening.removesuffix("~")
    # "Hal itu terjadi setelah bertemu" lacks a doer; "dilakukan" takes over the last one.
    if clause.verb_from(cut.start) is not None and _is_done(clause):
        text = text.replace("terjadi", "dilakukan")
    head, star, tail = text.partition("*")
    helpers = clause.tokens[clause.predicate : clause.verb] if star else []
    shared = copied(
        [token for token in helpers if token.word in markers()["must"] or token.word == "akan"]
    )
    own = clause.tokens[cut.at : cut.start] if joiner.opening.endswith("~") else []
    return [*say(head), *shared, *say(tail), *own]


def _is_done(clause: Clause) -> bool:
    """Whether the main verb is something that its subject does."""
    verb = clause.tokens[clause.last_verb()]
    return (
        is_active(verb) and verb.word not in group("outcome") and verb.word not in group("stative")
    )


def _closed_series(cut: _Cut) -> Tokens:
    """`makan, minum` needs its `dan` once the last of the series has gone."""
    clause = cut.clause
    tokens = clause.tokens[: cut.at]
    for index in reversed(clause.outside(clause.verb or 0, cut.at - 1)):
        if clause.words[index] in group("and"):
            break
        if clause.words[index] == "," and tokens[index + 1].tag == "VERB":
            return joined(tokens[:index], "dan", tokens[index + 1 :])
    return tokens


def _is_paired(cut: _Cut) -> bool:
    """The joiner is half of a pair, as in `tidak hanya ... tetapi` or `begitu ... sehingga`."""
    later = cut.clause.words[cut.at :]
    if cut.word in group("result"):
        return any(word in group("degree") for word in cut.before)
    if cut.word == "dengan":
        return "antara" in cut.before
    if cut.word in group("cause"):
        is_corrected = any(word in group("contrast") or word == "melainkan" for word in later)
        return "maka" in later or (is_corrected and has_marker(cut.before, "negation"))
    if cut.clause.tokens[cut.at].tag == "CCONJ" or cut.word == ",":
        halves = [cut.before[index] for index in group("correlative").places(cut.before)]
        is_open = "antara" in halves and "dan" not in cut.before and "dengan" not in cut.before
        return (
            is_open
            or any(half not in ("baik", "antara") for half in halves)
            or ("baik" in halves and "maupun" in later)
        )
    return False


def _is_event(cut: _Cut) -> bool:
    clause = cut.clause
    is_state = clause.is_copular and clause.is_flat(clause.last_verb() + 1, cut.at)
    is_general = bool(group("universal").places(cut.before[: clause.verb]))
    is_unreal = "akan" in cut.before or has_marker(cut.before, "negation")
    return not (is_rule(cut.before) or is_unreal or is_state or is_general)


def _is_planned(cut: _Cut) -> bool:
    is_order = cut.clause.predicate == 0 or cut.before[0] in group("unasserted")
    return is_order or "akan" in cut.before or has_marker(cut.before, "must", "should")


def _has_solid_verb(cut: _Cut) -> bool:
    """In `air pasang dari laut dan sungai meluap`, `pasang` only looks like the main verb."""
    clause = cut.clause
    verb = clause.tokens[clause.verb or 0]
    is_helped = clause.predicate != clause.verb or verb.tag == "AUX"
    return (
        is_helped or verb.word.startswith(("me", "di", "ber", "ter")) or verb.word in group("trend")
    )


def _is_deed(cut: _Cut) -> bool:
    """The last verb is something that one does, or must do."""
    verbs = [t for t in cut.clause.tokens[: cut.at] if is_active(t) or is_passive(t)]
    is_main = cut.continues_main or not has_marker(cut.before, "must", "may")
    # "Sudah dibentuk paling lambat ..." sets a deadline, and reports nothing.
    is_due = cut.word in ("paling", "dalam") and not {"sudah", "telah"}.isdisjoint(cut.before)
    is_action = bool(verbs) and verbs[-1].word not in group("stative")
    if cut.word == "sesuai":
        following = cut.clause.words[cut.start + 1 : cut.start + 3]
        is_action &= not cut.clause.is_copular and (
            following[:1] != ["yang"] or "berlaku" in following
        )
    return is_action and is_main and not (is_due or _is_in_restriction(cut))


def _is_in_restriction(cut: _Cut) -> bool:
    """In a general statement, all of a relative clause helps to say which ones are meant."""
    clause = cut.clause
    is_relative = group("relative").places(cut.before[clause.verb :]) and not cut.continues_main
    return bool(is_relative) and not (
        is_dated(clause.words) or group("by_the_rules").size_at(clause.words, cut.at)
    )


def _has_no_object(cut: _Cut) -> bool:
    return (
        not any(map(is_active, cut.clause.tokens[cut.clause.verb : cut.at])) and cut.continues_main
    )


def _is_caused(cut: _Cut) -> bool:
    verb = cut.clause.verb_from(cut.start)
    return verb is not None and cut.clause.words[verb] in group("causing")


def _is_trend(cut: _Cut) -> bool:
    tokens = cut.clause.tokens
    sides = (tokens[max(0, cut.at - 4) : cut.at], tokens[cut.start : cut.start + 5])
    has_figures = all(any(token.tag == "NUM" for token in side) for side in sides)
    is_trend = bool(group("trend").size_at(cut.clause.words, cut.start))
    is_turning = any(word in group("trend") for word in cut.before) and cut.word == ","
    return has_figures and is_trend and not (is_rule(cut.before) or is_turning)


def _is_adjunct(cut: _Cut) -> bool:
    """It tells of the main verb, and completes no other word."""
    clause = cut.clause
    told = cut.before[clause.verb :]
    if cut.word == "untuk" and group("takes_untuk").places(told):
        return False
    if cut.word in group("time_limit") and (told[-1] in group("time_unit") or "yang" in told):
        return False  # 6 bulan setelah ...; or the time of either of two events
    is_purpose = cut.word == "untuk" or cut.word in group("purpose")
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


_CONDITIONS = {
    "comma": lambda cut: cut.before[-1] == ",",
    "fact": lambda cut: not is_rule(cut.before),
    "placed": lambda cut: cut.clause.tokens[cut.start].tag == "ADP",
    "figure": lambda cut: cut.clause.tokens[cut.start].tag == "NUM",
    "dated": lambda cut: is_dated(cut.clause.words) or is_proper(cut.clause.subject),
    "planned": _is_planned,
    "solid": _has_solid_verb,
    "event": _is_event,
    "deed": _is_deed,
    "intransitive": _has_no_object,
    "causing": _is_caused,
    "trend": _is_trend,
    "adjunct": _is_adjunct,
}


def _clause_follows(cut: _Cut) -> bool:
    clause, rest = cut.clause, cut.rest
    if rest.verb is None or rest.words[0] in group("relative"):
        return False
    is_named = any(token.word not in group("partial") for token in rest.subject)
    if rest.words[0] == "maka" or not (is_named or rest.words[rest.verb] in group("existing")):
        return False
    if cut.word == ";" or cut.word in group("contrast"):
        return cut.before[-1] == "," or cut.word == ";" or "yang" not in cut.before[clause.verb :]
    if clause.tokens[cut.at].tag == "SCONJ":
        return clause.is_parsed or cut.before[-1] == "," or cut.continues_main
    if not clause.subject:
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


def _stands_apart(cut: _Cut) -> bool:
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


def _action_follows(cut: _Cut) -> bool:
    verb = cut.clause.verb_from(cut.start)
    is_action = verb is not None and cut.clause.words[verb].startswith(("me", "be"))
    return is_action and _stands_apart(cut)


def _noun_follows(cut: _Cut) -> bool:
    return (
        cut.clause.tokens[cut.start].tag in NOMINAL and cut.rest.verb is None and _stands_apart(cut)
    )


def _list_follows(cut: _Cut) -> bool:
    tokens = cut.clause.tokens
    is_list = any(word in (",", "dan", "atau", "serta") for word in cut.rest.words)
    names_a_kind = (
        tokens[cut.at - 1].tag in ("NOUN", "ADJ", "PUNCT") and tokens[cut.start].tag in NOMINAL
    )
    compares = any(word in group("comparing") for word in cut.before)
    return is_list and names_a_kind and not compares and cut.rest.verb is None


def _anything_follows(cut: _Cut) -> bool:
    clause = cut.clause
    # "Hal itu terjadi setelah jatuh" would not say who fell.
    lacks_doer = (
        cut.word in group("time_limit") and cut.rest.predicate == 0 and not _is_done(clause)
    )
    return (
        clause.words[cut.start] not in group("demonstrative")
        and not lacks_doer
        and _stands_apart(cut)
    )


_FOLLOWS = {
    "clause": _clause_follows,
    "action": _action_follows,
    "noun": _noun_follows,
    "list": _list_follows,
    "anything": _anything_follows,
}
