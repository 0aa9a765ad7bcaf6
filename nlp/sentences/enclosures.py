"""Quotations and brackets, inside which no sentence ends."""

import re

# Past these lengths the opening mark was more likely never closed.
_MAX_QUOTATION = 700
_MAX_BRACKETS = 250

_MARK = re.compile(r"""["“”„«»‘’'`()\[\]\n]""")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_FAMILIES = {
    **dict.fromkeys('"“”„«»', "double"),
    **dict.fromkeys("‘’'`", "single"),
    **dict.fromkeys("()", "round"),
    **dict.fromkeys("[]", "square"),
}


def enclosures(text: str) -> list[tuple[int, int]]:
    """The offsets of each opening mark and its closing mark, in the order that they close."""
    spans = []
    opened: dict[str, int] = {}
    for match in _MARK.finditer(text):
        at, mark = match.start(), match[0]
        if mark == "\n":
            if _BLANK_LINE.match(text, at):
                opened.clear()
            continue
        family = _FAMILIES[mark]
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        is_bracket = mark in "()[]"
        if mark in "()" and before in ":;=" and not after.isalnum():
            continue  # A smiley.
        if mark in "([" or (not is_bracket and _opens(mark, before, after, family in opened)):
            opened[family] = at
        elif family in opened and not (family == "single" and after.isalnum()):
            start = opened.pop(family)
            if at - start <= (_MAX_BRACKETS if is_bracket else _MAX_QUOTATION):
                spans.append((start, at))
    return spans


def _opens(mark: str, before: str, after: str, is_open: bool) -> bool:
    if mark in "“„«‘" and not after.isspace():
        return True
    if mark in "”»’":
        return False
    if before.isspace() or before in "([:":
        # With a space on both sides, only a double quote counts, and it closes any open one.
        return not after.isspace() or (mark in '"“' and not is_open)
    return False
