"""A sentence as words that can be matched with those of another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from nlp.relations.quantities import Quantity, quantity_at
from nlp.relations.spelling import plain
from nlp.relations.vocabulary import kind
from nlp.words.opposites import opposed
from nlp.words.roots import roots
from nlp.words.slang import standard_form

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff])"
# A 2 after a word doubles it (anak2), and is no number.
_TOKEN = re.compile(
    rf"(?:(?<!\S)-)?\d++(?:[.,:/]\d++)*+|({_LETTER}++)(?:(?<=[a-z]{{3}})2(?!\d))?|[%$€]"
)
_SIGN = re.compile(r"[?+<>=≤≥]")
_OPENS_SENTENCE = re.compile(r"[.!?:\"“\n]")


@dataclass(frozen=True, slots=True)
class Word:
    """`form` is standard and in lower case. A quantity is one word, however many it takes."""

    form: str
    start: int
    end: int
    is_capital: bool = False
    opens: bool = False
    quantity: Quantity | None = None

    @property
    def is_filler(self) -> bool:
        return self.form in kind("filler")


@dataclass(frozen=True, slots=True)
class Wording:
    """One sentence of a pair: its words, and those that the other sentence lacks."""

    text: str
    words: list[Word]
    own: list[Word]

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def shared_forms(self) -> list[str]:
        """The words that the other sentence has too, in order and without fillers."""
        own = set(self.own)
        return [word.form for word in self.words if word not in own and not word.is_filler]


def read_pair(a: str, b: str) -> tuple[Wording, Wording]:
    first, second = read(a), read(b)
    return Wording(a, first, _lacking(first, second)), Wording(b, second, _lacking(second, first))


def are_worded_alike(a: Wording, b: Wording) -> bool:
    """The same words in the same order, however they and their numbers are spelt."""
    if len(a.words) != len(b.words) or _SIGN.findall(a.text) != _SIGN.findall(b.text):
        return False
    return all(
        one.quantity.equals(other.quantity)
        if one.quantity and other.quantity
        else one.form == other.form
        for one, other in zip(a.words, b.words, strict=True)
    )


def marks(a: Wording, b: Wording, with_moved: bool = False) -> list[tuple[tuple[int, int], ...]]:
    """For each sentence, the offsets of the words that the other lacks, or has in another place."""
    first, second = list(a.own), list(b.own)
    if with_moved:
        for change, start, end, begin, stop in SequenceMatcher(
            None, a.forms, b.forms
        ).get_opcodes():
            if change != "equal":
                first += a.words[start:end]
                second += b.words[begin:stop]
    return [tuple(sorted({(word.start, word.end) for word in side})) for side in (first, second)]


def opposite_words(a: Wording, b: Wording) -> int:
    """How many words of one sentence give way to their opposites in the other."""
    first, second = ([word.form for word in side.own] for side in (a, b))
    return min(len(opposed(first, second)), len(opposed(second, first)))


def read(text: str) -> list[Word]:
    tokens = list(_tokens(text))
    forms = [token.form for token in tokens]
    words, index = [], 0
    while index < len(tokens):
        if found := quantity_at(forms, index):
            quantity, end = found
            form = " ".join(forms[index:end])
            words.append(Word(form, tokens[index].start, tokens[end - 1].end, quantity=quantity))
            index = end
        else:
            words.append(tokens[index])
            index += 1
    return words


def _tokens(text: str) -> Iterator[Word]:
    # In a headline or a shout, a capital tells nothing.
    has_case = not (text.isupper() or text.istitle())
    last = 0
    for match in _TOKEN.finditer(text):
        typed = plain(match[1] or match[0])
        opens = not last or bool(_OPENS_SENTENCE.search(text, last, match.start()))
        is_capital = has_case and typed[:1].isupper()
        form = typed.lower() if is_capital and not opens else standard_form(typed)
        for part in form.split():
            yield Word(part, *match.span(), is_capital, opens)
        last = match.end()


def _lacking(words: Sequence[Word], others: Sequence[Word]) -> list[Word]:
    families = {root for other in others for root in roots(other.form)}
    quantities = {other.quantity for other in others if other.quantity}
    return [
        word
        for word in words
        if (
            not any(map(word.quantity.equals, quantities))
            if word.quantity
            else roots(word.form).isdisjoint(families)
        )
    ]
