"""How far each negation, modal, hedge, condition and attribution reaches. It errs on the long side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nlp.simplification.tokens import STOPS, Token, depths, words
from nlp.simplification.vocabulary import Phrases, group, is_rule, markers
from nlp.simplification.word_classes import is_passive

UNASSERTED = "unasserted"
_SCOPED = ("negation", "prohibition", "must", "may", "should", "hedge", "condition", "source")
_MODALS = ("must", "may", "should")


@dataclass(frozen=True, slots=True)
class Scope:
    kind: str
    marker: int
    reach: range


def scoping_words(kind: str) -> Phrases:
    return group(UNASSERTED) if kind == UNASSERTED else markers()[kind]


def scopes(tokens: Sequence[Token]) -> Iterator[Scope]:
    lower, levels = words(tokens), depths(tokens)
    for kind in (*_SCOPED, UNASSERTED):
        for marker in scoping_words(kind).places(lower):
            if tokens[marker].tag == "PROPN":
                continue
            start = marker
            is_tag = kind == "source" and marker and not tokens[marker - 1].is_word
            if kind == "condition" or is_tag:
                starts = (i for i in range(marker, 0, -1) if _starts_afresh(tokens, i, is_tag))
                start = next(starts, 0)
            closes = (
                is_tag and tokens[marker - 1].spaced is False and tokens[marker - 1].text in '"”'
            )
            end = marker + 1 if closes else _end(tokens, levels, kind, marker)
            yield Scope(kind, marker, range(marker if closes else start, end))


def _starts_afresh(tokens: Sequence[Token], index: int, is_tag: object) -> bool:
    if tokens[index - 1].text in STOPS and tokens[index].is_capital:
        return True
    return not is_tag and tokens[index].word in group("contrast") and tokens[index - 1].text == ","


def _end(tokens: Sequence[Token], levels: list[int], kind: str, marker: int) -> int:
    lower = words(tokens)
    is_local = kind not in ("condition", "source")
    ends_at_comma = is_local and _is_set_off(tokens, marker)
    for index in range(marker + 1, len(tokens)):
        if levels[index] < levels[marker]:
            return index
        if levels[index] > levels[marker] or not is_local:
            continue
        if lower[index] == ";" or (lower[index] == "," and ends_at_comma):
            return index
        if _closes(tokens, lower, kind, marker, index):
            return index
    return len(tokens)


def _is_set_off(tokens: Sequence[Token], marker: int) -> bool:
    """Whether the marker is in an opening clause, or in a relative clause after a comma."""
    start = next((i + 1 for i in range(marker, -1, -1) if tokens[i].text == ","), 0)
    if start == 0:
        return marker > 0 and tokens[0].tag == "SCONJ"
    return tokens[start].word in group("relative")


def _closes(tokens: Sequence[Token], lower: list[str], kind: str, marker: int, index: int) -> bool:
    """Whether the word at `index` opens a clause that is outside the marker's scope."""
    word, after_comma = lower[index], lower[index - 1] == ","
    if word in group("contrast"):
        return kind != UNASSERTED or lower[marker] != "bahwa"
    if after_comma and word in group("relative"):
        return tokens[index - 2].tag == "PROPN"
    if kind in ("hedge", UNASSERTED):
        return False
    if after_comma and word in group("and"):
        return index + 1 < len(tokens) and tokens[index + 1].tag == "PRON"
    if word in group("result"):
        return kind in ("negation", "must")
    if word in group("cause"):
        # "Tidak boleh dipecat karena sakit" and "tidak menular karena sentuhan" deny the cause.
        is_plain = (
            kind == "must" or lower[marker] == "belum" or lower[marker + 1] in group("inability")
        )
        is_plain = is_plain or (kind == "may" and lower[marker - 1] in markers()["negation"])
        is_active = not any(map(is_passive, tokens[marker:index]))
        return after_comma or (is_plain and is_active and "boleh" not in lower)
    if group("purpose").size_at(lower, index):
        return kind in ("must", "should")
    is_negated = bool(markers()["negation"].places(lower[: marker + 1]))
    return kind in _MODALS and not is_negated and bool(group("by_the_rules").size_at(lower, index))


def restricts(tokens: Sequence[Token], relative: int) -> bool:
    """Whether the clause that opens at `relative` surely says which ones are meant."""
    if tokens[relative - 1].text == ",":
        return False
    start = next(
        (i + 1 for i in range(relative - 1, -1, -1) if tokens[i].tag in ("VERB", "AUX")), 0
    )
    phrase = words(tokens[start:relative])
    picks = any(word in group("universal") or word in group("narrowing") for word in phrase)
    return picks or (start == 0 and is_rule(words(tokens)))
