"""The simplifier: formulas, then sentence structure, then words, each step behind the guard."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from nlp.errors import check_length
from nlp.simplification import guard, notes, verbs
from nlp.simplification.clauses import Clause
from nlp.simplification.edits import edited, edits_between
from nlp.simplification.learned import LEARNED, read_swaps
from nlp.simplification.numerals import without_repeats
from nlp.simplification.restructuring import SHORT_ENOUGH, restructured
from nlp.simplification.results import Edit, EditKind, Simplification
from nlp.simplification.swaps import SwapList, formulas, plain_words
from nlp.simplification.tokens import Change, Tokens, changed, closed_up, length, tokenise, words
from nlp.simplification.word_classes import classified, is_shouted
from nlp.tasks import LIGHT, TASKS, ModelFiles
from nlp.words.slang import slang

if TYPE_CHECKING:
    from nlp.sentences.model import Splitter
    from nlp.simplification.seq2seq import Translator
    from nlp.simplification.tagger import Tagger

MAX_CHARACTERS = 200_000
# In words. A sentence is hard from this length on, and is still too long from the next.
_LONG, _TOO_LONG = 17, 21
_SHORTEST_PASSIVE = 7
# In tokens. A longer run has only its words changed, a stretch at a time, so that time is linear.
_LONGEST_SENTENCE = 160
_CASUAL_SHARE = 0.12


class Simplifier:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files

    def predict(self, text: str, engine: str | None = None) -> Simplification:
        engine = TASKS["simplify"].engine(engine)
        check_length(text, MAX_CHARACTERS)
        edits: list[Edit] = []
        old_sentences: list[Tokens] = []
        new_sentences: list[Tokens] = []
        held_back = False
        for found in self._splitter.predict(text, engine=LIGHT):
            tokens = tokenise(text, found.start, found.end)
            level = engine if len(tokens) <= _LONGEST_SENTENCE else "words"
            old_sentences.append(tokens)
            for start in range(0, len(tokens), _LONGEST_SENTENCE):
                old = classified(tokens[start : start + _LONGEST_SENTENCE])
                new = self._simplify(old, level)
                edits += edits_between(text, old, _flat(new))
                held_back |= engine != "words" and max(map(length, new)) >= _TOO_LONG
                new_sentences += new if level == engine else []
            new_sentences += [] if level == engine else [tokens]
        new_words = words(chain.from_iterable(new_sentences))
        return Simplification(
            edited(text, edits),
            tuple(edits),
            notes.glossary(new_words),
            held_back,
            notes.is_sensitive(words(chain.from_iterable(old_sentences))),
            _mean_length(old_sentences),
            _mean_length(new_sentences),
            _confidence(new_sentences, held_back),
        )

    def _simplify(self, old: Tokens, engine: str) -> list[Tokens]:
        if _is_casual(old):
            return [old]
        tokens = prepared(old)
        if not self._is_hard(old, tokens, engine):
            return [old]
        if engine == "seq2seq":
            candidates = self._translator.candidates(tokens, self._swaps)
            return next((new for new in candidates if not guard.fault(old, new)), [old])
        new = [tokens]
        if engine != "words" and not is_shouted(old):
            if engine == "tagger" and length(tokens) > SHORT_ENOUGH:
                tokens = self._tagger.read(tokens)
            new = [_with_plain_verb(part) for part in restructured(tokens)]
        new = [self._with_plain_words(part) for part in new]
        return [self._with_plain_words(prepared(old))] if guard.fault(old, new) else new

    def _is_hard(self, old: Tokens, tokens: Tokens, engine: str) -> bool:
        if length(old) >= _LONG or any(token.edit for token in tokens):
            return True
        if any(chain(self._swaps.changes(tokens, mild=False), verbs.nouns_as_verbs(tokens))):
            return True
        return (
            engine != "words"
            and length(old) >= _SHORTEST_PASSIVE
            and _with_plain_verb(tokens) != tokens
        )

    def _with_plain_words(self, tokens: Tokens) -> Tokens:
        tokens = _guarded(tokens, verbs.nouns_as_verbs(tokens))
        tokens = _guarded(tokens, self._swaps.changes(tokens))
        return [
            t
            if t.text == closed_up(t.text)
            else replace(t, text=closed_up(t.text), edit=EditKind.WORD)
            for t in tokens
        ]

    @cached_property
    def _swaps(self) -> SwapList:
        return SwapList([*read_swaps(self._files / LEARNED), *plain_words()])

    @cached_property
    def _splitter(self) -> "Splitter":
        splitter: Splitter = TASKS["split"].load()
        return splitter

    # These are imported late: plain text needs neither numpy nor ONNX Runtime.
    @cached_property
    def _tagger(self) -> "Tagger":
        from nlp.simplification.tagger import Tagger

        return Tagger(self._files)

    @cached_property
    def _translator(self) -> "Translator":
        from nlp.simplification.seq2seq import Translator

        return Translator(self._files)


def load(files: ModelFiles) -> Simplifier:
    return Simplifier(files)


def prepared(tokens: Tokens) -> Tokens:
    """Without spelled-out repeats and legal formulas: what the trained models read."""
    tokens = without_repeats(tokens)
    return _guarded(tokens, formulas().changes(tokens, mild=False))


def _guarded(tokens: Tokens, changes: Iterable[Change]) -> Tokens:
    safe = [change for change in changes if not guard.fault(tokens, [changed(tokens, [change])])]
    return changed(tokens, safe)


def _with_plain_verb(tokens: Tokens) -> Tokens:
    for rewrite in (verbs.done_as_verb, verbs.made_active):
        new = rewrite(Clause(tokens))
        if new and not guard.fault(tokens, [new]):
            tokens = new
    return tokens


def _is_casual(tokens: Tokens) -> bool:
    casual = sum(token.word in slang() and token.tag != "PROPN" for token in tokens)
    return casual > _CASUAL_SHARE * length(tokens)


def _flat(sentences: list[Tokens]) -> Tokens:
    return [
        t if i or t.spaced else replace(t, spaced=True) for s in sentences for i, t in enumerate(s)
    ]


def _mean_length(sentences: list[Tokens]) -> float:
    return sum(map(length, sentences)) / max(1, len(sentences))


def _confidence(sentences: list[Tokens], held_back: bool) -> float:
    """Lower for each sentence that was built anew, and where a long one is left."""
    built = sum(bool(tokens) and tokens[0].is_added for tokens in sentences)
    return (1 - 0.3 * built / max(1, len(sentences))) * (0.7 if held_back else 1.0)
