"""A sentence as tokens that remember where they stood in the input."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby

from nlp.sentences.lexicon import abbreviation_kind
from nlp.simplification.results import EditKind
from nlp.simplification.vocabulary import has

_TOKEN = re.compile(
    r"(?:https?://|www\.)\S*[\w/]"
    r"|(?:Rp\.?|US\$|[$@#])?[\w\u0300-\u036f]++(?:(?:[-/'’.&@+]|(?<=\d)[,:](?=\d))\w++)*+%?"
    r"|\S"
)
_DASHES = ("-", "–")
_BOUND_BEFORE = ("ke", "non", "anti", "pra", "pro")
_BOUND_AFTER = ("an", "nya")
_SHARED_LETTERS = 4
STOPS = (".", "!", "?", "…")
QUOTES = ('"', "“", "”")


@dataclass(frozen=True, slots=True)
class Reading:
    """What the tagger makes of a token. Other tokens are named by their `start`."""

    role: str = ""
    head: int = -1
    head_chance: float = 0.0
    # A new sentence starts here; and, if so, it opens by repeating the token at `echo`.
    cut_chance: float = 0.0
    echo: int = -1
    change_chance: float = 0.0


@dataclass(frozen=True, slots=True)
class Token:
    """A word or a mark. `edit` says why it was changed; one that was added has no place."""

    text: str
    start: int
    end: int
    spaced: bool = True
    tag: str = ""
    reading: Reading = Reading()
    edit: EditKind | None = None
    word: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "word", closed_up(self.text).lower())

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum() or len(self.text) > 1

    @property
    def is_capital(self) -> bool:
        return self.text[0].isupper()

    @property
    def is_added(self) -> bool:
        return self.start < 0

    def is_in(self, *groups: str) -> bool:
        return has([self.word], *groups)


Tokens = list[Token]


@dataclass(frozen=True, slots=True)
class Change:
    """Within one sentence, `new` takes the place of `tokens[start:end]`."""

    start: int
    end: int
    new: Sequence[Token]
    kind: EditKind


def changed(tokens: Sequence[Token], changes: Iterable[Change]) -> Tokens:
    """Apply changes that are in order and do not overlap."""
    result: Tokens = []
    kept_from = 0
    for change in _with_drops_merged(changes):
        if change.start < kept_from:
            continue
        old = tokens[change.start]
        # The word after a dropped one stands for the change, and takes over its capital.
        end = change.end if change.new else change.end + 1
        first, *rest = change.new or tokens[change.end : end]
        if first.is_added:
            place = {"start": old.start, "end": tokens[end - 1].end, "reading": old.reading}
            first = replace(first, **place)  # type: ignore[arg-type]
        first = replace(
            capitalised(first) if old.is_capital and old.tag != "PROPN" else first,
            spaced=old.spaced,
        )
        result += tokens[kept_from : change.start]
        result += [replace(token, edit=change.kind) for token in (first, *rest)]
        kept_from = end
    return [*result, *tokens[kept_from:]]


def _with_drops_merged(changes: Iterable[Change]) -> list[Change]:
    merged: list[Change] = []
    for change in changes:
        follows_drop = merged and not merged[-1].new and merged[-1].end == change.start
        merged.append(replace(change, start=merged.pop().start) if follows_drop else change)
    return merged


def added(text: str) -> Tokens:
    """New tokens, which have no place in the input."""
    return [
        replace(t, start=-1, end=-1, spaced=t.spaced and t.text not in ",.") for t in tokenise(text)
    ]


def closed_up(text: str) -> str:
    """A token's text without the spaces typed around its hyphen."""
    return "".join(text.split()).replace("–", "-") if len(text) > 1 else text


def tokenise(text: str, start: int = 0, end: int | None = None) -> Tokens:
    """The tokens of `text[start:end]`. A word typed as `anak - anak` is one token."""
    tokens: Tokens = []
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        if unicodedata.category(match[0][0]) == "Cf" and match[0] != "\u200d":
            continue
        first = match.start()
        if len(tokens) > 1 and tokens[-1].text in _DASHES and _is_one_word(tokens[-2], match[0]):
            first = tokens[-2].start
            del tokens[-2:]
        spaced = not tokens or tokens[-1].end < first
        tokens.append(Token(text[first : match.end()], first, match.end(), spaced))
    return tokens


def _is_one_word(left: Token, text: str) -> bool:
    right = text.lower()
    if left.word in _BOUND_BEFORE or right in _BOUND_AFTER:
        return left.is_word and right[0].isalnum()
    return left.word.isalpha() and (left.word == right or _overlap(left.word, right))


def _overlap(left: str, right: str) -> bool:
    return len(left) >= _SHARED_LETTERS and left[-_SHARED_LETTERS:] in right


def render(tokens: Iterable[Token]) -> str:
    return "".join(" " * token.spaced + token.text for token in tokens).lstrip()


def words(tokens: Iterable[Token]) -> list[str]:
    return [token.word for token in tokens]


def any_tagged(tokens: Iterable[Token], *tags: str) -> bool:
    return any(token.tag in tags for token in tokens)


def all_tagged(tokens: Iterable[Token], *tags: str) -> bool:
    return all(token.tag in tags for token in tokens)


def length(tokens: Iterable[Token]) -> int:
    """In words."""
    return sum(token.is_word for token in tokens)


def capitalised(token: Token) -> Token:
    if not token.text.islower() or not token.text.replace("-", "").isalpha():
        return token  # iPhone, a link or a user name
    return replace(token, text=token.text[0].upper() + token.text[1:])


def depths(tokens: Sequence[Token]) -> list[int]:
    """For each token, how many brackets and quotations enclose it or open with it."""
    result: list[int] = []
    awaited: list[str] = []
    for index, token in enumerate(tokens):
        if awaited and token.text in awaited[-1]:
            result.append(len(awaited))
            awaited.pop()
            continue
        leads = token.spaced and index + 1 < len(tokens) and not tokens[index + 1].spaced
        if token.text in "([":
            awaited.append(")]")
        elif token.text == "“" or (
            token.text == '"' and (token.spaced or tokens[index - 1].text in "(:")
        ):
            awaited.append('"”')
        elif token.text in "'‘" and leads:
            awaited.append("'’")
        result.append(len(awaited))
    return result


def sentence_starts(tokens: Sequence[Token]) -> list[bool]:
    """Finds the stops inside a quotation or a rewrite, where the splitter makes no cut."""
    starts = [False] * len(tokens)
    for index, token in enumerate(tokens):
        stop = index - 1
        while stop > 2 and tokens[stop].text == "]" and tokens[stop - 2].text == "[":
            stop -= 3  # a footnote's number
        stop -= stop > 0 and tokens[stop].text in QUOTES
        if stop > 0 and tokens[stop].text in STOPS and token.is_capital and token.spaced:
            starts[index] = tokens[stop].is_added or abbreviation_kind(tokens[stop - 1].text) in (
                None,
                "closing",
            )
    return starts


def split_up(tokens: Tokens) -> list[Tokens]:
    numbers = accumulate(sentence_starts(tokens))
    return [
        [token for token, _ in run]
        for _, run in groupby(zip(tokens, numbers, strict=True), lambda pair: pair[1])
    ]
