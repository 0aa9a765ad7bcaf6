"""Numbers that a statute gives twice, in digits and in words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nlp.simplification.results import EditKind
from nlp.simplification.tokens import Token, Tokens, words
from nlp.words.numerals import number_words, spelled_digits

_NO_CENTS = re.compile(r"(?<=\d),00$")
_FIGURE = re.compile(r"(?:rp\.?|us\$|\$)?(\d[\d.]{0,24}(?:[,/]\d{1,6})?)(%?)")
_UNIT = re.compile(r" (?:persen|per ?seratus)$")
_LONGEST_REPEAT = 40


def is_number(token: Token) -> bool:
    spelled = token.word in number_words() or token.word.removeprefix("se") in number_words()
    return spelled or any(map(str.isdigit, token.text))


def without_repeats(tokens: Sequence[Token]) -> Tokens:
    """`3 (tiga)` as `3`, and `Rp5.000,00` as `Rp5.000`. A repeat that disagrees stays."""
    result: Tokens = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        index += 1
        if token.text[-1].isdigit() or token.text[-1] == "%":
            previous = result[-1].word if result else ""
            is_money = token.word.startswith("rp") or previous == "rp"
            text = _NO_CENTS.sub("", token.text) if is_money else token.text
            size = _repeat_size(
                text.lower(), words(tokens[index : index + _LONGEST_REPEAT]), is_money
            )
            if size or text != token.text:
                token = replace(token, text=text, edit=EditKind.NUMBER)
                index += size
        result.append(token)
    return result


def _repeat_size(figure: str, following: list[str], is_money: bool) -> int:
    """How many of the following tokens only spell `figure` out."""
    match = _FIGURE.fullmatch(figure)
    if not match or following[:1] != ["("] or ")" not in following:
        return 0
    spelled = " ".join(following[1 : following.index(")")])
    spelled = _UNIT.sub("", spelled) if match[2] else spelled
    spelled = spelled.removesuffix(" rupiah") if is_money else spelled
    spelled = re.sub(r"^seper ?", "satu per ", spelled.replace("setengah", "seperdua"))
    parts = re.split(r" (koma) | (per) ?", spelled)
    signs = {"koma": ",", "per": "/"}
    digits = "".join(signs.get(part) or spelled_digits(part.split()) for part in parts if part)
    return following.index(")") + 1 if digits == match[1].replace(".", "") else 0
