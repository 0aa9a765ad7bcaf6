"""Swaps hard words and phrases for plain ones, from lists in which every entry was checked.

A row's conditions, all of which must hold:

| mild             | not hard in itself: swapped only in a sentence that is hard anyway        |
| asked            | only where the tagger expects a change                                    |
| before=, after=  | the next or previous token is one of these words or word classes          |
| near=, with=     | so is one of the six tokens around it, or any word of the sentence        |
| not-before= etc. | the opposite. START and END are the sentence's ends; EDGE is any mark too |
| clause           | a subject and a predicate follow                                          |
| bare             | no object or modifier follows                                             |
| passive          | it follows a passive verb that takes no object                            |
| acted            | the phrase belongs to an action, not to the noun before it                |
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, takewhile

from nlp.corpus import read_table
from nlp.simplification.results import EditKind
from nlp.simplification.tokens import STOPS, Change, Token, added, any_tagged, depths, words
from nlp.simplification.vocabulary import DATA, group, has
from nlp.simplification.word_classes import (
    is_active,
    is_passive,
    is_shouted,
    opens_sentence,
    word_class,
)
from nlp.words.phrases import Phrases

KEEP, DROP = "=", "-"
_NEAR, _LONG_PHRASE = 6, 14
_LONGEST_TITLE = 8
_ASKED = 0.5


@dataclass(frozen=True, slots=True)
class Swap:
    hard: str
    plain: str
    kind: EditKind = EditKind.WORD
    conditions: tuple[str, ...] = ()


class SwapList:
    """Among the swaps of one phrase, the first that fits is used."""

    def __init__(self, swaps: Iterable[Swap]) -> None:
        self.swaps: dict[str, list[Swap]] = defaultdict(list)
        for swap in swaps:
            self.swaps[swap.hard].append(swap)
        self._phrases = Phrases(self.swaps)

    def changes(self, tokens: Sequence[Token], mild: bool = True) -> Iterator[Change]:
        """The swaps that fit, left to right and without overlap."""
        context = _Context(tokens)
        index = 0
        while index < len(tokens):
            options = (s for s in self._at(context, index) if mild or "mild" not in s.conditions)
            swap = next((swap for swap in options if context.fits(swap, index)), None)
            end = index + (len(swap.hard.split()) if swap else 1)
            if swap and swap.plain != KEEP:
                yield _change(tokens, index, end, swap, context.shouted)
            index = end

    def _at(self, context: "_Context", index: int) -> Iterator[Swap]:
        for phrase in self._phrases.matches(context.words, index):
            yield from self.swaps[" ".join(phrase)]
        word = context.words[index]
        stem = word.removesuffix("nya")
        single = stem.partition("-")[0]
        if single != word and word not in self.swaps and stem in (single, f"{single}-{single}"):
            for swap in self.swaps.get(single, ()):
                if _inflects(swap):
                    yield replace(swap, hard=word, plain=word.replace(single, swap.plain))


def _inflects(swap: Swap) -> bool:
    """Whether the swap also holds when doubled or with -nya."""
    if not swap.plain.isalpha() or any(c.startswith("before=") for c in swap.conditions):
        return False
    takes_object = swap.plain.startswith("me") and swap.plain.endswith(("kan", "i"))
    return takes_object or word_class(swap.hard) == word_class(swap.plain) == "NOUN"


def _change(tokens: Sequence[Token], start: int, end: int, swap: Swap, shouted: bool) -> Change:
    if swap.plain == DROP:
        return Change(start, end, [], EditKind.DROP)
    text = swap.plain.upper() if shouted else swap.plain
    new = [replace(token, tag=word_class(token.word)) for token in added(text)]
    return Change(start, end, new, swap.kind)


class _Context:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self.words = words(tokens)
        self._all = {*self.words, *("%" for word in self.words if word.endswith("%"))}
        self._titles = _titles(tokens)
        self.shouted = is_shouted(tokens)

    def fits(self, swap: Swap, start: int) -> bool:
        end = start + len(swap.hard.split())
        if swap.plain == KEEP:
            return True
        if self._is_named(start, end) or self._would_repeat(swap.plain, start, end):
            return False
        return all(self._holds(condition, start, end) for condition in swap.conditions)

    def _is_named(self, start: int, end: int) -> bool:
        """A name, a title, or the very word that the sentence explains."""
        tokens = self._tokens
        if start in self._titles or any_tagged(tokens[start:end], "PROPN"):
            return True
        if tokens[end - 1].tag not in ("NOUN", "ADJ"):
            return False
        following = self.words[end : end + 2]
        is_defined = start < 3 and has(following, "copula")
        is_defined = is_defined and not has(self.words[: end + 3], "anaphor")
        return is_defined or (start > 0 and self.words[start - 1] in group("naming"))

    def _would_repeat(self, plain: str, start: int, end: int) -> bool:
        """As in `pemantauan dan monitoring`."""
        new = [word for word in plain.split() if word not in self.words[start:end]]
        beside = self.words[max(0, start - 1) : start] + self.words[end : end + 1]
        around = self.words[max(0, start - 3) : start] + self.words[end : end + 3]
        return any(
            word in (around if word_class(word) in ("NOUN", "VERB", "ADJ") else beside)
            for word in new
        )

    def _holds(self, condition: str, start: int, end: int) -> bool:
        name, _, values = condition.partition("=")
        if name == "mild":
            return True
        if name == "asked":
            return self._tokens[start].reading.change_chance >= _ASKED
        if not values:
            return _SHAPES[name](self._tokens, start, end)
        place = name.removeprefix("not-")
        if place == "with":
            present = self._all
        elif place == "near":
            present = set(self.words[max(0, start - _NEAR) : end + _NEAR])
        else:
            present = (
                self._describe(end, "END")
                if place == "before"
                else self._describe(start - 1, "START")
            )
        return present.isdisjoint(values.split("|")) == (place != name)

    def _describe(self, index: int, edge: str) -> set[str]:
        if not 0 <= index < len(self._tokens):
            return {edge, "EDGE"}
        token = self._tokens[index]
        names = {token.word, token.tag} | (set() if token.is_word else {"EDGE"})
        opens = edge == "START" and opens_sentence(self._tokens, index + 1)
        return names | {edge} if opens or token.text in STOPS else names


def _titles(tokens: Sequence[Token]) -> set[int]:
    """The places inside brackets and quotations so short that they hold a title or a gloss."""
    places: set[int] = set()
    for level, run in groupby(enumerate(depths(tokens)), key=lambda pair: pair[1]):
        inside = [index for index, _ in run]
        if level and len(inside) <= _LONGEST_TITLE:
            places.update(inside)
    return places


def _clause_follows(tokens: Sequence[Token], start: int, end: int) -> bool:
    is_relative = False
    for index, token in enumerate(takewhile(lambda t: t.text != ",", tokens[end:])):
        if token.tag in ("VERB", "AUX") and not is_relative:
            return index > 0 or not token.word.startswith(("me", "ber"))
        is_relative = token.is_in("relative") or (is_relative and token.tag in ("AUX", "ADV"))
    return False


def _is_bare(tokens: Sequence[Token], start: int, end: int) -> bool:
    if end == len(tokens):
        return True
    following = tokens[end]
    if following.is_in("relative") or following.word in ("terhadap", "atas"):
        return False
    return (
        following.text in STOPS
        or following.tag in ("ADP", "SCONJ", "NUM", "ADV")
        or (following.text == "," and end + 1 < len(tokens) and tokens[end + 1].tag != "NOUN")
    )


def _is_acted(tokens: Sequence[Token], start: int, end: int) -> bool:
    earlier = tokens[max(0, start - _LONG_PHRASE) : start]
    if not earlier or earlier[-1].tag == "VERB" or earlier[-1].text == ",":
        return True
    if has(words(earlier[-3:]), "cited"):
        return False
    is_relative = has(words(earlier), "relative")
    return any(map(is_passive, earlier[-4:])) or (is_relative and any(map(is_active, earlier)))


def _follows_passive(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Right after `dibuat`, a noun can only be the doer. After `diberi` it is the gift."""
    verb = tokens[start - 1]
    return start > 0 and is_passive(verb) and not verb.is_in("two_objects")


_SHAPES = {
    "clause": _clause_follows,
    "bare": _is_bare,
    "acted": _is_acted,
    "passive": _follows_passive,
}


def _read(name: str, kind: EditKind) -> list[Swap]:
    rows = read_table(DATA / name)
    return [Swap(hard, plain, kind, tuple("".join(rest).split())) for hard, plain, *rest in rows]


@cache
def formulas() -> SwapList:
    return SwapList(_read("legal_formulas.tsv", EditKind.LEGAL_FORMULA))


@cache
def plain_words() -> list[Swap]:
    return _read("light_verbs.tsv", EditKind.VERB) + _read("plain_words.tsv", EditKind.WORD)
