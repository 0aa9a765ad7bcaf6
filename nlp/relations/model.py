"""Tells how two sentences relate, how close they are, and which words differ."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from nlp.errors import InputError, check_length
from nlp.relations import classes
from nlp.relations.blend import Blend, Evidence, blend_file, gather
from nlp.relations.bounds import with_bound_settled
from nlp.relations.classes import CLASSES, ENTAILMENTS, FOLLOWS, SWAPPED, Opinion, by_relation
from nlp.relations.lessons import LESSONS, Lessons
from nlp.relations.names import NAMES, Names
from nlp.relations.published import LSTM, LstmClassifier
from nlp.relations.results import Comparison, Entailment, Relation
from nlp.relations.spelling import tidy
from nlp.relations.wording import Wording, are_worded_alike, marks, read, read_pair
from nlp.tasks import LIGHT, TASKS, ModelFiles
from nlp.weights import Floats
from nlp.words.vectors import shared_vectors

if TYPE_CHECKING:
    from nlp.relations.entailment import Entailer

MAX_CHARACTERS = 4096
ENCODER = "encoder"
PUBLISHED = "published"

# Keeps a class that a model rules out ahead of those that are not allowed.
_TRACE = 1e-9
_SURE_EQUIVALENT = 0.5
_SAYS_MORE: dict[int, Literal["a", "b"]] = {
    classes.FIRST_SAYS_MORE: "a",
    classes.SECOND_SAYS_MORE: "b",
}


class Comparer:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._blends: dict[str, Blend] = {}

    def predict(self, a: str, b: str, engine: str | None = None) -> Comparison:
        """Raises InputError for a sentence without words, or one past MAX_CHARACTERS."""
        engine = TASKS["compare"].engine(engine)
        check_sentences(a, b)
        # One order for the arithmetic, so that not even rounding depends on which came first.
        order = -1 if b < a else 1
        typed = read_pair(*(a, b)[::order])
        reworded = self._lessons.reworded(*typed)
        if are_worded_alike(*reworded):
            return Comparison(Relation.EQUIVALENT, 1.0, Entailment.ENTAILMENT)
        if engine == ENCODER and not self._encoder_can_read(a, b):
            engine = LIGHT
        evidence = self.evidence(*reworded)
        opinion = self.opinion(evidence, engine)
        blend = self._blend(ENCODER if engine == ENCODER else LIGHT)
        chances = opinion.classes if engine == PUBLISHED else blend.chances(evidence, opinion)
        taught = self._lessons.remembered(*typed) or self._lessons.relation(*typed)
        chances = _only(taught, chances) if taught else _vetted(chances, evidence)
        kind, confidence = _decide(chances)
        kind = kind if order > 0 else SWAPPED[kind]
        entailment = FOLLOWS[kind][0]
        if engine == ENCODER and kind != classes.EQUIVALENT and not taught:
            premise, hypothesis = (evidence.a, evidence.b)[::order]
            entailment = self._entailment(premise, hypothesis, opinion.entailment[::order][0])
        return Comparison(
            CLASSES[kind],
            blend.closeness(evidence, opinion, chances),
            entailment,
            confidence,
            _SAYS_MORE.get(kind),
            *marks(*typed, evidence.facts.is_rearranged)[::order],
        )

    def evidence(self, a: Wording, b: Wording) -> Evidence:
        return gather(a, b, self._names)

    def opinion(self, evidence: Evidence, engine: str) -> Opinion:
        """What the engine's network alone makes of a pair."""
        a, b = evidence.a.text, evidence.b.text
        if engine == ENCODER:
            return self._entailer.opinion(tidy(a), tidy(b))
        return Opinion(self._lstm.chances(a, b))

    def _entailment(self, premise: Wording, hypothesis: Wording, chances: Floats) -> Entailment:
        if settled := with_bound_settled(premise, hypothesis):
            again = self._entailer.chances(tidy(premise.text), tidy(settled))
            return max(again, key=again.__getitem__)
        return ENTAILMENTS[chances.argmax()]

    def _encoder_can_read(self, a: str, b: str) -> bool:
        from nlp.relations.entailment import fits

        return fits(tidy(a)) and fits(tidy(b))

    def _blend(self, engine: str) -> Blend:
        if engine not in self._blends:
            self._blends[engine] = Blend(self._files / blend_file(engine))
        return self._blends[engine]

    @cached_property
    def _lessons(self) -> Lessons:
        return Lessons.load(self._files / LESSONS)

    @cached_property
    def _names(self) -> Names:
        return Names(self._files / NAMES)

    @cached_property
    def _lstm(self) -> LstmClassifier:
        return LstmClassifier(self._files / LSTM, shared_vectors())

    @cached_property
    def _entailer(self) -> "Entailer":
        # Imported late: the light engine needs no ONNX Runtime.
        from nlp.relations.entailment import ADAPTER, Entailer

        return Entailer(self._files / ADAPTER)


def check_sentences(a: str, b: str) -> None:
    for place, text in (("first", a), ("second", b)):
        check_length(text, MAX_CHARACTERS)
        if not read(text):
            raise InputError(f"The {place} sentence has no words. Give two sentences.", "needs_two")


def _vetted(chances: Floats, evidence: Evidence) -> Floats:
    """A pair is equivalent only if its facts agree and that is more likely than not."""
    facts, vetted = evidence.facts, chances + np.float32(_TRACE)
    if not facts.allow_equivalent:
        # The check of facts errs too, so the answer that it points to gains only a part.
        instead = classes.OPPOSITE if facts.is_denied else classes.SIMILAR
        vetted[instead] += chances[classes.EQUIVALENT] / 2
    if not facts.allow_equivalent or chances[classes.EQUIVALENT] < _SURE_EQUIVALENT:
        vetted[classes.EQUIVALENT] = 0
    return vetted


def _only(relation: Relation, chances: Floats) -> Floats:
    kept = (chances + _TRACE) * [each is relation for each in CLASSES]
    return np.asarray(kept / kept.sum(), np.float32)


def _decide(chances: Floats) -> tuple[int, float]:
    """The class, and the chance of its relation."""
    merged = by_relation(chances)
    kind = int(merged.argmax())
    if kind == classes.FIRST_SAYS_MORE and chances[classes.SECOND_SAYS_MORE] > chances[kind]:
        kind = classes.SECOND_SAYS_MORE
    return kind, min(float(merged.max()), 1.0)


def load(files: ModelFiles) -> Comparer:
    return Comparer(files)
