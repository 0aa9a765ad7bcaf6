"""Cuts a sentence where a joining word links two clauses, as joiners.tsv and openers.tsv list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from nlp.corpus import read_table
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
from nlp.simplification.tokens import Token, Tokens, length, words
from nlp.simplification.vocabulary import DATA, Phrases, group, has_marker, is_rule
from nlp.simplification.word_classes import NOMINAL, is_active, is_passive

_SHORTEST_HALF = 4
_OBJECT_TAGS = ("NOUN", "PROPN", "PRON", "DET")


@dataclass(frozen=True, slots=True)
class _Joiner:
    follows: str
    opening: str
    needs: float
    conditions: Sequence[str]


@cache
def _table(name: str) -> tuple[Phrases, dict[str, list[_Joiner]]]:
    joiners = defaultdict(list)
    for phrase, *row in read_table(DATA / name):
        follows, opening, needs, *conditions = row if name == "joiners.tsv" else ["", *row]
        joiner = _Joiner(follows, opening.strip("-"), float(needs), "".join(conditions).split())
        joiners[phrase].append(joiner)
    return Phrases(joiners), joiners


def at_joiners(clause: Clause) -> Iterator[Proposal]:
    if clause.verb is None:
        return
    phrases, joiners = _table("joiners.tsv")
    for cut in clause.outside(clause.verb + 1):
        if not _is_complete(clause, cut):
            continue
        for phrase in phrases.matches(clause.words, cut):
            start = cut + len(phrase)
            start += clause.words[start : start + 1] == [","]
            if length(clause.tokens[start:]) < _SHORTEST_HALF - 1:
                continue
            for joiner in joiners[" ".join(phrase)]:
                if halves := _halves(clause, cut, start, joiner):
                    chance = cut_chance(clause.tokens, cut, max(start, cut + 1 + (phrase == [","])))
                    yield Proposal(halves, chance, joiner.needs)
                    break


def _is_complete(clause: Clause, cut: int) -> bool:
    """Whether the words before `cut` can stand alone."""
    last = clause.tokens[cut - 2 if clause.words[cut - 1] == "," else cut - 1]
    if last.tag in ("ADP", "SCONJ", "CCONJ", "AUX") or last.word in group("incomplete"):
        return False
    if is_active(last) and last.word.endswith(("kan", "i")):
        return False  # It shares its object with the next verb.
    if last.tag == "ADV" and last.word not in ("lalu", "saja", "lagi", "sebelumnya", "sekarang"):
        return False
    return length(clause.tokens[:cut]) >= _SHORTEST_HALF and ":" not in clause.words[:cut]


def _halves(clause: Clause, cut: int, start: int, joiner: _Joiner) -> list[Tokens] | None:
    if not all(_holds(condition, clause, cut, start) for condition in joiner.conditions):
        return None
    if _is_paired(clause, cut):
        return None
    first, rest = clause.tokens[:cut], clause.tokens[start:]
    opening: list[str | Tokens] = [joiner.opening.removesuffix("~")]
    if joiner.opening.endswith("~"):
        opening.append(clause.tokens[cut:start])
    if joiner.follows == "predicate":
        if (again := _subject_again(clause, cut, start)) is None:
            return None
        return [sentence(_closed_series(clause, cut)), joined(*opening, again, rest)]
    if not _FOLLOWS[joiner.follows](clause, cut, start):
        return None
    return [sentence(first), joined(*opening, rest)]


def _is_paired(clause: Clause, cut: int) -> bool:
    """The joiner is the second half of a pair, as in `tidak hanya ... tetapi` or `begitu ... sehingga`."""
    earlier, word = clause.words[:cut], clause.words[cut]
    if word in group("result"):
        return any(other in group("degree") for other in earlier)
    if word in group("cause"):
        return (
            "maka" in clause.words[cut:]
            or any(w in group("contrast") or w == "melainkan" for w in clause.words[cut:])
            and has_marker(earlier, "negation")
        )
    if clause.tokens[cut].tag == "CCONJ" or word == ",":
        return any(
            earlier[i] != "baik" or "maupun" in clause.words[cut:]
            for i in group("correlative").places(earlier)
        )
    return False


def _holds(condition: str, clause: Clause, cut: int, start: int) -> bool:
    assert clause.verb is not None
    before = clause.words[:cut]
    match condition:
        case "comma":
            return before[-1] == ","
        case "fact":
            return not is_rule(before)
        case "event":
            is_planned = "akan" in before or clause.is_copular or has_marker(before, "negation")
            return not (
                is_rule(before) or is_planned or group("universal").places(before[: clause.verb])
            )
        case "intransitive":
            return not any(
                map(is_active, clause.tokens[clause.verb : cut])
            ) and clause.continues_main(cut, start)
        case "causing":
            verb = clause.verb_from(start)
            return verb is not None and clause.words[verb] in group("causing")
        case "trend":
            has_figure = any(token.tag == "NUM" for token in clause.tokens[max(0, cut - 4) : cut])
            is_measured = any(token.tag == "NUM" for token in clause.tokens[start : start + 5])
            is_trend = bool(group("trend").size_at(clause.words, start))
            return has_figure and is_measured and is_trend and not is_rule(before)
    is_complement = clause.words[cut] == "untuk" and group("takes_untuk").places(
        before[clause.verb :]
    )
    return not is_complement and not clause.is_copular and clause.continues_main(cut, start)


def _clause_follows(clause: Clause, cut: int, start: int) -> bool:
    rest = Clause(clause.tokens[start:])
    if rest.verb is None or rest.words[0] in group("relative"):
        return False
    if not rest.subject and rest.words[rest.verb] not in ("ada", "terdapat"):
        return False
    if clause.tokens[cut].tag == "SCONJ" or clause.words[cut] in group("contrast"):
        # Within a relative clause, a cause or a result is not the main clause's.
        return (
            "yang" not in clause.words[clause.verb : cut]
            or clause.words[cut - 1] == ","
            or clause.continues_main(cut, start)
        )
    if clause.words[cut] == ";":
        return True
    # Ia melihat Ani dan Budi pergi: "Budi" may be the second of two nouns.
    is_pronoun = bool(rest.subject) and rest.subject[0].tag == "PRON"
    joins_nouns = any(
        clause.tokens[head].tag in NOMINAL and clause.head(head) is not None
        for head in clause.attachments(start)
    )
    return (
        clause.continues_main(cut, start)
        and (is_pronoun or not joins_nouns)
        and not _has_opening_limit(clause)
    )


def _has_opening_limit(clause: Clause) -> bool:
    """In a rule, words before the subject say when it holds, for all that follows."""
    opening = clause.tokens[: clause.subject_start or 0]
    return is_rule(clause.words) and any(
        token.tag in ("ADP", "SCONJ") and not token.is_added for token in opening
    )


def _is_adjunct(clause: Clause, cut: int, start: int) -> bool:
    """The rest hangs from one place only, so no later part of the main clause goes with it."""
    heads = set(clause.attachments(start)) - set(range(cut, start))
    later = (
        i
        for i in clause.outside(start)
        if clause.tokens[i].tag == "CCONJ" and clause.verb_from(i + 1) is not None
    )
    rejoins = any(
        (head := clause.head(clause.verb_from(i + 1) or i)) is None or head < cut for i in later
    )
    return (
        len(heads) <= 1
        and not rejoins
        and not any(w in group("contrast") for w in clause.words[start:])
    )


def _action_follows(clause: Clause, cut: int, start: int) -> bool:
    verb = clause.verb_from(start)
    return verb is not None and is_active(clause.tokens[verb]) and _is_adjunct(clause, cut, start)


def _noun_follows(clause: Clause, cut: int, start: int) -> bool:
    is_loose = clause.words[cut] == "termasuk" or clause.continues_main(cut, start)
    has_verb = Clause(clause.tokens[start:]).verb is not None
    return (
        clause.tokens[start].tag in NOMINAL
        and is_loose
        and not has_verb
        and _is_adjunct(clause, cut, start)
    )


def _list_follows(clause: Clause, cut: int, start: int) -> bool:
    before = clause.tokens[cut - 1]
    is_list = any(word in (",", "dan", "atau", "serta") for word in clause.words[start:])
    names_a_kind = before.tag in ("NOUN", "ADJ", "PUNCT") and clause.tokens[start].tag in NOMINAL
    compares = any(
        word in ("sama", "mirip", "tampak", "terlihat", "terasa") for word in clause.words[:cut]
    )
    return is_list and names_a_kind and not compares and Clause(clause.tokens[start:]).verb is None


def _anything_follows(clause: Clause, cut: int, start: int) -> bool:
    is_loose = clause.tokens[cut].tag != "SCONJ" or clause.continues_main(cut, start)
    return (
        is_loose
        and clause.words[start] not in group("demonstrative")
        and _is_adjunct(clause, cut, start)
    )


_FOLLOWS = {
    "clause": _clause_follows,
    "action": _action_follows,
    "noun": _noun_follows,
    "list": _list_follows,
    "anything": _anything_follows,
}


def subject_mention(clause: Clause) -> Tokens | None:
    """The clause's subject in short; a name that the sentence says is a person's becomes `ia`."""
    subject = clause.subject
    if not subject or clause.verb is None:
        return None
    name = subject[
        : next((i for i, token in enumerate(subject) if token.text in "(,"), len(subject))
    ]
    following = clause.words[clause.verb : clause.verb + 3]
    is_human = (
        "seorang" in following
        or following[0] in ("lahir", "menikah", "dilahirkan")
        or (clause.is_copular and following[1:2] and following[1] in group("title"))
    )
    again = mention(subject, is_person=bool(is_human) and is_personal_name(name))
    if again and again[-1].word in group("demonstrative") and words(again) != words(subject):
        # "That regency" would be unclear once a second one has been named.
        if again[0].word in clause.words[clause.verb :] and not clause.is_copular:
            return copied(subject) if len(subject) <= _SHORTEST_HALF else None
    return again


def _subject_again(clause: Clause, cut: int, start: int) -> Tokens | None:
    """What a second predicate needs before it: the subject, and the helper words that it shares."""
    assert clause.predicate is not None and clause.verb is not None
    second = clause.verb_from(start)
    if second is None or not clause.continues_main(cut, start) or _has_opening_limit(clause):
        return None
    last = clause.last_verb()
    one, two = clause.tokens[last], clause.tokens[second]
    if length(clause.tokens[last + 1 : cut]) < 2 or (again := subject_mention(clause)) is None:
        return None
    if is_active(one) and is_passive(two) and two.word not in group("personal_passive"):
        return None
    if is_rule(clause.words) and _limits_both(clause.words[second:]):
        return None
    if clause.words[cut] not in (",", "serta", "dan", "sekaligus", "lalu", "kemudian"):
        return again
    helpers = clause.tokens[start:second]
    shared: Tokens = []
    if not any(token.tag == "AUX" for token in clause.tokens[start : second + 1]):
        shared = [
            t for t in clause.tokens[clause.predicate : clause.verb] if t.word in group("carried")
        ]
        if last != clause.verb and one.word[:2] == two.word[:2]:
            shared += clause.tokens[clause.verb : last]
    is_plain_and = start == cut + 1 and clause.words[cut] not in ("lalu", "kemudian")
    adds = (
        is_plain_and
        and (bool(shared) or is_active(one) == is_active(two))
        and not clause.is_copular
    )
    adds = adds and not any(token.word in group("sequence") for token in helpers)
    return joined(again, "juga" * adds, copied(shared))


def _limits_both(rest: list[str]) -> bool:
    return has_marker(rest, "at_most", "at_least") or bool(group("time_limit").places(rest))


def _closed_series(clause: Clause, cut: int) -> Tokens:
    """`makan, minum` needs its `dan` once the last of the series has gone."""
    assert clause.verb is not None
    tokens = clause.tokens[:cut]
    for index in reversed(clause.outside(clause.verb, cut - 1)):
        if clause.words[index] in group("and"):
            break
        if clause.words[index] == "," and tokens[index + 1].tag == "VERB":
            return joined(tokens[:index], "dan", tokens[index + 1 :])
    return tokens


def after_opening_clause(clause: Clause) -> Iterator[Proposal]:
    """`Karena A, B` as `A. Karena itu, B`."""
    phrases, openers = _table("openers.tsv")
    phrase = next(iter(phrases.matches(clause.words, 0)), None)
    commas = [
        i for i in clause.outside(0, clause.subject_start or 0) if clause.words[i] in (",", "maka")
    ]
    if not phrase or not commas or clause.subject_start is None or clause.predicate is None:
        return
    (opener,) = openers[" ".join(phrase)]
    first = Clause(clause.tokens[len(phrase) : commas[0]])
    start = commas[0] + 1
    while clause.words[start] in ("maka", ",") or clause.words[start] in group("contrast"):
        start += 1
    is_general = is_rule(clause.words) or "akan" in clause.words
    if (
        first.verb is None
        or first.end < 3
        or start != clause.subject_start
        or (opener.conditions and is_general)
    ):
        return
    if opener.needs == 0 and is_rule(clause.words[start:]) and not first.subject:
        return
    chance = cut_chance(clause.tokens, commas[0], start + 1)
    rest = clause.tokens[start:]
    if (
        first.subject
        and first.subject[0].word not in ("ia", "dia", "mereka")
        or clause.subject[0].tag == "PRON"
        and first.subject
    ):
        yield Proposal([sentence(first.tokens), joined(opener.opening, rest)], chance, opener.needs)
    elif first.predicate == 0 and clause.is_parsed and (again := subject_mention(clause)):
        if is_passive(first.tokens[first.verb]) and not _is_same_patient(first, clause):
            return
        halves = [
            sentence(clause.subject, first.tokens),
            joined(opener.opening, again, clause.tokens[clause.predicate :]),
        ]
        yield Proposal(halves, chance, max(opener.needs, 0.1))


def _is_same_patient(first: Clause, main: Clause) -> bool:
    """`Setelah diperiksa, polisi ...` does not say that the police were examined."""
    assert main.verb is not None
    verb: Token = main.tokens[main.verb]
    return not is_active(verb) or first.words[first.verb or 0] in group("personal_passive")
