"""Text as it would be without its punctuation."""

import re
import unicodedata

_SYMBOL = re.compile(r"(?<=\d)[.,:/](?=\d)|(?<=\w)-(?=\w)|([^\w\s]|_)")


def unpunctuated(text: str) -> str:
    """Lower case with no punctuation, except inside a number or a hyphenated word."""

    def kept(match: re.Match[str]) -> str:
        is_punctuation = match[1] and (unicodedata.category(match[1])[0] == "P" or match[1] == "`")
        return "" if is_punctuation else match[0]

    return " ".join(_SYMBOL.sub(kept, text.lower()).split())
