"""Telling a greeting or thanks from text that wants an answer."""

import re
from functools import cache
from pathlib import Path

from nlp.corpus import read_table

_MAX_CHARACTERS = 80
_REPEATED = re.compile(r"([a-z])\1+")
_WORD = re.compile(r"\w+")


def small_talk(text: str) -> str | None:
    """`hello` or `thanks` if the text says nothing else; otherwise None."""
    kinds = _kinds_in(text) or set()
    return next((kind for kind in ("thanks", "hello") if kind in kinds), None)


def is_filler(text: str) -> bool:
    """Whether the text is empty or only polite, like the end of "/sederhanakan dong kak"."""
    kinds = _kinds_in(text)
    return kinds is not None and "hello" not in kinds


def _kinds_in(text: str) -> set[str] | None:
    if len(text) > _MAX_CHARACTERS:
        return None
    words, kinds = _words(text), set()
    while words:
        phrase = next((words[:n] for n in range(len(words), 0, -1) if words[:n] in _kinds()), None)
        if phrase is None:
            return None
        kinds.add(_kinds()[phrase])
        words = words[len(phrase) :]
    return kinds


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_REPEATED.sub(r"\1", text.lower())))


@cache
def _kinds() -> dict[tuple[str, ...], str]:
    rows = read_table(Path(__file__).with_suffix(".tsv"))
    return {_words(phrase): kind for kind, phrases in rows for phrase in phrases.split("|")}
