"""Gives the relative clause of a known subject a sentence of its own."""

from collections.abc import Iterator
from itertools import pairwise

from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal, copied, cut_chance, joined, mention, sentence
from nlp.simplification.tokens import all_tagged, any_tagged, length, words
from nlp.simplification.vocabulary import has, is_rule
from nlp.simplification.word_classes import names_a_person

_SHORTEST_RELATIVE, _LONGEST_TERM = 3, 5
_NEEDS = 0.1


def subject_relative(clause: Clause) -> Iterator[Proposal]:
    """`Dane, yang hilang, muncul` as `Dane hilang. Dane muncul`."""
    subject, start = clause.subject, clause.subject_start
    at = next((i for i, token in enumerate(subject) if token.is_in("relative")), 0)
    if not at or start is None or clause.predicate is None or clause.levels[start + at]:
        return
    verb = clause.verb_from(start + at + 1)
    noun, inner = joined(subject[:at]), subject[at + 1 :]
    opening, predicate = clause.tokens[:start], clause.tokens[clause.predicate :]
    is_short = min(length(inner), length(predicate)) < 2
    if verb is None or clause.tokens[verb].tag == "ADJ" or is_short or any_tagged(opening, "SCONJ"):
        return
    if clause.tokens[verb].is_in("calling") and clause.is_copular and not opening:
        # X, yang disingkat Y, adalah ...
        term = [token for token in subject[verb + 1 :] if token.tag != "ADP"]
        if 0 < len(term) <= _LONGEST_TERM and all_tagged(term, "NOUN", "PROPN"):
            yield Proposal([sentence(noun, inner), joined(copied(term), predicate)])
        return
    runs_on = any(a.text == "," and b.tag in ("ADP", "PROPN") for a, b in pairwise(inner))
    if runs_on or is_rule(words(predicate)) or not _describes_subject(clause, start + at, verb):
        return
    is_name = all_tagged(noun, "PROPN", "PUNCT") and not (
        is_rule(clause.words) or names_a_person(noun[0].word)
    )
    is_known = is_name or subject[at - 1].text == "," or subject[at - 1].is_in("demonstrative")
    if _points_back(clause, range(start, start + at)):
        noun, inner = noun if is_known else [*noun, inner[-1]], inner[:-1]
    elif not is_known:
        return
    if (again := mention(noun)) and length(inner) >= _SHORTEST_RELATIVE:
        chance = sum(cut_chance(clause.tokens, i) for i in (start + at, clause.predicate))
        yield Proposal([sentence(noun, inner), joined(opening, again, predicate)], chance, _NEEDS)


def _points_back(clause: Clause, noun: range) -> bool:
    """Whether the subject ends in an `itu` that belongs to its first noun, and not to the last."""
    before, last = clause.subject[-2:]
    if not last.is_in("demonstrative") or before.is_in("time_noun"):
        return False
    return before.tag != "NOUN" or clause.head(noun.start + len(clause.subject) - 1) in noun


def _describes_subject(clause: Clause, relative: int, verb: int) -> bool:
    """And not a noun inside it, as in `ayah dari anak yang hilang`."""
    start = clause.subject_start or 0
    noun = clause.tokens[start:relative]
    picks = has(words(noun), "universal", "narrowing")
    if picks or any_tagged(noun, "CCONJ", "VERB"):
        return False
    if all(token.tag == "PROPN" or not token.is_word for token in noun) or len(noun) == 1:
        return "," not in words(noun[:-1])
    head = clause.head(verb)
    is_first_noun = head is not None and all_tagged(clause.tokens[start:head], "DET", "NUM")
    pointed = clause.place(clause.tokens[relative].reading.echo)
    return (
        is_first_noun
        and pointed == head
        and not any(token.word in ("dari", ",") for token in noun[:-1])
    )
