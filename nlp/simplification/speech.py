"""Reported speech is cut inside its frame, so that each part keeps its source."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from nlp.simplification import restrictions
from nlp.simplification.appositions import titled
from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Construction, Proposal, copied, joined, say, sentence
from nlp.simplification.tokens import (
    QUOTES,
    Token,
    Tokens,
    all_tagged,
    any_tagged,
    depths,
    length,
    split_up,
    words,
)
from nlp.simplification.vocabulary import group, has, has_marker

_SHORTEST_SPEECH, _LONG_SPEAKER = 6, 8
_LONGEST_OPENER = 4


def within_frame(clause: Clause, propose: Construction) -> Iterator[Proposal]:
    """Cuts in what someone says. Each new sentence says again whose words they are."""
    tokens = clause.tokens
    if start := _reported_from(clause):
        lead, said = tokens[:start], tokens[start:]
    elif tag := _short_tag(clause):
        lead = joined(tokens[tag.start : tag.stop]) + say(",")
        said = tokens[: tag.start - 1] + tokens[tag.stop + (tag.stop < clause.end) :]
    else:
        return
    if length(said) < _SHORTEST_SPEECH:
        return
    for proposal in propose(Clause(said)):
        first, *others = proposal.sentences
        # "Menurutnya, maksudnya" would point two ways.
        if others[0][0].word != restrictions.OPENER:
            sourced = (_sourced(other, _source_again(lead)) for other in others)
            yield replace(proposal, sentences=[joined(lead, first), *sourced])


def _source_again(lead: Tokens) -> Tokens:
    if "menurut" not in words(lead):
        return say("menurutnya,")
    source = lead[words(lead).index("menurut") :]
    if any_tagged(source, "PRON"):
        return say("menurutnya,")
    if len(source) < _LONGEST_OPENER:
        return copied(source)
    return say("menurutnya," if has(words(source), "title") else "menurut sumber itu,")


def _short_tag(clause: Clause) -> range | None:
    """`, kata dia,` in the middle or at the end of unquoted speech."""
    ends = [*(i for i in clause.outside() if clause.words[i] == ","), clause.end]
    for comma, end in pairwise(ends):
        verb = clause.words[comma + 1] if comma + 1 < end else ""
        is_named = end - comma > 2 and clause.tokens[comma + 2].tag in ("PRON", "PROPN")
        is_tag = verb.removesuffix("nya") in group("speech_tag") and (
            is_named or verb.endswith("nya")
        )
        if is_tag and end - comma <= _LONGEST_OPENER and not any(clause.levels[:comma][-1:]):
            return range(comma + 1, end)
    return None


def _reported_from(clause: Clause) -> int | None:
    """Where the words begin that `Menurut X,` or `X mengatakan` reports."""
    lower = clause.words
    for index in clause.outside(0, min(clause.end, _LONGEST_OPENER + 1)):
        opens = index == 0 or lower[index - 1] == ","
        if opens and (lower[index] == "menurut" or lower[index] in group("said")):
            starts = [i + 1 for i in clause.outside(index, clause.end - 1) if lower[i] == ","]
            # Menurut Lurah X, Budi, ...: the name is still part of the source.
            is_named = len(starts) > 1 and all_tagged(
                clause.tokens[starts[0] : starts[1] - 1], "PROPN", "PUNCT"
            )
            return starts[is_named] if starts else None
    for index in clause.outside(1, clause.end - 1):
        if lower[index] in group("saying") and (index == clause.verb or clause.is_flat(0, index)):
            is_unsaid = has_marker(lower[:index], "negation", "condition", "hedge", "may", "must")
            if is_unsaid or clause.tokens[index + 1].tag == "ADP":
                return None
            return index + 1 + (lower[index + 1] in (",", "bahwa"))
    return None


def _sourced(tokens: Tokens, source: Tokens) -> Tokens:
    """The source goes after an opener such as `Namun,`."""
    opener = next(
        (i + 1 for i, t in enumerate(tokens[:_LONGEST_OPENER]) if t.text == "," and t.is_added), 0
    )
    return joined(tokens[:opener], source, tokens[opener:])


def long_speaker(clause: Clause) -> Iterator[Proposal]:
    """`Menteri X di Solo mengatakan ...` as `Menteri X berbicara di Solo. Ia mengatakan ...`."""
    speaker = clause.subject
    if (
        clause.subject_start != 0
        or length(speaker) < _LONG_SPEAKER
        or not speaker[0].is_in("title")
    ):
        return
    if clause.tokens[clause.verb or 0].is_in("saying") and (at := _occasion(speaker)):
        spoke = sentence(joined(speaker[:at]), "berbicara", speaker[at:])
        yield Proposal([spoke, joined("Ia", clause.tokens[clause.predicate :])])


def long_tag(clause: Clause) -> Iterator[Proposal]:
    """Unquoted speech with a long tag after it."""
    for index in clause.outside(_SHORTEST_SPEECH):
        if clause.words[index - 1] == "," and clause.words[index] in group("speech_tag"):
            short_tag, *more = _tag_sentences(clause.tokens[index:])
            if more:
                yield Proposal([clause.tokens[:index] + short_tag, *more])


def _occasion(speaker: Sequence[Token]) -> int | None:
    """Where the words about when and where someone spoke begin."""
    for index, (token, level) in enumerate(zip(speaker, depths(speaker), strict=True)):
        if (token.tag in ("VERB", "CCONJ") and token.word != "dan") or token.is_in("relative"):
            return None
        if index and not level and token.is_in("occasion") and token.tag != "PROPN":
            is_named = speaker[index - 1].tag in ("PROPN", "PRON", "PUNCT")
            return index if is_named and length(speaker[index:]) >= 3 else None
    return None


def around_quotation(tokens: Tokens, cut: Callable[[Tokens], list[Tokens]]) -> list[Tokens] | None:
    """A quoted sentence is cut inside its marks, and a long speech tag after them."""
    levels = depths(tokens)
    marks = [i for i, token in enumerate(tokens) if token.text in QUOTES and levels[i] == 1]
    if len(marks) < 2 or (marks[0] and tokens[marks[0] - 1].text not in ",:"):
        return None
    opened, closed = marks[:2]
    inner, tag = tokens[opened + 1 : closed], tokens[closed + 1 :]
    verb = next((token.word for token in tag if token.is_word), "kata")
    if length(inner) < _SHORTEST_SPEECH or verb.removesuffix("nya") not in group("speech_tag"):
        return None
    comma = [inner.pop()] if inner[-1].text == "," else []
    parts = [new for part in split_up(inner) for new in cut(part)]
    parts[0] = [*tokens[: opened + 1], replace(parts[0][0], spaced=inner[0].spaced), *parts[0][1:]]
    if comma and parts[-1][-1].is_added and parts[-1][-1].text == ".":
        parts[-1] = parts[-1][:-1]
    short_tag, *more = _tag_sentences(tag)
    parts[-1] = [*parts[-1], *comma, tokens[closed], *short_tag]
    return [*parts, *more]


def _tag_sentences(tag: Tokens) -> list[Tokens]:
    """`kata Lurah X, Budi, di Solo` as `kata Budi. Ia adalah Lurah X. Ia berbicara di Solo`."""
    start = 1 + (words(tag[:1]) == [","])
    verb, speaker = tag[:start], tag[start:]
    if length(speaker) < _SHORTEST_SPEECH or any(token.text in QUOTES for token in speaker):
        return [tag]
    if (parts := titled(speaker)) and length(parts[2]) != 1:
        title, name, occasion = parts
        spoke = [joined("Ia berbicara", occasion)] if length(occasion) else []
        return [verb + sentence(name), sentence("Ia adalah", title), *spoke]
    if verb[-1].word.endswith("nya") and speaker[0].is_in("occasion"):
        return [verb + say("."), joined("Ia berbicara", speaker)]
    is_person = speaker[0].tag in ("PROPN", "PRON") or speaker[0].is_in("title")
    if is_person and (at := _occasion(speaker)):
        named = speaker[: at - (speaker[at - 1].text == ",")]
        return [verb + named + say("."), joined("Ia berbicara", speaker[at:])]
    return [tag]
