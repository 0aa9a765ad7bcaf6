"""Takes a generated rewrite apart into edits, and keeps only those that can be shown to be safe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from nlp.simplification import guard
from nlp.simplification.alignment import is_content
from nlp.simplification.clauses import Clause
from nlp.simplification.joins import openings
from nlp.simplification.phrasing import joined, sentence
from nlp.simplification.results import EditKind
from nlp.simplification.swaps import SwapList
from nlp.simplification.tokens import Change, Tokens, changed, words
from nlp.simplification.vocabulary import group

_SHORTEST_SENTENCE = 4


def vetted(tokens: Tokens, generated: Sequence[str], swaps: SwapList) -> list[Tokens]:
    """A generator invents things, so a new word must be a listed swap, and a cut a listed one."""
    blocks = SequenceMatcher(None, words(tokens), generated, autojunk=False).get_opcodes()
    listed = list(swaps.changes(tokens))
    sentences: list[Tokens] = []
    rest = tokens
    for verdict, start, end, new_start, new_end in reversed(blocks):
        new = list(generated[new_start:new_end])
        if verdict == "equal":
            continue
        for attempt in _attempts(rest, start, end, new, listed):
            if not guard.fault(tokens, attempt + sentences):
                rest, *later = attempt
                sentences = later + sentences
                break
    return [rest, *sentences]


def _attempts(
    tokens: Tokens, start: int, end: int, new: list[str], listed: list[Change]
) -> Iterator[list[Tokens]]:
    if "." in new and end < len(tokens) - _SHORTEST_SENTENCE and start >= _SHORTEST_SENTENCE:
        opening = new[new.index(".") + 1 :]
        if _is_listed_cut(tokens, start, end, opening):
            halves = [
                sentence(tokens[:start], kind=EditKind.REWRITE),
                joined(" ".join(opening), tokens[end:], kind=EditKind.REWRITE),
            ]
            if Clause(halves[0]).verb is not None and (
                opening[:1] != ["ia"] or Clause(halves[1]).subject
            ):
                yield halves
    fitting = [
        c
        for c in listed
        if start <= c.start and c.end <= min(end, len(tokens) - 1) and set(words(c.new)) <= set(new)
    ]
    if fitting:
        yield [changed(tokens, (replace(change, kind=EditKind.REWRITE) for change in fitting))]


def _is_listed_cut(tokens: Tokens, start: int, end: int, opening: list[str]) -> bool:
    """The words that go, and those that open the new sentence, are a pair that the rules know."""
    gone = " ".join(word for word in words(tokens[start:end]) if word != ",")
    said = " ".join(word for word in opening if word != ",")
    rest = Clause(tokens[end:])
    if said in openings(gone):
        return bool(rest.subject) or said.split()[:1] not in (
            [],
            ["namun"],
            ["sebab"],
            ["lalu"],
            ["karena"],
        )
    if rest.predicate != 0 or any(map(is_content, tokens[start:end])):
        return False
    if gone in group("relative"):
        return opening[1:] == ["itu"] and opening[0] in words(tokens[max(0, start - 3) : start])
    subject = words(Clause(tokens[:start]).subject)
    repeats = said.removesuffix(" juga").split() in (subject, [*subject[:1], "itu"])
    return (
        gone in group("and")
        and bool(subject)
        and repeats
        and Clause(tokens).continues_main(start, end)
    )
