"""Numbers by their value, however they are written: 2 juta, 2.000.000, dua juta."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from nlp.corpus import read_table
from nlp.relations.pairs import DATA
from nlp.relations.vocabulary import kind
from nlp.words.numerals import number_words, spelled_digits

_FIGURE = re.compile(r"(\d{1,3}(?:\.\d{3}){1,8}|[1-9]\d{0,24}|0\d?)(?:[,.](\d{1,9}))?")
_FRACTION = re.compile(r"[1-9]\d?/[1-9]\d?")
_TIME = re.compile(r"(\d\d?)(?:[.:](\d\d))?")
_BARE_TIME = re.compile(r"[012]\d[.:][0-5][05]")
_LONGEST_NUMBER = 30
_HALF_DAY = 12
_HALF = Fraction(1, 2)


@dataclass(frozen=True, slots=True)
class Quantity:
    """`value` is text for a code or a time. `sizes` has it in each measure's smallest unit."""

    value: Fraction | str
    sizes: frozenset[tuple[str, Fraction]] = frozenset()

    def equals(self, other: "Quantity") -> bool:
        if self.sizes and other.sizes:
            return bool(self.sizes & other.sizes)
        return self.value == other.value


@cache
def _table(name: str) -> dict[str, list[tuple[str, Fraction]]]:
    table: dict[str, list[tuple[str, Fraction]]] = {}
    for use, value, words in read_table(DATA / name):
        for word in words.split(", "):
            table.setdefault(word, []).append((use, Fraction(value)))
    return table


def _amount(use: str, word: str) -> Fraction | None:
    return dict(_table("amounts.tsv").get(word, ())).get(use)


def quantity_at(words: Sequence[str], start: int) -> tuple[Quantity, int] | None:
    """The quantity that begins at `start` of lower-case words, and the index after it."""
    units = _table("units.tsv")
    ahead = [*words[start : start + _LONGEST_NUMBER], "", "", ""]
    if ahead[0] in kind("clock") and (time := _time(ahead[1:])):
        return time[0], start + 1 + time[1]
    if _BARE_TIME.fullmatch(ahead[0]) and ahead[1] not in units and (time := _time(ahead)):
        return time[0], start + time[1]
    sign = int(ahead[0] in kind("currency_sign"))
    if number := _number(ahead[sign:]):
        value, size = number[0], sign + number[1]
        unit = ahead[0] if sign else ahead[size]
        size += not sign and unit in units
    elif ahead[0].startswith("se") and ahead[0][2:] in units:
        value, unit, size = Fraction(1), ahead[0][2:], 1
    elif any(map(str.isdigit, ahead[0])):
        return Quantity(ahead[0]), start + 1
    else:
        return None
    measures = units.get(unit, [("share", Fraction(100))] if 0 < value < 1 else [])
    sizes = frozenset((measure, value * factor) for measure, factor in measures)
    return Quantity(value, sizes), start + size


def _number(words: Sequence[str]) -> tuple[Fraction, int] | None:
    """The number that `words` open with, and how many of them it takes. The last word is empty."""
    size = 1
    if figure := _FIGURE.fullmatch(words[0].removeprefix("-")):
        value = Fraction(f"{figure[1].replace('.', '')}.{figure[2] or 0}")
        value *= -1 if words[0].startswith("-") else 1
    elif _FRACTION.fullmatch(words[0]):
        value = Fraction(words[0])
    elif amount := _amount("value", words[0]):
        value = amount
    elif size := _spelled_size(words):
        value = Fraction(spelled_digits(list(words[:size])))
    elif words[0].startswith("ke") and (size := _spelled_size([words[0][2:], *words[1:]])):
        value = Fraction(spelled_digits([words[0][2:], *words[1:size]]))
    else:
        return None
    if _amount("value", words[size]) == _HALF:
        value, size = value + _HALF, size + 1
    factor, use = number_words().get(words[size], (1, ""))
    if use in ("group", "scale"):
        return value * factor, size + 1
    times = _amount("times", words[size])
    return (value * times, size + 1) if times else (value, size)


def _spelled_size(words: Sequence[str]) -> int:
    known = number_words()
    uses = [known.get(word.removeprefix("se"), known.get(word, (0, "")))[1] for word in words]
    size = uses.index("")
    # Two counts in a row are two numbers: "dua tiga hari".
    return next((i for i in range(1, size) if uses[i - 1] == uses[i] == "count"), size)


def _time(words: Sequence[str]) -> tuple[Quantity, int] | None:
    """`7 malam` and `19.00` alike."""
    size = _spelled_size(words)
    clock = _TIME.fullmatch(spelled_digits(list(words[:size])) if size else words[0])
    if not clock:
        return None
    hour, size = int(clock[1]), size or 1
    if (first := _amount("from_hour", words[size])) is not None:
        hour, size = int(first + (hour - first) % _HALF_DAY) % (2 * _HALF_DAY), size + 1
    return Quantity(f"{hour}:{clock[2] or '00'}"), size
