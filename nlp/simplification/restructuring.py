"""Cuts a long sentence again and again, each time where the tagger likes it best and the guard allows."""

from collections.abc import Iterator

from nlp.simplification import guard, joins, lists, relatives, speech
from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal
from nlp.simplification.tokens import Tokens, length

SHORT_ENOUGH = 12
# A cut that leaves two like halves is preferred by up to this much.
_BALANCE = 0.3


def restructured(tokens: Tokens) -> list[Tokens]:
    if length(tokens) <= SHORT_ENOUGH or tokens[-1].text == "?":
        return [tokens]
    if (quoted := speech.around_quotation(tokens, restructured)) is not None:
        return quoted
    clause = Clause(tokens)
    allowed = [
        p for p in _proposals(clause) if p.chance >= p.needs and (clause.is_parsed or not p.needs)
    ]
    for proposal in sorted(allowed, key=_merit, reverse=True):
        is_shorter = all(length(part) < length(tokens) for part in proposal.sentences)
        if is_shorter and not guard.fault(tokens, proposal.sentences):
            return [new for part in proposal.sentences for new in restructured(part)]
    return [tokens]


def _proposals(clause: Clause) -> Iterator[Proposal]:
    yield from speech.within_frame(clause, _proposals)
    yield from joins.at_joiners(clause)
    yield from joins.after_opening_clause(clause)
    yield from relatives.apposition(clause)
    yield from speech.long_speaker(clause)
    yield from relatives.aside(clause)
    yield from relatives.subject_relative(clause)
    if clause.is_parsed:
        yield from relatives.closing_relatives(clause)
        yield from lists.long_list(clause)


def _merit(proposal: Proposal) -> float:
    sizes = [length(part) for part in proposal.sentences]
    return proposal.chance - proposal.needs + _BALANCE * min(sizes) / max(sizes)
