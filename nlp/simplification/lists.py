"""Halves a long list at the end of a sentence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from nlp.simplification.clauses import Clause
from nlp.simplification.joins import subject_mention
from nlp.simplification.phrasing import Proposal, copied, cut_chance, joined, sentence
from nlp.simplification.tokens import Token, Tokens, length, words
from nlp.simplification.vocabulary import group, has_marker
from nlp.simplification.word_classes import NOMINAL

_FEWEST_ITEMS = 4
_LONGEST_ITEM = 8
_NEEDS = 0.03


def long_list(clause: Clause) -> Iterator[Proposal]:
    """`X mencakup a, b, c, dan d` as `X mencakup a dan b. X juga mencakup c dan d`."""
    is_continued = clause.tokens[0].is_added and clause.words[0] in (
        "contohnya",
        "contoh",
        "begitu",
    )
    verb = 0 if is_continued else clause.last_verb() if clause.verb is not None else None
    if verb is None:
        return
    marks = _separators(clause, verb)
    if len(marks) < _FEWEST_ITEMS - 1:
        return
    last_start = marks[-1] + 1 + (clause.words[marks[-1]] == ",")
    conjunction = clause.words[last_start - 1]
    starts = [*(mark + 1 for mark in marks[:-1]), last_start]
    items = [
        clause.tokens[start:end]
        for start, end in zip(starts, [*marks[1:], clause.end], strict=True)
    ]
    lead = clause.words[verb + 1 : marks[0]]
    if not _are_alike(items, lead) or not clause.is_flat(verb + 1, marks[0]):
        return
    is_choice = conjunction not in group("and")
    if (
        is_choice
        and not has_marker(clause.words[:verb], "may")
        and not _gives_examples(clause, marks[0])
    ):
        return
    for before, mark in pairwise(marks[:-1]):
        again = _lead_again(clause, verb, marks[0], items)
        if again is None:
            return
        comma = [] if before == marks[0] else clause.tokens[before : before + 1]
        first = sentence(
            clause.tokens[:before],
            comma,
            "atau" if is_choice else "dan",
            clause.tokens[before + 1 : mark],
        )
        rest = clause.tokens[mark + 1 :]
        if mark == marks[-2] and clause.words[marks[-1]] == ",":
            rest = clause.tokens[mark + 1 : marks[-1]] + clause.tokens[marks[-1] + 1 :]
        yield Proposal(
            [first, joined(again, rest)], cut_chance(clause.tokens, mark, mark + 2), _NEEDS
        )


def _separators(clause: Clause, verb: int) -> list[int]:
    """The commas between items, and last the comma or conjunction before the final item."""
    places = clause.outside(verb + 1)
    commas = [i for i in places if clause.words[i] == ","]
    if not commas or commas[-1] + 2 >= clause.end:
        return []
    closers = ("dan", "serta", "atau", "dan/atau")
    if any(clause.words[comma + 1] in closers for comma in commas[:-1]):
        return []
    if clause.words[commas[-1] + 1] in closers:
        return commas
    final = [i for i in places if i > commas[-1] and clause.words[i] in closers]
    return [*commas, final[0]] if len(final) == 1 else []


def _are_alike(items: Sequence[Sequence[Token]], lead: list[str]) -> bool:
    """Short noun phrases, none of which explains another or adds to them all."""
    if not all(item and item[0].tag in NOMINAL and length(item) <= _LONGEST_ITEM for item in items):
        return False
    if any(
        token.tag in ("SCONJ", "AUX") or token.tag == "VERB" and token.word.startswith(("me", "di"))
        for item in items
        for token in item
    ):
        return False
    are_names = [item[0].tag == "PROPN" for item in items]
    is_one_name = (
        all(are_names) and any(word in group("institution") for word in lead) and len(items[0]) <= 2
    )
    has_titles = any(
        item[0].word in group("title") or item[0].word in group("day") for item in items
    )
    closes_all = any(token.tag == "ADP" for token in items[-1]) and not any(
        token.tag == "ADP" for token in items[0]
    )
    is_counted = any(
        word in ("antara", "masing-masing", "berturut-turut", "yaitu", "yakni", ":")
        for word in lead + words(items[-1])
    )
    return not (is_one_name or has_titles or closes_all or is_counted) and len(set(are_names)) == 1


def _gives_examples(clause: Clause, end: int) -> bool:
    return bool(group("example_opener").places(clause.words[:end])) or clause.words[0] == "contoh"


def _lead_again(
    clause: Clause, verb: int, first_comma: int, items: Sequence[Sequence[Token]]
) -> Tokens | None:
    if _gives_examples(clause, first_comma):
        return joined("Contoh lainnya")
    start = verb + 1 + (clause.tokens[verb + 1].tag == "ADP")
    first_item = clause.tokens[start:first_comma]
    is_direct = length(first_item) <= max(map(length, items)) and not any(
        t.tag == "ADP" for t in first_item
    )
    if clause.is_copular or has_marker(clause.words[:verb], "negation", "prohibition", "only"):
        return None
    if is_direct and clause.predicate is not None and (again := subject_mention(clause)):
        predicate = [
            token for token in clause.tokens[clause.predicate : start] if token.word != "juga"
        ]
        return joined(again, "juga", copied(predicate))
    return joined("Begitu juga")
