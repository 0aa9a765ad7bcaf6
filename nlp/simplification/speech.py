"""Reported speech is cut inside its frame, so that each part keeps its source."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from nlp.simplification import restrictions
from nlp.simplification.appositions import titled
from nlp.simplification.clauses import Clause
from nlp.simplification.phrasing import Proposal, copied, joined, say, sentence
from nlp.simplification.tokens import QUOTES, Token, Tokens, depths, length, split_up, words
from nlp.simplification.vocabulary import group, has_marker

_SHORTEST_SPEECH = 6
_LONGEST_OPENER = 4


def within_frame(
    clause: Clause, propose: Callable[[Clause], Iterator[Proposal]]
) -> Iterator[Proposal]:
    """Cuts in what someone says. Each new sentence says again whose words they are."""
    if start := _reported_from(clause):
        lead, said = clause.tokens[:start], clause.tokens[start:]
    elif tag := _short_tag(clause):
        lead = joined(clause.tokens[tag.start : tag.stop]) + say(",")
        said = [
            *clause.tokens[: tag.start - 1],
            *clause.tokens[tag.stop + (tag.stop < clause.end) :],
        ]
    else:
        return
    if length(said) < _SHORTEST_SPEECH:
        return
    at = next((i for i, token in enumerate(lead) if token.word == "menurut"), len(lead))
    is_brief = 0 < len(lead) - at < _LONGEST_OPENER and lead[at + 1].tag != "PRON"
    is_person = any(
        token.tag == "PRON" or token.word in group("title") for token in lead[at:]
    ) or at == len(lead)
    source = (
        copied(lead[at:])
        if is_brief
        else say("menurutnya," if is_person else "menurut sumber itu,")
    )
    for proposal in propose(Clause(said)):
        first, *others = proposal.sentences
        if others[0][0].word == restrictions.OPENER:
            continue  # "Menurutnya, maksudnya" would point two ways.
        sourced = (_sourced(other, source) for other in others)
        yield replace(proposal, sentences=[joined(lead, first), *sourced])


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
    lower = clause.words
    for index in clause.outside(0, min(clause.end, _LONGEST_OPENER + 1)):
        opens = index == 0 or lower[index - 1] == ","
        if opens and (lower[index] == "menurut" or lower[index] in group("said")):
            commas = [i + 1 for i in clause.outside(index) if lower[i] == ","]
            if clause.subject_start is not None and clause.subject_start in commas:
                return (
                    clause.subject_start
                    if len(commas) > 1 and commas[0] < clause.subject_start
                    else commas[0]
                )
            return commas[0] if commas else None
    for index in clause.outside(1, clause.end - 1):
        if lower[index] in group("saying") and (index == clause.verb or clause.is_flat(0, index)):
            if (
                has_marker(lower[:index], "negation", "condition", "hedge", "may", "must")
                or clause.tokens[index + 1].tag == "ADP"
            ):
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
    if (
        clause.verb is None
        or clause.words[clause.verb] not in group("saying")
        or clause.subject_start
    ):
        return
    subject = clause.subject
    if (
        subject
        and subject[0].word in group("title")
        and (at := _occasion(subject))
        and length(subject) > 7
    ):
        halves = [
            sentence(joined(subject[:at]), "berbicara", subject[at:]),
            joined("Ia", clause.tokens[clause.predicate :]),
        ]
        yield Proposal(halves, 0.4, 0.0)


def long_tag(clause: Clause) -> Iterator[Proposal]:
    """Unquoted speech with a long tag after it."""
    for index in clause.outside(_SHORTEST_SPEECH):
        if clause.words[index - 1] == "," and clause.words[index] in group("speech_tag"):
            short_tag, *more = _tag_sentences(clause.tokens[index:])
            if more:
                yield Proposal([clause.tokens[:index] + short_tag, *more], 0.5, 0.0)


def _occasion(speaker: Sequence[Token]) -> int | None:
    """Where the words about when and where someone spoke begin."""
    for index, (token, level) in enumerate(zip(speaker, depths(speaker), strict=True)):
        if (token.tag in ("VERB", "CCONJ") and token.word != "dan") or token.word in group(
            "relative"
        ):
            return None
        if index and not level and token.word in group("occasion") and token.tag != "PROPN":
            is_named = speaker[index - 1].tag in ("PROPN", "PRON", "PUNCT")
            return index if is_named and length(speaker[index:]) >= 3 else None
    return None


def around_quotation(
    tokens: Tokens, restructure: Callable[[Tokens], list[Tokens]]
) -> list[Tokens] | None:
    """A quoted sentence is cut inside its marks, and a long speech tag after them."""
    levels = depths(tokens)
    opened = next(
        (i for i, token in enumerate(tokens) if token.text in QUOTES and levels[i] == 1), None
    )
    if opened is None or (opened and tokens[opened - 1].text not in ",:"):
        return None
    closed = next(
        (i for i in range(opened + 1, len(tokens)) if tokens[i].text in QUOTES and levels[i] == 1),
        None,
    )
    if closed is None or length(tokens[opened:closed]) < _SHORTEST_SPEECH:
        return None
    tag = tokens[closed + 1 :]
    spoken = [word for word in words(tag) if word != ","]
    if length(tag) and spoken[0].removesuffix("nya") not in group("speech_tag"):
        return None
    inner = tokens[opened + 1 : closed]
    comma = inner[-1:] if inner[-1].text == "," else []
    parts = [
        new for part in split_up(inner[: len(inner) - len(comma)]) for new in restructure(part)
    ]
    parts[0] = [*tokens[: opened + 1], replace(parts[0][0], spaced=inner[0].spaced), *parts[0][1:]]
    if comma and parts[-1][-1].is_added and parts[-1][-1].text == ".":
        parts[-1] = parts[-1][:-1]
    short_tag, *more = _tag_sentences(tag)
    parts[-1] = [*parts[-1], *comma, tokens[closed], *short_tag]
    return [*parts, *more]


def _tag_sentences(tag: Tokens) -> list[Tokens]:
    """`kata Lurah X, Budi, di Solo` as `kata Budi. Ia adalah Lurah X. Ia berbicara di Solo`."""
    start = 1 + (bool(tag) and tag[0].text == ",")
    verb, speaker = tag[:start], tag[start:]
    if length(speaker) < _SHORTEST_SPEECH or any(token.text in QUOTES for token in speaker):
        return [tag]
    (stop,) = say(".")
    if parts := titled(speaker):
        title, name, occasion = parts
        spoke = [joined("Ia berbicara", occasion)] if length(occasion) > 1 else []
        if length(occasion) != 1:
            return [
                [*verb, *name, *([] if name[-1].text == "." else [stop])],
                sentence("Ia adalah", title),
                *spoke,
            ]
    at = (
        0
        if verb[-1].word.endswith("nya") and speaker[0].word in group("occasion")
        else _occasion(speaker)
    )
    if at is None or (
        at and speaker[0].tag not in ("PROPN", "PRON") and speaker[0].word not in group("title")
    ):
        return [tag]
    named = speaker[: at - (at > 0 and speaker[at - 1].text == ",")]
    return [[*verb, *named, stop], joined("Ia berbicara", speaker[at:])]
