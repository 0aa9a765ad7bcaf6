"""Word classes without a parser: closed lists, a lexicon, then affixes."""

import json
import re
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path

from nlp.simplification.numerals import is_number
from nlp.simplification.tokens import QUOTES, STOPS, Token, Tokens
from nlp.simplification.vocabulary import groups

CLASSES = "classes.json"
NOMINAL = ("NOUN", "PROPN", "PRON", "DET", "NUM")

_ACTIVE = re.compile(r"me(?:ng|ny|m|n|[lrwy])[a-z-]{3,}")
_PASSIVE = re.compile(r"di[a-z-]{3,}")
_VERB = re.compile(r"(?:me(?:ng|ny|m|n|[lrwy])|di|ber|ter)[a-z-]{3,}")


@cache
def _lexicon() -> dict[str, frozenset[str]]:
    path = Path(__file__).parent / "weights" / CLASSES
    return {name: frozenset(words.split()) for name, words in json.loads(path.read_bytes()).items()}


@cache
def closed_classes() -> dict[str, str]:
    return {word: name for name, group in groups().items() if name.isupper() for word in group.all}


def known_class(word: str) -> str | None:
    """The usual class of a lower-case word that the lists or the lexicon have."""
    open_classes = (name for name in ("VERB", "ADJ", "ADV", "NOUN") if word in _lexicon()[name])
    return closed_classes().get(word) or next(open_classes, None)


def word_class(word: str) -> str:
    if known := known_class(word):
        return known
    stem = word.removesuffix("nya")
    if stem != word and known_class(stem):
        # naiknya, ditetapkannya: only an active verb is still a verb with this ending.
        return "VERB" if known_class(stem) == "VERB" and _VERB.fullmatch(stem) else "NOUN"
    return "VERB" if _VERB.fullmatch(word) else "NOUN"


def names_a_person(word: str) -> bool:
    return word.partition("-")[0] in _lexicon()["person"]


def is_active(token: Token) -> bool:
    return token.tag == "VERB" and bool(_ACTIVE.fullmatch(token.word))


def is_passive(token: Token) -> bool:
    return token.tag == "VERB" and bool(_PASSIVE.fullmatch(token.word))


def opens_sentence(tokens: Sequence[Token], index: int) -> bool:
    """Whether a capital at `index` may be only the capital of a first word."""
    if index == 0 or tokens[index - 1].text in (*STOPS, ":"):
        return True
    before = tokens[index - 1]
    if before.text in QUOTES and before.spaced:
        return index == 1 or tokens[index - 2].text in (*STOPS, ":", ",")
    return (
        index <= 3
        and all(len(token.text) <= 2 and not token.is_capital for token in tokens[:index])
        and not before.is_word
    )


def classified(tokens: Sequence[Token], common: Container[str] = ()) -> Tokens:
    """`common` holds further words that are no names when they open a sentence."""
    shouted = is_shouted(tokens)
    return [replace(t, tag=_tag(tokens, index, shouted, common)) for index, t in enumerate(tokens)]


def is_shouted(tokens: Sequence[Token]) -> bool:
    """All in capitals, which then tell nothing."""
    return len(tokens) > 3 and "".join(token.text for token in tokens).isupper()


def _tag(tokens: Sequence[Token], index: int, shouted: bool, common: Container[str]) -> str:
    token = tokens[index]
    if not token.is_word:
        return "PUNCT"
    if is_number(token) and not (token.is_capital and index and token.word.isalpha()):
        return "NUM"
    if not (shouted or token.text.islower()) and _is_name(tokens, index, common):
        return "PROPN"
    tag = word_class(token.word)
    if tag == "VERB" and token.word.endswith("nya") and index + 1 < len(tokens):
        # melonjaknya harga, diterbitkannya aturan: a verb made into a noun.
        is_owned = tokens[index + 1].is_word and tokens[index + 1].word not in closed_classes()
        is_led = index > 0 and closed_classes().get(tokens[index - 1].word) in ("AUX", "PRON")
        return "NOUN" if is_owned and not is_led and tokens[index - 1].word != "yang" else tag
    return tag


def _is_name(tokens: Sequence[Token], index: int, common: Container[str]) -> bool:
    """For a word with a capital."""
    token, later = tokens[index], tokens[index + 1 :]
    if not opens_sentence(tokens, index) or not token.text[1:].islower():
        return True
    if token.word in closed_classes():
        return False
    forms = (token.word, token.word.removesuffix("nya").partition("-")[0])
    if not any(known_class(form) or form in common for form in forms):
        return not (token.word.endswith(("kan", "nya")) and _VERB.fullmatch(token.word))
    goes_on = bool(later) and later[0].is_capital and word_class(token.word) in ("NOUN", "ADJ")
    return goes_on or any(a.is_word and b.text == token.text for a, b in pairwise(later))


def is_proper(phrase: Sequence[Token]) -> bool:
    """A statute also gives capitals to common nouns that it has defined."""
    names = list(takewhile(lambda token: token.tag == "PROPN", phrase))
    return any(not known_class(token.word) for token in names)
