"""How far each negation, modal, hedge, condition and attribution reaches; if in doubt, far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nlp.simplification.clauses import Clause
from nlp.simplification.tokens import QUOTES, Token, depths, words
from nlp.simplification.vocabulary import group, has, is_rule
from nlp.simplification.word_classes import is_passive
from nlp.words.phrases import Phrases, markers

UNASSERTED = "unasserted"
_SCOPED = ("negation", "prohibition", "must", "may", "should", "hedge", "condition", "source")
_LONGEST_ASIDE = 3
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
            before = lower[marker - 1] if marker else ""
            if (
                kind == "source"
                and before in (",", *QUOTES)
                and lower[marker].removesuffix("nya") in group("speech_tag")
            ):
                # A tag covers what came before it, and what follows if it is an aside.
                is_aside = "," in lower[marker : marker + _LONGEST_ASIDE] and before == ","
                start = marker if before in QUOTES and levels[marker - 1] else 0
                yield Scope(kind, marker, range(start, len(tokens) if is_aside else marker))
                continue
            turns = (
                i
                for i in range(marker, 1, -1)
                if lower[i] in group("contrast") and lower[i - 1] == ","
            )
            start = next(turns, 0) if kind == "condition" else marker
            yield Scope(kind, marker, range(start, _end(tokens, levels, kind, marker)))


def _end(tokens: Sequence[Token], levels: list[int], kind: str, marker: int) -> int:
    lower = words(tokens)
    is_local = kind not in ("condition", "source")
    ends_at_comma = is_local and _is_set_off(tokens, marker)
    is_trailing = (
        kind == "condition" and marker > 0 and tokens[marker - 1].tag in ("VERB", "NOUN", "ADJ")
    )
    end = len(tokens)
    if is_local and group("relative").places(lower[:marker]):
        # In the subject's relative clause, it stops short of the main predicate.
        predicate = Clause(tokens).predicate
        end = predicate if predicate and predicate > marker else end
    for index in range(marker + 1, end):
        if levels[index] < levels[marker]:
            return index
        if levels[index] > levels[marker]:
            continue
        if is_trailing and lower[index] in group("but") and lower[index - 1] == ",":
            return index
        stops = lower[index] == ";" or (lower[index] == "," and ends_at_comma)
        if is_local and (stops or _closes(tokens, lower, kind, marker, index)):
            return index
    return end


def _is_set_off(tokens: Sequence[Token], marker: int) -> bool:
    """Whether the marker is in an opening clause, or in a relative clause after a comma."""
    start = next((i + 1 for i in range(marker, -1, -1) if tokens[i].text == ","), 0)
    if start == 0:
        return marker > 0 and tokens[0].tag == "SCONJ"
    return tokens[start].is_in("relative")


def _closes(tokens: Sequence[Token], lower: list[str], kind: str, marker: int, index: int) -> bool:
    """Whether the word at `index` opens a clause that is outside the marker's scope."""
    word, after_comma = lower[index], lower[index - 1] == ","
    if word in group("contrast"):
        return kind != UNASSERTED or lower[marker] != "bahwa"
    if after_comma and word in group("relative"):
        return tokens[index - 2].tag == "PROPN" or not is_rule(lower[:index])
    if kind in ("hedge", UNASSERTED):
        return False
    if word in group("relative") and kind in _MODALS:
        return has(lower[index + 1 : index + 2], "describing")
    if after_comma and word in group("and"):
        return Clause(tokens[index + 1 :]).subject_start == 0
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
    picks = has(phrase, "universal", "narrowing")
    return picks or (start == 0 and is_rule(words(tokens)))
