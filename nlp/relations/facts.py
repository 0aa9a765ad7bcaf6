"""Differences that rule out `equivalent`, whatever a model makes of the pair."""

from dataclasses import astuple, dataclass

from nlp.relations.bounds import limits
from nlp.relations.names import Names
from nlp.relations.roles import is_rearranged
from nlp.relations.vocabulary import alternatives, kind, marker, rough_numbers
from nlp.relations.wording import Word, Wording, opposite_words
from nlp.words.roots import roots

_MODALS = ("must", "may", "should", "hedge", "prohibition", "alternative", "only")
_BOUNDS = ("at_most", "at_least")


@dataclass(frozen=True, slots=True)
class Extras:
    """What one sentence has and the other lacks."""

    numbers: bool
    names: bool
    modals: bool


@dataclass(frozen=True, slots=True)
class Differences:
    first: Extras
    second: Extras
    is_denied: bool
    # Names, numbers, a negation, or the doer and the done-to have changed places.
    is_rearranged: bool

    @property
    def allow_equivalent(self) -> bool:
        extras = (*astuple(self.first), *astuple(self.second))
        return not (self.is_denied or self.is_rearranged or any(extras))


def differences(a: Wording, b: Wording, names: Names) -> Differences:
    return Differences(
        _extras(a, b, names),
        _extras(b, a, names),
        _is_denied(a, b),
        is_rearranged(a, b) or _denies_another_thing(a, b),
    )


def negations(sentence: Wording) -> list[int]:
    forms = sentence.forms
    found = {*marker("negation").places(forms), *marker("prohibition").places(forms)}
    found -= set(kind("no_denial").places(forms))
    if sentence.text.rstrip().endswith("?"):
        found.discard(len(forms) - 1)  # "Bisa tidak?" only asks.
    return sorted(found)


def _is_denied(a: Wording, b: Wording) -> bool:
    """Opposite words or denials are left over, once each negation has cancelled one."""
    surplus = len(negations(a)) - len(negations(b))
    opposites = opposite_words(a, b)
    if not surplus:
        # "Lebih tinggi" is "lebih rendah" with the sides changed, so order decides.
        return opposites > 0 and a.shared_forms == b.shared_forms
    plainer = [word.form for word in (b if surplus > 0 else a).own]
    if abs(surplus) == 2 and kind("all").places(plainer):
        return False  # "Tidak ada yang tidak" is "semua".
    denials = len(kind("as_negation").places(plainer))
    return abs(surplus) > max(opposites, denials)


def _denies_another_thing(a: Wording, b: Wording) -> bool:
    """Each sentence denies a word that the other affirms; or one says "not yet" for "not"."""
    first, second = _denied(a), _denied(b)
    moved = [
        any(all(roots(form).isdisjoint(roots(other)) for other in theirs) for form in own)
        for own, theirs in ((first, second), (second, first))
    ]
    if first and not any(moved) and not kind("ever").places(first):
        return bool(kind("not_yet").places(a.forms)) != bool(kind("not_yet").places(b.forms))
    return all(moved)


def _denied(sentence: Wording) -> list[str]:
    """The shared words that follow a negation."""
    forms, shared = sentence.forms, set(sentence.shared_forms)
    return [form for at in negations(sentence) for form in forms[at + 1 : at + 2] if form in shared]


def _extras(own: Wording, other: Wording, names: Names) -> Extras:
    return Extras(
        any(_is_number(word, other) for word in own.own),
        any(_is_new_name(word, own, other, names) for word in own.own),
        _has_new_modal(own, other) or _answers_otherwise(own, other),
    )


def _is_number(word: Word, other: Wording) -> bool:
    if word.form in kind("weak_number"):
        return any(theirs.quantity for theirs in other.own)
    if word.form.startswith("se") and word.form[2:] in other.forms:
        return False  # "Sebulan" for "per bulan".
    return bool(word.quantity) or word.form in rough_numbers()


def _is_new_name(word: Word, own: Wording, other: Wording, names: Names) -> bool:
    is_replaced = names.may_be_name(word) and any(map(names.may_be_name, other.own))
    if not (names.is_name(word) or is_replaced):
        return False
    # An acronym and the words that it stands for are one name.
    initials = "".join(each.form[0] for each in own.own)
    theirs = "".join(each.form[0] for each in (other.words if word.form[2:] else other.own))
    is_short = len(word.form) > 1 and word.form in theirs
    return not is_short and not any(
        len(each.form) > 1 and each.form in initials and word.form[0] in each.form
        for each in other.own
    )


def _has_new_modal(own: Wording, other: Wording) -> bool:
    """A duty, a permission, a doubt or a limit that nothing in the other sentence stands for."""
    forms, theirs = own.forms, other.forms
    has_number = any(word.quantity for word in own.words)
    names = {name for name in _MODALS + _BOUNDS * has_number if marker(name).places(forms)}
    if set(marker("prohibition").places(forms)) <= set(kind("no_denial").places(forms)):
        names.discard("prohibition")
    if marker("prohibition").places(theirs) and kind("as_prohibition").places(forms):
        names -= {"may", "must"}
    stated = (marker(name).places(theirs) or kind(f"as_{name}").places(theirs) for name in names)
    others = limits(other)
    return not all(stated) or any(others.get(n, way) != way for n, way in limits(own).items())


def _answers_otherwise(own: Wording, other: Wording) -> bool:
    """Another tense, person, share or link: sudah for akan, semua for sebagian."""
    for choice in alternatives():
        first, second = ({each for each in choice if each & {*s.forms}} for s in (own, other))
        if first - second and second - first:
            return True
    return False
