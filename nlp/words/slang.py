"""Standard forms of chat spellings, slang and abbreviations."""

import re
from functools import cache
from pathlib import Path

from nlp.corpus import read_table

_STRETCHED = re.compile(r"([a-z])\1{2,}|([a-z])\2$")


@cache
def slang(ambiguous: bool = False) -> dict[str, str]:
    """Lower-case word to standard form. `ambiguous` adds words with another common reading."""
    rows = read_table(Path(__file__).with_suffix(".tsv"))
    return {row[0]: row[1] for row in rows if ambiguous or len(row) == 2}


def standard_form(word: str) -> str:
    """`word` in lower case and, if it is slang, even stretched (gmnnn), as one or more words."""
    word = word.lower()
    return slang().get(word) or slang().get(unstretch(word), word)


def unstretch(word: str) -> str:
    """A lower-case word without the letters repeated for emphasis: kapaaan, yaa."""
    return _STRETCHED.sub(r"\1\2", word)
