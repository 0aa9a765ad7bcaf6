"""A sentence however it was typed, as the models expect it."""

import re
import unicodedata

from nlp.words.slang import standard_form

_LETTERS = re.compile(r"(?<![\w-])[^\W\d_]++(?![\w-])")


def plain(text: str) -> str:
    """Without invisible characters, and with look-alike letters as ordinary ones."""
    visible = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cs"))
    return unicodedata.normalize("NFKC", visible)


def tidy(text: str) -> str:
    """On one line, not shouted, and with chat spellings written out."""
    text = " ".join(plain(text).split())
    return _LETTERS.sub(_spelt_out, text.lower() if text.isupper() else text)


def _spelt_out(match: re.Match[str]) -> str:
    word = match[0]
    if word.islower():
        return standard_form(word)
    # Any other capital may be a name's.
    return standard_form(word).capitalize() if match.start() == 0 and word.istitle() else word
