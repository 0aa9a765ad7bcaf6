"""Lines a rewrite up with its source, word by word, and reads the edits off."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, pairwise

from nlp.simplification.labels import CHANGES, OPENERS, UNLABELLED
from nlp.simplification.tokens import Token, sentence_starts, words
from nlp.simplification.word_classes import closed_classes

_AFFIXES = re.compile(
    r"^(?:(?:me|pe)(?:ng|ny|m|n|r)?|di|ber|ter|ke)?[kpst]?|(?:kan|an|i)?(?:nya)?$"
)
_LONGEST_OPENING = 4

# For each token of the rewrite, the source token that it keeps.
Links = list[int | None]


def is_content(token: Token) -> bool:
    return token.is_word and token.word not in closed_classes()


def aligned(source: Sequence[Token], rewrite: Sequence[Token], by_stem: bool = False) -> Links:
    """The longest shared runs are linked first, wherever they stand. No token is linked twice."""
    links: Links = [None] * len(rewrite)
    _link_runs(source, rewrite, links, str)
    if by_stem:
        _link_runs(source, rewrite, links, lambda word: _AFFIXES.sub("", word) or word)
    # A small word is linked only between neighbours that are.
    for index, token in enumerate(rewrite):
        if links[index] is None:
            low = next((link + 1 for link in reversed(links[:index]) if link is not None), 0)
            high = next((link for link in links[index:] if link is not None), len(source))
            free = (i for i in range(low, min(high, low + 6)) if i not in links)
            links[index] = next((i for i in free if source[i].word == token.word), None)
    return links


def _link_runs(
    source: Sequence[Token], rewrite: Sequence[Token], links: Links, key: Callable[[str], str]
) -> None:
    old, new = ([key(word) for word in words(side)] for side in (source, rewrite))
    pairs = {(i, j) for j, word in enumerate(new) for i, other in enumerate(old) if word == other}
    while pairs := {(i, j) for i, j in pairs if links[j] is None and i not in links}:
        runs = []
        for i, j in pairs:
            if (i - 1, j - 1) not in pairs:
                size = next(n for n in range(1, len(new) + 1) if (i + n, j + n) not in pairs)
                if size > 2 or any(map(is_content, rewrite[j : j + size])):
                    runs.append((-size, abs(i / len(old) - j / len(new)), i, j))
        if not runs:
            return
        size, _, i, j = min(runs)
        links[j : j - size] = range(i, i - size)


def edit_labels(source: Sequence[Token], rewrite: Sequence[Token]) -> dict[str, list[int]]:
    """For each source token: how a sentence that starts there opens, the word that it repeats,
    and whether the token is kept, replaced or dropped."""
    links = aligned(source, rewrite, by_stem=True)
    numbers = list(accumulate(sentence_starts(rewrite)))
    kept = {link: j for j, link in enumerate(links) if link is not None}
    opener, echo = [0] * len(source), [UNLABELLED] * len(source)
    anchors = sorted(i for i in kept if is_content(source[i]))
    runs = [list(run) for _, run in groupby(anchors, lambda i: numbers[kept[i]])]
    for first, second in pairwise(run for run in runs if len(run) > 1):
        if numbers[kept[first[-1]]] == numbers[kept[second[0]]]:
            continue
        stays = [
            i
            for i in range(first[-1], second[0])
            if i in kept and numbers[kept[i]] == numbers[kept[first[-1]]]
        ]
        cut = _cut_between(source, stays[-1], second[0])
        start = numbers.index(numbers[kept[second[0]]])
        opening = [
            j
            for j in range(start, min(start + _LONGEST_OPENING, kept[second[0]]))
            if (links[j] or 0) < cut
        ]
        repeats = (
            i
            for j in opening
            if is_content(rewrite[j])
            for i in reversed(range(cut))
            if source[i].word == rewrite[j].word
        )
        echo[cut] = next(repeats, UNLABELLED)
        is_echo = echo[cut] != UNLABELLED or any(rewrite[j].tag == "PRON" for j in opening)
        opener[cut] = OPENERS.index("echo" if is_echo else "connective" if opening else "plain")
    change = [CHANGES.index(_change(source, rewrite, kept, index)) for index in range(len(source))]
    return {"opener": opener, "echo": echo, "change": change}


def _cut_between(source: Sequence[Token], last: int, first: int) -> int:
    """The joining word, or else the word after a comma, or else the first that moved."""
    places = [i for i in range(last + 1, first + 1) if source[i].is_word]
    joining = (
        i for i in places if source[i].tag in ("CCONJ", "SCONJ") or source[i - 1].text in ",;("
    )
    return next(joining, next((i for i in places if source[i].tag != "DET"), first))


def _change(
    source: Sequence[Token], rewrite: Sequence[Token], kept: dict[int, int], index: int
) -> str:
    if index in kept:
        return "keep" if rewrite[kept[index]].word == source[index].word else "replace"
    before = max((i for i in kept if i < index), default=None)
    after = min((i for i in kept if i > index), default=None)
    is_closed = before is not None and after is not None and kept[after] == kept[before] + 1
    return "drop" if is_closed else "replace"
