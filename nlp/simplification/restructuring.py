"""Cuts a long sentence again and again, each time where the tagger likes it best and the guard allows."""

from collections.abc import Iterator
from dataclasses import replace

from nlp.simplification import (
    appositions,
    guard,
    joins,
    lists,
    openers,
    relatives,
    restrictions,
    speech,
)
from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal
from nlp.simplification.tokens import Reading, Tokens, depths, length, split_up

SHORT_ENOUGH, _LONG = 12, 18
# A cut that leaves two like halves is preferred by up to this much.
_BALANCE = 0.3
_CONSTRUCTIONS = [
    joins.at_joiners,
    openers.opening_clause,
    appositions.apposition,
    appositions.aside,
    speech.long_speaker,
    speech.long_tag,
    relatives.subject_relative,
]
_PARSED_CONSTRUCTIONS = [
    relatives.closing_relatives,
    appositions.closing_apposition,
    restrictions.closing_restriction,
    restrictions.subject_restriction,
    lists.long_list,
    openers.opening_purpose,
    openers.opening_condition,
]


def restructured(tokens: Tokens) -> list[Tokens]:
    if length(tokens) <= SHORT_ENOUGH or tokens[-1].text == "?" or restrictions.is_half(tokens):
        return [tokens]
    if (quoted := speech.around_quotation(tokens, restructured)) is not None:
        return quoted
    if len(parts := split_up(tokens)) > 1 and not any(depths(tokens)[len(parts[0]) :][:1]):
        return [new for part in (parts[0], tokens[len(parts[0]) :]) for new in restructured(part)]
    clause = Clause(tokens)
    # The longer the sentence, the more a cut helps, so the less it has to be asked for.
    urgency = max(1.0, length(tokens) / _LONG) ** 2 if clause.is_parsed else 0.0
    allowed = [p for p in _proposals(clause) if p.chance * urgency >= p.needs]
    for proposal in sorted(allowed, key=_merit, reverse=True):
        is_shorter = all(length(part) < length(tokens) for part in proposal.sentences)
        if is_shorter and not guard.fault(tokens, proposal.sentences):
            first, *others = proposal.sentences
            if proposal.needs:  # The new stop remembers how sure the tagger was.
                first[-1] = replace(first[-1], reading=Reading(cut_chance=proposal.chance))
            return [new for part in (first, *others) for new in restructured(part)]
    return [tokens]


def _proposals(clause: Clause) -> Iterator[Proposal]:
    yield from speech.within_frame(clause, _proposals)
    for construction in _CONSTRUCTIONS + _PARSED_CONSTRUCTIONS * clause.is_parsed:
        yield from construction(clause)


def _merit(proposal: Proposal) -> float:
    sizes = [length(part) for part in proposal.sentences]
    return proposal.chance - proposal.needs + _BALANCE * min(sizes) / max(sizes)
