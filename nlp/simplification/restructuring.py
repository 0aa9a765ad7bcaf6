"""Cuts a long sentence again and again: where the tagger likes it best, if the guard allows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from nlp.simplification import (
    appositions,
    guard,
    joins,
    lists,
    openers,
    relatives,
    restrictions,
    speech,
    subject_relatives,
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
    subject_relatives.subject_relative,
]
_PARSED_CONSTRUCTIONS = [
    relatives.closing_relatives,
    appositions.closing_apposition,
    restrictions.closing_restriction,
    lists.long_list,
    lists.long_pair,
    openers.opening_purpose,
    openers.opening_condition,
]


def restructured(tokens: Tokens, only_asked: bool = False) -> list[Tokens]:
    """`only_asked` leaves out even the safe cuts, unless a token is marked as sure to start one."""
    again = partial(restructured, only_asked=only_asked)
    is_fixed = tokens[-1].text == "?" or tokens[0].word == restrictions.OPENER
    if is_fixed or length(tokens) <= SHORT_ENOUGH:
        return [tokens]
    if quoted := speech.around_quotation(tokens, again):
        return quoted
    size = len(split_up(tokens)[0])
    if size < len(tokens) and not depths(tokens)[size]:
        return again(tokens[:size]) + again(tokens[size:])
    clause = Clause(tokens)
    # The longer the sentence, the more a cut helps, so the less it has to be asked for.
    urgency = max(1.0, length(tokens) / _LONG) ** 2 if clause.is_parsed else 0.0
    for proposal in sorted(_proposals(clause), key=_merit, reverse=True):
        is_wanted = (
            proposal.chance == 1 if only_asked else proposal.chance * urgency >= proposal.needs
        )
        is_shorter = all(length(part) < length(tokens) for part in proposal.sentences)
        if is_wanted and is_shorter and not guard.fault(tokens, proposal.sentences):
            first, *others = proposal.sentences
            if proposal.needs:  # The new stop remembers how sure the tagger was.
                first[-1] = replace(first[-1], reading=Reading(cut_chance=proposal.chance))
            return [new for part in (first, *others) for new in again(part)]
    return [tokens]


def _proposals(clause: Clause) -> Iterator[Proposal]:
    yield from speech.within_frame(clause, _proposals)
    for construction in _CONSTRUCTIONS + _PARSED_CONSTRUCTIONS * clause.is_parsed:
        yield from construction(clause)


def _merit(proposal: Proposal) -> float:
    sizes = [length(part) for part in proposal.sentences]
    return proposal.chance - proposal.needs + _BALANCE * min(sizes) / max(sizes)
