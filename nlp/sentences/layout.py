"""Boundaries that the layout of a text shows: line breaks and list items."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from nlp.sentences.lexicon import COUNTED, DANGLING, JOINING
from nlp.sentences.marks import SURE, is_finished
from nlp.sentences.scorer import Scorer, word_after, word_before

_LABEL = r"\d{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4}|(?P<twice>[a-z])(?P=twice)"
_NUMBERING = rf"\(?(?P<label>{_LABEL})(?:\.\d{{1,2}}){{0,3}}(?:\)\.?|\.)"
NUMBERING = re.compile(_NUMBERING)
ITEM = re.compile(rf"{_NUMBERING}(?!\d)(?!\w\.)|[-–—*+>#]{{1,6}}\s|[•·▪◦‣●○■□✓✔➤→]")
_INLINE_ITEM = re.compile(rf"(?<=[\s:;])(?:{_NUMBERING}(?=\s+\S)|[•▪◦‣●]|-(?= ))")
# Looking for these is ten times as fast as any pattern.
_LIST_SIGNS = (*":;•▪◦‣●", " 2. ", " 2) ", " b. ", " b) ")

_NARROWEST_WRAP = 28
# In a proportional font, full lines differ this much in characters.
_FULL_LINE_SHARE = 0.8


def line_ends(text: str, scorer: Scorer) -> Iterator[tuple[int, float]]:
    """The chance of a boundary at the end of each line that is not a hard wrap."""
    lines, at = [], 0
    for line in text.splitlines(keepends=True):
        lines.append((at + len(line.rstrip()), line.strip()))
        at += len(line)
    for has_text, group in groupby(lines, key=lambda line: bool(line[1])):
        if has_text:
            yield from _paragraph_ends(text, list(group), scorer)


def _paragraph_ends(
    text: str, lines: list[tuple[int, str]], scorer: Scorer
) -> Iterator[tuple[int, float]]:
    width = max(len(line) for _, line in lines)
    pairs = [(end, line, following) for (end, line), (_, following) in pairwise(lines)]
    full = [
        width >= _NARROWEST_WRAP
        and len(line) + 1 + len(following.split(None, 1)[0]) > _FULL_LINE_SHARE * width
        for _, line, following in pairs
    ]
    is_prose = any(is_finished(line) or ". " in line for _, line in lines)
    # Chat lines have no stops, and seldom share a length.
    may_wrap = is_prose or (len(full) >= 3 and all(full))
    runs_on = [f[0].islower() and not is_finished(s) and not ITEM.match(f) for _, s, f in pairs]
    is_wrapped = may_wrap and any(map(min, full, runs_on))
    for (end, line, following), is_full, continues in zip(pairs, full, runs_on, strict=True):
        last = line.rsplit(None, 1)[-1]
        dangles = last.lower() in DANGLING or (last[-1] in ",-" and is_full)
        if ITEM.match(following) and not (is_full and _only_looks_like_item(line, following)):
            yield end, SURE
        elif dangles or (continues and is_prose and width < _NARROWEST_WRAP and line[0].isupper()):
            continue
        elif not (is_full and may_wrap):
            yield end, 0.98
        elif is_finished(line):
            if not is_wrapped and last[-1] != ".":
                yield end, 0.9
        elif not is_wrapped and ITEM.match(line):
            yield end, 0.9
        elif not continues:
            opens = word_after(following, 0) in scorer.openers
            yield end, (0.7 if opens else 0.05) if is_wrapped else (0.9 if opens else 0.55)
    yield lines[-1][0], SURE


def _only_looks_like_item(line: str, following: str) -> bool:
    """A wrap can put `(2)` of "ayat (2)", a number that ends a sentence, or an initial first."""
    last = line.rsplit(None, 1)[-1].lower()
    if last in COUNTED or (last in DANGLING and last not in JOINING):
        return True
    return following[0].isupper() and last[-1].isalpha() and not ITEM.match(line)


def item_starts(text: str) -> Iterator[int]:
    """Where the items of lists that run on in one line begin."""
    if not any(map(text.__contains__, _LIST_SIGNS)):
        return
    # The next label of each numbering in use, with the first item if that is still in doubt.
    expected: dict[tuple[str, str], tuple[int, int | None]] = {}
    if first := NUMBERING.match(text):
        expected[_successor(first)] = (0, None)
    for match in _INLINE_ITEM.finditer(text):
        at, label = match.start(), match["label"]
        left = text[max(0, at - 30) : at].rstrip()
        last = word_before(text, at).lower()
        joined = any(left.lower().endswith((f"; {word}", f";{word}")) for word in JOINING)
        if label is None:
            if match[0] != "-" or left.endswith((":", ";")) or joined:
                yield at
            continue
        if last in COUNTED and left[-1:].isalnum():
            continue
        awaited = expected.pop((match[0].replace(label, ""), label), None)
        is_first = label in "1aAiI"
        # After a colon, "15." is more likely a value than a label.
        if left.endswith(":"):
            is_item = is_first or match[0].endswith(")")
        else:
            is_item = left.endswith(";") or joined or (left.endswith(".") and is_first)
        # "(2)" is often a reference, and "B." may follow the initial "A.".
        is_next = awaited is not None and 4 < at - awaited[0] < 500 and match[0][0] != "("
        if label.isupper() and not is_next and not left.endswith(":"):
            continue
        if is_item and left.endswith(":") and (label.isupper() or match[0][0] == "("):
            # It may be an initial, or count off parts of one sentence: wait for the second item.
            expected[_successor(match)] = (at, at)
        elif is_item or is_next:
            if awaited and awaited[1] is not None:
                yield awaited[1]
            yield at
            expected[_successor(match)] = (at, None)
        elif text[at - 1] == "\n" or left.endswith("."):
            expected[_successor(match)] = (at, None)


def _successor(numbering: re.Match[str]) -> tuple[str, str]:
    """The punctuation of a numbering, and the label that comes next."""
    label = numbering["label"]
    following = str(int(label) + 1) if label.isdigit() else chr(ord(label[-1]) + 1)
    return numbering[0].replace(label, ""), following
