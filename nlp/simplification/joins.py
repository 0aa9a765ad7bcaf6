"""Cuts a sentence where a joining word links two parts, as joiners.tsv lists."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from nlp.corpus import read_table
from nlp.simplification.clauses import Clause
from nlp.simplification.cut_checks import CONDITIONS, FOLLOWS, Cut, is_done
from nlp.simplification.phrasing import Proposal, copied, cut_chance, joined, say, sentence
from nlp.simplification.subjects import subject_again
from nlp.simplification.tokens import Tokens, any_tagged, length
from nlp.simplification.vocabulary import DATA, group, has, has_marker
from nlp.simplification.word_classes import NOMINAL, is_active
from nlp.words.phrases import Phrases, markers

_SHORTEST_FIRST, _SHORTEST_REST = 4, 3


@dataclass(frozen=True, slots=True)
class _Joiner:
    follows: str
    opening: str
    needs: float
    conditions: Sequence[str]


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
            cut = Cut(clause, at, start + (clause.words[start : start + 1] in ([","], [":"])))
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
    if is_open or last.is_in("incomplete"):
        return False
    if is_active(last) and last.word.endswith(("kan", "i")):
        return False  # It shares its object with the next verb.
    if last.tag == "ADV" and not last.is_in("closing_adverb"):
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
        first.tokens[0].tag in NOMINAL and first.is_flat(0, at) and has(first.words, "grading")
    )
    has_verb = clause.words[at] == ";" and any_tagged(first.tokens, "AUX")
    return is_marked and (first.verb is not None or is_graded or has_verb)


def _halves(cut: Cut, joiner: _Joiner) -> list[Tokens] | None:
    clause = cut.clause
    if _is_paired(cut) or _is_inner_result(cut):
        return None
    if not all(CONDITIONS[name](cut) for name in joiner.conditions):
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
    if not FOLLOWS[joiner.follows](cut):
        return None
    return [sentence(clause.tokens[: cut.at]), joined(opening, rest)]


def _opening(cut: Cut, joiner: _Joiner) -> Tokens:
    clause = cut.clause
    text = joiner.opening.removesuffix("~")
    # "Hal itu terjadi setelah bertemu" lacks a doer; "dilakukan" takes over the last one.
    if clause.verb_from(cut.start) is not None and is_done(clause):
        text = text.replace("terjadi", "dilakukan")
    head, star, tail = text.partition("*")
    helpers = clause.tokens[clause.predicate : clause.verb] if star else []
    shared = copied(
        [token for token in helpers if token.word in markers()["must"] or token.word == "akan"]
    )
    own = clause.tokens[cut.at : cut.start] if joiner.opening.endswith("~") else []
    return [*say(head), *shared, *say(tail), *own]


def _closed_series(cut: Cut) -> Tokens:
    """`makan, minum` needs its `dan` once the last of the series has gone."""
    clause = cut.clause
    tokens = clause.tokens[: cut.at]
    for index in reversed(clause.outside(clause.verb or 0, cut.at - 1)):
        if clause.words[index] in group("and"):
            break
        if clause.words[index] == "," and tokens[index + 1].tag == "VERB":
            return joined(tokens[:index], "dan", tokens[index + 1 :])
    return tokens


def _is_inner_result(cut: Cut) -> bool:
    """The result is part of a reason or of a definition, and does not follow from the whole."""
    clause = cut.clause
    told = cut.before[clause.verb :]
    defines = clause.is_copular and has(told, "relative")
    return cut.word in group("result") and (defines or has(told, "cause"))


def _is_paired(cut: Cut) -> bool:
    """The joiner is half of a pair, as in `tidak hanya ... tetapi` or `begitu ... sehingga`."""
    later = cut.clause.words[cut.at :]
    if cut.word in group("result"):
        return has(cut.before, "degree")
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
