"""The check behind every engine: an edit that may have changed the meaning is undone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import chain, pairwise

from nlp.simplification.numerals import is_number, without_repeats
from nlp.simplification.scopes import UNASSERTED, restricts, scopes, scoping_words
from nlp.simplification.tokens import Change, Token, Tokens, changed, depths, words
from nlp.simplification.vocabulary import group
from nlp.words.phrases import markers

_ANAPHOR_WITHIN = 7
_NEGATED_WITHIN = 3
# "Begitu juga X" says of X all that the sentence before it said.
_CARRIED_BY_LIST = ("must", "may", "should")

Sentences = Sequence[Sequence[Token]]


class Fault(StrEnum):
    NUMBER = "number"
    NAME = "name"
    MARKER = "marker"
    SCOPE = "scope"
    RESTRICTION = "restriction"
    QUOTATION = "quotation"


def fault(before: Sequence[Token], after: Sentences) -> Fault | None:
    """What is wrong with turning one sentence into these. A kept token has its old `start`."""
    flat = list(chain.from_iterable(after))
    if not keeps_numbers(before, flat):
        return Fault.NUMBER
    if not _keeps_names(before, after):
        return Fault.NAME
    if not _keeps_markers(before, flat):
        return Fault.MARKER
    if not _keeps_quotations(before, flat):
        return Fault.QUOTATION
    if len(after) > 1:
        homes = {t.start: n for n, sentence in enumerate(after) for t in sentence if not t.is_added}
        if not _keeps_scopes(before, after, homes):
            return Fault.SCOPE
        if not _keeps_restrictions(before, after, homes):
            return Fault.RESTRICTION
    return None


def safely_changed(tokens: Tokens, changes: Iterable[Change]) -> Tokens:
    """With each of the changes in which no fault is found."""
    return changed(tokens, [c for c in changes if not fault(tokens, [changed(tokens, [c])])])


def keeps_numbers(before: Sequence[Token], after: Sequence[Token]) -> bool:
    old, new = (
        Counter(t.word for t in without_repeats(side) if is_number(t)) for side in (before, after)
    )
    return old <= new and old.keys() == new.keys()


def _keeps_names(before: Sequence[Token], after: Sentences) -> bool:
    """Every name is still there, and the words of a name are still side by side."""
    present = {token.word for sentence in after for token in sentence}
    pairs = {pair for sentence in after for pair in pairwise(words(sentence))}
    return all(token.word in present for token in before if token.tag == "PROPN") and all(
        (left.word, right.word) in pairs
        for left, right in pairwise(before)
        if left.tag == right.tag == "PROPN"
    )


def _keeps_markers(before: Sequence[Token], after: Sequence[Token]) -> bool:
    # In "Rp5 miliar atau naik 3 persen", "atau" offers no choice.
    old, new = (
        [w for i, w in enumerate(side) if w != "atau" or not group("trend").size_at(side, i + 1)]
        for side in (words(before), words(after))
    )
    for kind, phrases in markers().items():
        had, has = len(phrases.places(old)), len(phrases.places(new))
        may_repeat = had and kind != "negation"
        if has < had or (has > had and not may_repeat):
            return False
    if _negated_markers(old) - _negated_markers(new):
        return False
    places = {token.start: index for index, token in enumerate(after) if not token.is_added}
    for index in markers()["negation"].places(words(before[:-1])):
        negation, denied = (places.get(token.start) for token in before[index : index + 2])
        if (
            negation is not None
            and denied is not None
            and not 0 < denied - negation <= _NEGATED_WITHIN
        ):
            return False
    return True


def _negated_markers(lower: list[str]) -> set[str]:
    """`tidak wajib` is not `wajib tidak`."""
    places = markers()["negation"].places(lower)
    return {
        kind
        for kind in ("must", "may")
        if any(markers()[kind].size_at(lower, i + 1) for i in places)
    }


def _keeps_quotations(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """No word moves into or out of a quotation."""
    old, new = (_quoted(side) for side in (before, after))
    return all(old[start] == is_quoted for start, is_quoted in new.items() if start in old)


def _quoted(tokens: Sequence[Token]) -> dict[int, bool]:
    unbracketed = [token for token in tokens if token.text not in "()[]"]
    levels = zip(unbracketed, depths(unbracketed), strict=True)
    return {token.start: level > 0 for token, level in levels if token.is_word}


def _keeps_scopes(before: Sequence[Token], after: Sentences, homes: dict[int, int]) -> bool:
    """Each word in a scope stays with its marker, or with another of that kind."""
    for scope in scopes(before):
        marker = before[scope.marker]
        reached = {homes.get(before[index].start) for index in scope.reach if before[index].is_word}
        for number in reached - {homes.get(marker.start)}:
            if number is not None and not _carries(after[number], scope.kind, marker):
                return False
    return True


def _carries(sentence: Sequence[Token], kind: str, marker: Token) -> bool:
    lower = words(sentence)
    if lower[:2] == ["begitu", "juga"] and kind in _CARRIED_BY_LIST:
        return True
    if kind != "source" and sentence[0].is_added and group("explaining").size_at(lower, 0):
        return True
    if kind == UNASSERTED:
        is_report = marker.word == "bahwa" or marker.is_in("saying")
        return marker.word in lower or (is_report and bool(markers()["source"].places(lower[:4])))
    found = scoping_words(kind).places(lower)
    if kind == "condition":
        # Another condition is no substitute for this one.
        return any(sentence[index].is_added for index in found)
    return bool(found)


def _keeps_restrictions(before: Sequence[Token], after: Sentences, homes: dict[int, int]) -> bool:
    """A noun with a relative clause is never left to stand for all of its kind."""
    if words(after[-1][:1]) == ["maksudnya"] and any(
        t.is_added and t.word == "tertentu" for t in after[0]
    ):
        return True  # "Certain ones. That is, those who ..."
    for index in group("relative").places(words(before[:-1])):
        if index == 0 or before[index - 1].text == ",":
            continue
        together = {
            homes.get(token.start) for token in before[index - 1 : index + 2] if not token.is_added
        }
        is_cut = homes.get(before[index].start) is None or len(together - {None}) > 1
        if is_cut and before[index + 1].edit is None and restricts(before, index):
            return False
        noun = {t.word for t in before[max(0, index - 4) : index] if t.tag == "NOUN"}
        for number, sentence in enumerate(after):
            opening = words(sentence[:_ANAPHOR_WITHIN])
            is_bare = opening[0] in noun and not group("anaphor").places(opening)
            is_apart = number > 0 if is_cut else number != homes.get(before[index].start)
            if is_bare and is_apart and (is_cut or sentence[0].is_added):
                return False
    return True
