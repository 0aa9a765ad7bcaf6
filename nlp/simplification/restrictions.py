"""Sets a long restricting clause apart without loosening it.

`Bantuan diberikan kepada warga yang ...` becomes `Bantuan diberikan kepada warga tertentu.
Maksudnya adalah warga yang ...`, of which the first sentence is true even when read alone.
"""

from collections.abc import Iterator
from itertools import pairwise

from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal, copied, cut_chance, joined, sentence
from nlp.simplification.relatives import runs_to_end
from nlp.simplification.tokens import Tokens, length, words
from nlp.simplification.vocabulary import group, has, has_marker, is_dated, is_rule
from nlp.simplification.word_classes import known_class

# The sentence that this opens is not cut again, or a part of it would stop restricting.
OPENER = "maksudnya"
# In words.
_LONG_SENTENCE, _LONG_CLAUSE, _LONGEST_NOUN = 20, 6, 4
# Above that of a plain relative clause, which reads better and so goes first.
_NEEDS = 0.25
_SURE_HEAD = 0.8


def closing_restriction(clause: Clause) -> Iterator[Proposal]:
    if clause.verb is None or length(clause.tokens) < _LONG_SENTENCE:
        return
    for cut in clause.outside(clause.last_verb() + 2):
        rest = clause.tokens[cut:]
        if clause.words[cut] not in group("relative") or length(rest) < _LONG_CLAUSE:
            continue
        noun = _noun_before(clause, cut)
        # A time limit or a condition at the end is more likely the main clause's.
        is_limited = has_marker(words(rest), "at_most", "condition") or group(
            "by_the_rules"
        ).places(words(rest))
        is_sure = clause.attachment_chance(cut) > _SURE_HEAD and rest[1].tag != "NOUN"
        if (
            not noun
            or not is_sure
            or not runs_to_end(clause, cut)
            or (is_limited and is_rule(clause.words[:cut]))
        ):
            continue
        before = clause.tokens[cut - len(noun) - 1]
        is_whole = before.tag in ("ADP", "VERB", "AUX") and before.word not in ("sebagai", "tanpa")
        heads = (clause.attachments(cut)[0], clause.place(clause.tokens[cut].reading.echo) or 0)
        # After another relative clause, this one may describe that one's noun as well.
        is_stacked = group("relative").places(clause.words[clause.verb : cut])
        goes_on = not clause.is_copular and any(
            a.tag == "CCONJ" and b.tag in ("VERB", "AUX") for a, b in pairwise(rest)
        )
        is_defined = _lays_down(clause, cut - len(noun))
        is_plain = is_defined and not rest[1].is_in("describing") and not (is_stacked or goes_on)
        if is_whole and min(heads) >= cut - len(noun) and is_plain:
            halves = [
                sentence(clause.tokens[:cut], "tertentu"),
                joined(OPENER, "adalah", copied(noun), rest),
            ]
            yield Proposal(halves, cut_chance(clause.tokens, cut), _NEEDS)


def _lays_down(clause: Clause, noun: int) -> bool:
    """A duty, a right or a definition: elsewhere `tertentu` reads oddly."""
    if clause.is_copular:
        return noun == clause.last_verb() + 1 and not is_dated(clause.words)
    return has(clause.words[:noun], "binding", "sanction")


def _noun_before(clause: Clause, end: int) -> Tokens:
    """A short run of common nouns and adjectives that names no one in particular."""
    start = end
    while start and clause.tokens[start - 1].tag in ("NOUN", "ADJ", "PROPN"):
        start -= 1
    noun = clause.tokens[start:end]
    is_common = all(
        known_class(t.word)
        and not t.word.endswith("nya")
        and not (t.tag == "ADJ" and t.word.startswith("ter"))
        for t in noun
    )
    picks = any(
        word in group(name) for word in words(noun) for name in ("narrowing", "universal", "place")
    )
    is_fit = (
        0 < len(noun) <= _LONGEST_NOUN and noun[0].tag != "ADJ" and "tertentu" not in words(noun)
    )
    return noun if is_fit and is_common and not picks else []
