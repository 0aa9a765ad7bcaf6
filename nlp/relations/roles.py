"""Notices when two sentences have the same words in other roles."""

from collections import Counter
from itertools import pairwise

from nlp.relations.vocabulary import kind
from nlp.relations.wording import Wording, opposite_words
from nlp.words.roots import roots, voice


def is_rearranged(a: Wording, b: Wording) -> bool:
    # Sides may change places round an opposite word: lebih tinggi, lebih rendah.
    if opposite_words(a, b):
        return False
    first, second = a.shared_forms, b.shared_forms
    return (
        _swaps_in_one_frame(first, second)
        or _reverses_a_verb(first, second)
        or _reverses_a_verb(second, first)
        or _rebinds(a, b)
    )


def _swaps_in_one_frame(first: list[str], second: list[str]) -> bool:
    """Words change places round others that stay, and are not just items of a list."""
    if Counter(first) != Counter(second):
        return False
    moved = {at for at, (one, other) in enumerate(zip(first, second, strict=True)) if one != other}
    span = range(min(moved), max(moved)) if moved else range(0)
    return any(at not in moved and first[at] not in kind("joiner") for at in span)


def _reverses_a_verb(first: list[str], second: list[str]) -> bool:
    """The words on either side of a verb swap while its voice stays, or stay while it turns."""
    counts = Counter(second)
    places = {form: at for at, form in enumerate(second) if counts[form] == 1}
    verbs = {root: form for form in places if voice(form) for root in roots(form)}
    for before, verb, after in zip(first, first[1:], first[2:], strict=False):
        twin = next((verbs[root] for root in sorted(roots(verb)) if root in verbs), None)
        if voice(verb) and twin and before in places and after in places:
            left, right = (places[form] < places[twin] for form in (before, after))
            if left != right and right == (voice(verb) == voice(twin)):
                return True
    return False


def _rebinds(a: Wording, b: Wording) -> bool:
    """A preposition or a counted noun goes with another of the words that both sentences have."""
    first, second = _bindings(a), _bindings(b)
    return any(first[anchor].isdisjoint(second[anchor]) for anchor in first.keys() & second.keys())


def _bindings(sentence: Wording) -> dict[str, set[object]]:
    own = set(sentence.own)
    bound: dict[str, set[object]] = {}
    for left, right in pairwise(word for word in sentence.words if not word.is_filler):
        if left.quantity and left not in own and right.form not in kind("joiner"):
            bound.setdefault(right.form, set()).update(left.quantity.sizes, [left.quantity.value])
        elif left.form in kind("role") and right not in own and not right.quantity:
            bound.setdefault(left.form, set()).update(roots(right.form))
    return bound
