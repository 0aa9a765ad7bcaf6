"""Turns a sentence's new tokens into edits of the untouched input."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from nlp.simplification.results import Edit, EditKind
from nlp.simplification.tokens import Token, render

# Where changes touch, the edit is named for the first of these.
_PRECEDENCE = (
    EditKind.REWRITE, EditKind.ACTIVE, EditKind.SPLIT, EditKind.REORDER, EditKind.VERB,
    EditKind.LEGAL_FORMULA, EditKind.WORD, EditKind.NUMBER, EditKind.DROP,
)  # fmt: skip


def edits_between(text: str, old: Sequence[Token], new: Sequence[Token]) -> Iterator[Edit]:
    """In order and without overlap, so that `edited` gives the new text."""
    blocks = SequenceMatcher(None, _keys(old), _keys(new), autojunk=False).get_opcodes()
    for verdict, first, last, new_first, new_last in blocks:
        if verdict == "equal":
            continue
        start = old[first - 1].end if first else old[0].start
        end = old[last].start if last < len(old) else old[-1].end
        tokens = new[new_first:new_last]
        opening = " " if first and tokens and tokens[0].spaced else ""
        closing = " " if (first or tokens) and new_last < len(new) and new[new_last].spaced else ""
        before, after = text[start:end], opening + render(tokens) + closing
        if before[:1].isspace() and after[:1].isspace():
            start, before, after = end - len(before.lstrip()), before.lstrip(), after.lstrip()
        if before[-1:].isspace() and after[-1:].isspace():
            before, after = before.rstrip(), after.rstrip()
        kinds = {token.edit for token in tokens}
        kind = next((kind for kind in _PRECEDENCE if kind in kinds), EditKind.REORDER)
        if before != after:
            yield Edit(kind, before, after, start, start + len(before))


def _keys(tokens: Sequence[Token]) -> list[tuple[object, ...]]:
    return [(t.start, t.text, t.spaced or index == 0, t.edit) for index, t in enumerate(tokens)]


def edited(text: str, edits: Iterable[Edit]) -> str:
    parts, kept_from = [], 0
    for edit in edits:
        parts += [text[kept_from : edit.start], edit.after]
        kept_from = edit.end
    return "".join([*parts, text[kept_from:]])
