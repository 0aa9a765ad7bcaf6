"""The splitter's word lists, and the shapes of abbreviations."""

import re
from pathlib import Path

from nlp.corpus import read_table

DATA = Path(__file__).parent / "data"

_ABBREVIATIONS = {row[0]: row[1] for row in read_table(DATA / "abbreviations.tsv")}
_ROLES = read_table(DATA / "words.tsv")


def _with_role(wanted: str) -> frozenset[str]:
    return frozenset(word for word, role in _ROLES if role == wanted)


DANGLING = _with_role("dangling")
JOINING = _with_role("joining")
COUNTED = _with_role("counted")
PERSONAL = _with_role("personal")
PARTIES = _with_role("party")
SPEECH = _with_role("speech")
SPEAKING = _with_role("speaking")
SUFFIXES = _with_role("suffix")

_VOWELLESS = re.compile("[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-z]{1,2}")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.){1,3}[a-z]{1,5}")


def abbreviation_kind(word: str) -> str | None:
    """Its listed kind, `initial` or `dotted`, for a word without its last stop."""
    lower = word.lower()
    if kind := _ABBREVIATIONS.get(lower):
        return kind
    if len(word) == 1 and word.isalpha():
        return "initial"
    if "." not in word:
        return "naming" if _VOWELLESS.fullmatch(word) else None
    # Titles are often typed with no space between them, as in Prof.Dr.Ir.
    if all(_ABBREVIATIONS.get(part) == "leading" for part in lower.split(".")):
        return "leading"
    return "dotted" if _DOTTED.fullmatch(lower) else None
