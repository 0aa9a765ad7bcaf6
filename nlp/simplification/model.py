"""The simplifier: formulas, then sentence structure, then words, each step behind the guard."""

from collections.abc import Container
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from nlp.errors import check_length
from nlp.simplification import guard, notes, verbs
from nlp.simplification.clauses import Clause
from nlp.simplification.edits import edited, edits_between
from nlp.simplification.learned import LEARNED, Learned
from nlp.simplification.numerals import without_repeats
from nlp.simplification.restructuring import SHORT_ENOUGH, restructured
from nlp.simplification.results import Edit, EditKind, Simplification
from nlp.simplification.swaps import SwapList, formulas, plain_words
from nlp.simplification.tokens import Tokens, closed_up, length, tokenise, words
from nlp.simplification.vetting import vetted
from nlp.simplification.word_classes import classified, is_shouted
from nlp.tasks import LIGHT, TASKS, ModelFiles
from nlp.words.slang import slang

if TYPE_CHECKING:
    from nlp.sentences.model import Splitter
    from nlp.simplification.seq2seq import Translator
    from nlp.simplification.tagger import Tagger

MAX_CHARACTERS = 200_000
# In words. A sentence of plain words is cut from the first length on, and is hard from the second.
_LONG, _TOO_LONG = 15, 20
_SHORTEST_TURNED = 6
# In tokens. A longer run has only its words changed, a stretch at a time, so that time is linear.
_LONGEST_SENTENCE = 160
_CASUAL_SHARE = 0.12
_WORDS = "words"


class Simplifier:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files

    def predict(self, text: str, engine: str | None = None) -> Simplification:
        engine = TASKS["simplify"].engine(engine)
        check_length(text, MAX_CHARACTERS)
        found = self._splitter.predict(text, engine=LIGHT)
        old = [tokens for s in found if (tokens := tokenise(text, s.start, s.end))]
        new: list[Tokens] = []
        edits: list[Edit] = []
        for tokens in old:
            level = engine if len(tokens) <= _LONGEST_SENTENCE else _WORDS
            made: list[Tokens] = []
            for start in range(0, len(tokens), _LONGEST_SENTENCE):
                stretch = classified(tokens[start : start + _LONGEST_SENTENCE], self._swaps.swaps)
                sentences = self._simplify(stretch, level)
                edits += edits_between(text, stretch, _flat(sentences))
                made += sentences
            new += made if level != _WORDS else [_flat(made)]
        held_back = engine != _WORDS and any(length(tokens) >= _TOO_LONG for tokens in new)
        return Simplification(
            text=edited(text, edits),
            edits=tuple(edits),
            glossary=notes.glossary(words(_flat(new))),
            held_back=held_back,
            sensitive=notes.is_sensitive(words(_flat(old))),
            words_per_sentence_before=_mean_length(old),
            words_per_sentence_after=_mean_length(new),
            confidence=_confidence(new, held_back),
        )

    def _simplify(self, old: Tokens, engine: str) -> list[Tokens]:
        if _is_casual(old, self._swaps.swaps):
            return [old]
        tokens = prepared(old)
        is_hard = length(old) >= _TOO_LONG or self._has_hard_words(tokens)
        if engine == "seq2seq" and (is_hard or length(old) >= _LONG):
            return vetted(tokens, self.translator.translate(tokens), self._swaps)
        new = [tokens]
        if engine in ("tagger", LIGHT) and not is_shouted(old):
            if length(tokens) > SHORT_ENOUGH and (is_hard or length(old) >= _LONG):
                new = restructured(self._tagger.read(tokens) if engine == "tagger" else tokens)
            # A later sentence may lean on an earlier one's subject, so only the last one turns.
            turned = _with_plain_verb(new[-1]) if length(old) >= _SHORTEST_TURNED else new[-1]
            is_hard |= len(new) > 1 or turned != new[-1]
            new[-1] = turned
        return [self._with_plain_words(part) for part in new] if is_hard else [old]

    def _has_hard_words(self, tokens: Tokens) -> bool:
        changes = chain(self._swaps.changes(tokens, mild=False), verbs.nouns_as_verbs(tokens))
        return any(token.edit for token in tokens) or any(changes)

    def _with_plain_words(self, tokens: Tokens) -> Tokens:
        tokens = guard.safely_changed(tokens, verbs.nouns_as_verbs(tokens))
        tokens = guard.safely_changed(tokens, self._swaps.changes(tokens))
        return [
            t
            if t.text == closed_up(t.text)
            else replace(t, text=closed_up(t.text), edit=EditKind.WORD)
            for t in tokens
        ]

    @cached_property
    def _swaps(self) -> SwapList:
        return SwapList([*self._learned.swaps, *plain_words()])

    @cached_property
    def _learned(self) -> Learned:
        return Learned.read(self._files / LEARNED)

    @cached_property
    def _splitter(self) -> "Splitter":
        splitter: Splitter = TASKS["split"].load()
        return splitter

    # These are imported late: plain text needs neither numpy nor ONNX Runtime.
    @cached_property
    def _tagger(self) -> "Tagger":
        from nlp.simplification.tagger import Tagger

        return Tagger(self._files, self._learned.cut_nudges)

    @cached_property
    def translator(self) -> "Translator":
        from nlp.simplification.seq2seq import Translator

        return Translator(self._files)


def load(files: ModelFiles) -> Simplifier:
    return Simplifier(files)


def prepared(tokens: Tokens) -> Tokens:
    """Without spelled-out repeats and legal formulas: what the trained models read."""
    tokens = without_repeats(tokens)
    return guard.safely_changed(tokens, formulas().changes(tokens, mild=False))


def _with_plain_verb(tokens: Tokens) -> Tokens:
    for rewrite in (verbs.done_as_verb, verbs.made_active):
        new = rewrite(Clause(tokens))
        if new and not guard.fault(tokens, [new]):
            tokens = new
    return tokens


def _is_casual(tokens: Tokens, listed: Container[str]) -> bool:
    casual = sum(t.word in slang() and t.tag != "PROPN" and t.word not in listed for t in tokens)
    return casual > _CASUAL_SHARE * length(tokens)


def _flat(sentences: list[Tokens]) -> Tokens:
    return [
        t if i or t.spaced else replace(t, spaced=True) for s in sentences for i, t in enumerate(s)
    ]


def _mean_length(sentences: list[Tokens]) -> float:
    return sum(map(length, sentences)) / max(1, len(sentences))


def _confidence(sentences: list[Tokens], held_back: bool) -> float:
    """From a half to one, by the tagger's chance of the least likely cut that was made."""
    chances = [tokens[-1].reading.cut_chance for tokens in sentences if tokens[-1].is_added]
    least = min((chance for chance in chances if chance > 0), default=1.0)
    return (1 + min(least, 0.5 if held_back else 1.0)) / 2
