"""Jobs on text. Choosing a route takes the models, so it happens here, in the same round trip."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise

from handlers.ports import Json
from handlers.records import Route
from handlers.work.bench import Bench
from nlp import Question, Sentence, Simplification
from nlp.errors import InputError
from nlp.simplification.results import EditKind
from nlp.tasks import LIGHT, TASKS, Example

_WORDS_ONLY_ENGINE = "words"
_ENDS_AS_STATEMENT = re.compile(r"[^.?!]\.[\"'”’)]?$")
_ENDS_WITH_MARK = re.compile(r"[.?!…][\"'”’)]?$")
_OPEN_END = re.compile(r"[\w,]")
_WRAP = re.compile(r"(?<![.?!…:;\n])(?<![.?!…][\"'”’)])\n(?!\n)")
_IN_PLACE = (EditKind.WORD, EditKind.LEGAL_FORMULA, EditKind.NUMBER)


def answer(bench: Bench, route: str | None, text: str, other: str = "") -> Json:
    """Answer on the given route or, with None, on the one that suits the text."""
    match route:
        case Route.SPLIT:
            return _split(bench, text, bench.predict("split", text))
        case Route.QUESTION:
            sentences = bench.predict("split", text) if text.count("?") > 1 else []
            if sum(sentence.text.endswith("?") for sentence in sentences) > 1:
                return _split(bench, text, sentences)
            return _question(bench, Route.QUESTION, text, bench.predict("question", text))
        case Route.SIMPLIFY:
            return _simplified(bench, Route.SIMPLIFY, text, plain_version(bench, text))
        case Route.PLAIN_WORDS:
            plain = plain_version(bench, text, _WORDS_ONLY_ENGINE)
            return _simplified(bench, Route.PLAIN_WORDS, text, plain)
        case Route.COMPARE:
            return _compared(bench, text, other)
    return _routed(bench, text)


def inline(bench: Bench, text: str) -> Json:
    plain = plain_version(bench, text)
    return {
        "sentences": [sentence.text for sentence in bench.predict("split", text)],
        "plain": "\n".join(sentence_lines(bench, plain.text)),
        "sensitive": bool(plain.sensitive and plain.edits),
    }


def check(bench: Bench, task: str, text: str, label: str) -> Json:
    """A typed correction in its standard form."""
    return asdict(TASKS[task].learning.check(Example(text, label)))


def question_in(bench: Bench, sentence: str) -> Question:
    """A sentence with a full stop is seldom a question, and not worth the encoder's time."""
    engine = LIGHT if _ENDS_AS_STATEMENT.search(sentence[-3:]) else None
    question: Question = bench.predict("question", sentence, engine=engine)
    return question


def plain_version(bench: Bench, text: str, engine: str | None = None) -> Simplification:
    """The simplifier keeps lines apart, so a sentence that was hard-wrapped is first made whole."""
    if _WRAP.search(text):
        characters = list(text)
        for sentence in bench.predict("split", text):
            for wrap in _WRAP.finditer(text, sentence.start, sentence.end):
                characters[wrap.start()] = " "  # One for one, so that the edits' offsets hold.
        text = "".join(characters)
    plain: Simplification = bench.predict("simplify", text, engine=engine)
    return plain


def sentence_lines(bench: Bench, text: str) -> list[str]:
    """One string for each line of `text`, with a line break after each finished sentence in it."""
    laid_out = []
    for line in text.splitlines():
        pieces, start = [], 0
        for sentence, following in pairwise(bench.predict("split", line)):
            # A cut that the splitter only guessed could part a rule from its condition.
            if _ENDS_WITH_MARK.search(sentence.text[-2:]):
                pieces.append(line[start : sentence.end])
                start = following.start
        laid_out.append("\n".join([*pieces, line[start:]]))
    return laid_out


def has_guessed_cuts(text: str, sentences: Sequence[Sentence]) -> bool:
    """Whether a sentence was ended where its writer put neither a mark nor a line break."""
    return any(
        _OPEN_END.match(sentence.text[-1]) and "\n" not in text[sentence.end : following.start]
        for sentence, following in pairwise(sentences)
    )


def caution_flags(parts: Sequence[Simplification]) -> Json:
    sensitive = any(part.sensitive for part in parts)
    restructured = any(edit.kind not in _IN_PLACE for part in parts for edit in part.edits)
    return {
        "held_back": any(part.held_back for part in parts),
        "sensitive": sensitive,
        # Both notes point back to the original, and one is enough.
        "restructured": restructured and not sensitive,
    }


def _routed(bench: Bench, text: str) -> Json:
    """The routing table for text that comes with no command."""
    sentences = bench.predict("split", text)
    if len(sentences) > 1:
        return _split(bench, text, sentences)
    question = question_in(bench, text)
    if question.type:
        return _question(bench, Route.QUESTION, text, question)
    plain = plain_version(bench, text)
    if plain.edits or plain.glossary or plain.held_back:
        return _simplified(bench, Route.SIMPLIFY, text, plain)
    return _question(bench, Route.STATEMENT, text, question)


def _split(bench: Bench, text: str, sentences: list[Sentence]) -> Json:
    result = {
        "sentences": [(sentence.start, sentence.end) for sentence in sentences],
        "types": [question_in(bench, sentence.text).type for sentence in sentences],
        "guessed_cuts": has_guessed_cuts(text, sentences),
    }
    confidence = min((sentence.confidence for sentence in sentences), default=1.0)
    return bench.answer(Route.SPLIT, "split", text, result, confidence)


def _question(bench: Bench, route: Route, text: str, question: Question) -> Json:
    return bench.answer(route, "question", text, asdict(question), question.confidence)


def _simplified(bench: Bench, route: Route, text: str, plain: Simplification) -> Json:
    result = {**asdict(plain), **caution_flags([plain]), "lines": sentence_lines(bench, plain.text)}
    return bench.answer(route, "simplify", text, result, plain.confidence)


def _compared(bench: Bench, a: str, b: str) -> Json:
    if not b:
        parts = [line.strip() for line in a.splitlines() if line.strip()]
        if len(parts) == 1:
            parts = [sentence.text for sentence in bench.predict("split", a)]
        if len(parts) != 2:
            raise InputError("Comparing takes two sentences.", "needs_two")
        a, b = parts
    comparison = bench.predict("compare", a, b)
    return bench.answer(Route.COMPARE, "compare", a, asdict(comparison), comparison.confidence, b)
