"""Halves a long list at the end of a sentence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal, copied, cut_chance, joined, sentence
from nlp.simplification.subjects import has_opening_limit, subject_mention
from nlp.simplification.tokens import Token, Tokens, any_tagged, length, words
from nlp.simplification.vocabulary import group, has, has_marker
from nlp.simplification.word_classes import NOMINAL, is_active, is_passive

_FEWEST_ITEMS, _LONGEST_ITEM, _SHORTEST_REST = 3, 11, 4
_NEEDS, _NEEDS_FOR_PAIR = 0.04, 0.4

Items = Sequence[Sequence[Token]]


def long_list(clause: Clause) -> Iterator[Proposal]:
    """`X mencakup a, b, c, dan d` as `X mencakup a dan b. X juga mencakup c dan d`."""
    is_continued = clause.tokens[0].is_added and clause.words[0] in (
        "contohnya",
        "contoh",
        "begitu",
    )
    if clause.verb is None and not is_continued:
        return
    verb = 0 if is_continued else clause.last_verb()
    marks = _separators(clause, verb)
    if len(marks) < _FEWEST_ITEMS - 1:
        return
    last_start = marks[-1] + 1 + (clause.words[marks[-1]] == ",")
    starts = [*(mark + 1 for mark in marks[:-1]), last_start]
    items = [clause.tokens[a:b] for a, b in zip(starts, [*marks[1:], clause.end], strict=True)]
    if not _are_alike(items, clause.tokens[verb + 1 : marks[0]]):
        return
    is_choice = clause.words[last_start - 1] not in group("and")
    if (again := _lead_again(clause, verb, marks[0], items, is_choice)) is None:
        return
    for number, (before, mark) in enumerate(pairwise(marks), start=1):
        rest = clause.tokens[starts[number] :]
        if number == len(marks) - 2 and clause.words[marks[-1]] == ",":
            del rest[marks[-1] - starts[number]]  # Two items need no comma.
        if length(rest) >= _SHORTEST_REST:
            closer = "atau" if is_choice else "serta" if "dan" in clause.words[verb:mark] else "dan"
            opening = clause.tokens[: before + (number > 1)]
            first = sentence(opening, closer, clause.tokens[before + 1 : mark])
            chance = cut_chance(clause.tokens, mark, starts[number] + 1)
            yield Proposal([first, joined(again, rest)], chance, _NEEDS)


def long_pair(clause: Clause) -> Iterator[Proposal]:
    """`X memuat A dan B` as `X memuat A. X juga memuat B`, where both are long."""
    verb = clause.last_verb()
    if clause.verb is None or clause.is_copular or verb + 2 >= clause.end:
        return
    start = verb + 1 + (clause.tokens[verb + 1].tag == "ADP")
    joins = [i for i in clause.outside(start) if clause.words[i] in group("separator")]
    if not joins or len(joins) > 1 + (clause.words[joins[0]] == ",") or joins[-1] - joins[0] > 1:
        return
    cut = joins[-1]
    items = [clause.tokens[start : joins[0]], clause.tokens[cut + 1 : clause.end]]
    is_long = min(map(length, items)) >= _SHORTEST_REST and clause.words[cut] in group("and")
    is_joint = group("whole_list").places(clause.words[verb:]) or clause.words[verb] in group(
        "joint"
    )
    if (
        not is_long
        or is_joint
        or set(clause.attachments(cut)) != {start}
        or items[1][0].tag not in NOMINAL
    ):
        return
    if _is_extended(items[1]) > _is_extended(items[0]) or not clause.is_flat(start, cut):
        return
    again = _lead_again(clause, verb, joins[0], items[::-1], is_choice=False)
    if again and again[0].word != "begitu" and Clause(items[1]).verb is None:
        halves = [sentence(clause.tokens[:cut]), joined(again, clause.tokens[cut + 1 :])]
        yield Proposal(halves, cut_chance(clause.tokens, cut), _NEEDS_FOR_PAIR)


def _separators(clause: Clause, verb: int) -> list[int]:
    """The commas between items, and last the comma or conjunction before the final item."""
    places = clause.outside(verb + 1)
    commas = [i for i in places if clause.words[i] == ","]
    openers = [i for i in group("example_opener").places(clause.words) if i > verb]
    commas = [i for i in commas if i > max(openers, default=0) + 1]
    if not commas or commas[-1] + 2 >= clause.end:
        return []
    for comma in commas[:-1]:
        is_figure = clause.tokens[comma - 1].tag == clause.tokens[comma + 1].tag == "NUM"
        if is_figure or clause.words[comma + 1] in group("separator"):
            return []
    if clause.words[commas[-1] + 1] in group("separator"):
        return commas
    final = [i for i in places if i > commas[-1] and clause.words[i] in group("separator")]
    return [*commas, final[0]] if len(final) == 1 else []


def _are_alike(items: Items, lead: Sequence[Token]) -> bool:
    """Noun phrases, none of which explains the one before it or adds to them all."""
    if not lead or not all(
        item and item[0].tag in NOMINAL and length(item) <= _LONGEST_ITEM for item in items
    ):
        return False
    if any(
        Clause(item).verb is not None or item[0].is_in("no_item") or item[0].tag == "NUM"
        for item in items
    ):
        return False
    are_names = [item[0].tag == "PROPN" for item in items]
    is_in = has(words(lead), "institution")
    is_one_name = all(are_names) and is_in and len(items[0]) <= 2
    is_named = lead[-1].tag == "PROPN"
    may_explain = (
        any(name and not was for was, name in pairwise([is_named, *are_names]))
        and len(set(are_names)) > 1
    )
    is_address = any(
        item[0].is_in("place") and item[0].word not in words(lead) for item in items[:1]
    ) and not all(item[0].is_in("place") for item in items)
    ends_all = _is_extended(items[-1]) and not any(map(_is_extended, items[:-1]))
    is_whole = bool(group("whole_list").places(words([*lead, *items[-1]])))
    # Ani menulis naskah, Budi sebagai sutradara, ...: each item has a subject of its own.
    has_roles = "sebagai" not in words(lead) and any("sebagai" in words(item) for item in items)
    return not (is_one_name or may_explain or is_address or ends_all or is_whole or has_roles)


def _is_extended(item: Sequence[Token]) -> bool:
    return any_tagged(item, "ADP", "SCONJ")


def _lead_again(
    clause: Clause, verb: int, comma: int, items: Items, is_choice: bool
) -> Tokens | None:
    """What opens the list's second half."""
    openers = group("example_opener").places(clause.words[:comma])
    if clause.words[0] == "contoh" or (openers and clause.is_flat(openers[-1], comma)):
        return joined("Contoh lainnya")
    helpers = clause.words[clause.predicate : verb]
    is_barred = has_marker(clause.words[:comma], "negation", "prohibition", "only", "condition")
    if (
        is_barred
        or clause.words[verb] in group("joint")
        or has_opening_limit(clause)
        or (is_choice and not has_marker(helpers, "may"))
    ):
        return None
    inner = [
        t
        for t in clause.tokens[verb + 1 : comma]
        if t.tag == "SCONJ" or is_active(t) or is_passive(t)
    ]
    if any(not token.is_in("listing") for token in inner[-1:]) or (clause.is_copular and not inner):
        return None
    start = verb + 1 + (clause.tokens[verb + 1].tag == "ADP")
    first_item = clause.tokens[start:comma]
    fits = length(first_item) <= max(map(length, items)) + 1 and _is_extended(
        first_item
    ) <= _is_extended(items[0])
    if fits and not inner and verb and (again := subject_mention(clause)):
        predicate = [t for t in clause.tokens[clause.predicate : start] if t.word != "juga"]
        return joined(again, "juga", copied(predicate))
    return None if is_choice or clause.words[0] == "begitu" else joined("Begitu juga")
