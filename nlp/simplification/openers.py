"""Cuts off a clause that opens a sentence, as openers.tsv lists."""

from collections.abc import Iterator
from functools import cache

from nlp.corpus import read_table
from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal, cut_chance, joined, sentence
from nlp.simplification.subjects import subject_mention
from nlp.simplification.tokens import length, words
from nlp.simplification.vocabulary import DATA, group, has_marker, is_dated, is_rule
from nlp.simplification.word_classes import is_active, is_passive
from nlp.words.phrases import Phrases

_SHORTEST_CLAUSE = 3
_NEEDS_WITHOUT_SUBJECT, _NEEDS_FOR_PURPOSE, _NEEDS_AMONG_COMMAS = 0.1, 0.1, 0.4
# In words: the least for a condition, its result and the two together that is worth a cut.
_LONG_CONDITION, _LONG_RESULT, _LONG_RULE = 7, 7, 22


@cache
def _openers() -> tuple[Phrases, dict[str, list[str]]]:
    rows = {phrase: rest for phrase, *rest in read_table(DATA / "openers.tsv")}
    return Phrases(rows), rows


def _bounds(clause: Clause) -> tuple[int, int] | None:
    """Where the opening clause ends and where the main one starts, if just one mark is between."""
    start = clause.words.index("maka") + 1 if "maka" in clause.words else clause.subject_start
    if start is None and clause.predicate and clause.words[clause.predicate - 1] in (",", "maka"):
        start = clause.predicate
    if not start:
        return None
    while clause.tokens[start - 1].tag == "ADV":
        start -= 1
    end = start
    while clause.words[end - 1] in (",", "maka") or clause.words[end - 1] in group("contrast"):
        end -= 1
    is_whole = not any(
        clause.tokens[i + 1].tag in ("SCONJ", "ADP")
        for i in clause.outside(0, end)
        if clause.words[i] == ","
    )
    is_whole = is_whole or "maka" in clause.words
    return (end, start) if _SHORTEST_CLAUSE < end < start and is_whole else None


def opening_clause(clause: Clause) -> Iterator[Proposal]:
    """`Karena A, B` as `A. Karena itu, B`."""
    phrases, rows = _openers()
    size, bounds = phrases.size_at(clause.words, 0), _bounds(clause)
    is_participle = clause.is_parsed and clause.tokens[0].tag == "VERB" and is_dated(clause.words)
    if not (size or is_participle) or not bounds or not clause.subject:
        return
    end, start = bounds
    opening, needs, *conditions = rows[" ".join(clause.words[:size])] if size else ("", "0.3")
    first = Clause(clause.tokens[size:end])
    is_general = is_rule(clause.words) or "akan" in clause.words
    if first.verb is None or (conditions and is_general) or "," in first.words[: first.verb]:
        return
    chance = cut_chance(clause.tokens, end, start + 1)
    # With a second comma, the opening clause may run on to it.
    is_clear = not any(clause.words[i] == "," for i in clause.outside(start))
    least = float(needs) if is_clear else _NEEDS_AMONG_COMMAS
    if first.subject:
        # A pronoun here may stand for the main subject, which is named only later.
        if not first.subject[0].is_in("anaphor") or clause.subject[0].tag == "PRON":
            halves = [sentence(first.tokens), joined(opening, clause.tokens[start:])]
            yield Proposal(halves, chance, least)
        return
    is_shared = (
        first.predicate == 0 and start == clause.subject_start and _is_same_subject(first, clause)
    )
    if is_shared and not is_general and (again := subject_mention(clause)):
        rest = clause.tokens[clause.predicate :]
        halves = [sentence(clause.subject, first.tokens), joined(opening, again, rest)]
        yield Proposal(halves, chance, max(least, _NEEDS_WITHOUT_SUBJECT))


def _is_same_subject(first: Clause, main: Clause) -> bool:
    """`Setelah diperiksa, polisi menahan ...` does not say that the police were examined."""
    one, two = first.tokens[first.last_verb()], main.tokens[main.last_verb()]
    if has_marker(first.words, "source", "hedge") or one.is_in("impersonal"):
        return False
    if is_passive(one):
        return not is_active(two) or one.is_in("personal_passive")
    is_undergone = is_passive(two) and not two.is_in("personal_passive")
    return one.tag == "VERB" and not is_undergone and not one.is_in("existing")


def opening_purpose(clause: Clause) -> Iterator[Proposal]:
    """`Untuk A, B` as `B. Tujuannya untuk A`. With a modal, A says when B holds, so it stays."""
    size = 1 if clause.words[0] == "untuk" else group("purpose").size_at(clause.words, 0)
    bounds = _bounds(clause)
    if not size or not bounds or clause.is_copular or not clause.subject:
        return
    end, start = bounds
    main = clause.words[start:]
    is_tangled = "," in words(clause.subject) or any(map(is_passive, clause.tokens[:end]))
    # If a later part has been cut off, the purpose would come between the two.
    if is_tangled or clause.tokens[-1].is_added:
        return
    is_needed = has_marker(main, "must", "may", "should", "prohibition", "condition", "negation")
    is_aim = clause.words[0] in ("agar", "supaya")
    if is_needed or group("needing").places(main) or not (is_aim or is_active(clause.tokens[size])):
        return
    purpose = sentence("Tujuannya", "agar" if is_aim else "untuk", clause.tokens[size:end])
    chance = cut_chance(clause.tokens, end, start + 1)
    yield Proposal([sentence(clause.tokens[start:]), purpose], chance, _NEEDS_FOR_PURPOSE)


def opening_condition(clause: Clause) -> Iterator[Proposal]:
    """`Jika A, B` as `Aturan ini berlaku jika A. Jika begitu, B`, in a long rule."""
    size, bounds = group("if").size_at(clause.words, 0), _bounds(clause)
    if not size or not bounds or clause.tokens[0].is_added:
        return
    end, start = bounds
    condition, result = clause.tokens[size:end], clause.tokens[start:]
    lays_down = has_marker(clause.words[start:], "must", "prohibition") or group("sanction").places(
        clause.words
    )
    is_long = (
        length(clause.tokens) >= _LONG_RULE
        and length(condition) >= _LONG_CONDITION
        and length(result) >= _LONG_RESULT
    )
    if lays_down and is_long and not is_dated(clause.words) and Clause(condition).verb is not None:
        halves = [
            sentence("Aturan ini berlaku", clause.tokens[:end]),
            joined("Jika begitu,", result),
        ]
        yield Proposal(halves, cut_chance(clause.tokens, end, start + 1), _NEEDS_FOR_PURPOSE)
