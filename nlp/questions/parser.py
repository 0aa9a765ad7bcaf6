"""A shallow parser: chunks by word class, then picks the words that show a question's type."""

from collections.abc import Iterable
from dataclasses import dataclass

from nlp.questions.lexicon import Lexicon

_NOMINAL = ("noun", "name", "unknown")
_IN_NOUN_PHRASE = (*_NOMINAL, "empty", "adjective")


@dataclass(frozen=True, slots=True)
class Parse:
    """Each word's class, and the index of each chosen word."""

    words: list[str]
    classes: list[str]
    question_word: int | None = None
    preposition: int | None = None
    main_noun: int | None = None
    main_verb: int | None = None

    def word(self, index: int | None) -> str:
        """Empty for None, or for an index outside the text."""
        return self.words[index] if index is not None and 0 <= index < len(self.words) else ""


def parse(words: list[str], lexicon: Lexicon) -> Parse:
    classes = [lexicon.word_class(word) for word in words]
    following = [*words[1:], ""]
    for index, word in enumerate(following[: len(words)]):
        if word == "pun" and classes[index] == "question":
            classes[index] = "indefinite"
    asking = [index for index, name in enumerate(classes) if name == "question"]
    if not asking:
        return Parse(words, classes)
    at = next((index for index in asking if following[index] == "kah"), asking[0])

    def first(wanted: tuple[str, ...], places: Iterable[int]) -> int | None:
        return next((index for index in places if classes[index] in wanted), None)

    # The noun phrase that the question word closes: "di [kota besar] mana".
    start = at
    while start and classes[start - 1] in _IN_NOUN_PHRASE:
        start -= 1
    preposition = start - 1 if start and classes[start - 1] == "preposition" else None
    later, earlier = range(at + 1, len(words)), range(start)
    noun = first(_NOMINAL, (*range(start, at), *later, *earlier))
    return Parse(words, classes, at, preposition, noun, first(("verb",), (*later, *earlier)))
