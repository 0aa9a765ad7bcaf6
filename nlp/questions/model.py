"""Tells a question from a statement, and names the kind of answer that it asks for."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from nlp.errors import check_length
from nlp.questions.evidence import main_noun, question_word
from nlp.questions.features import all_features, correction_features, published_features
from nlp.questions.lexicon import LEXICON, Lexicon
from nlp.questions.linear import Linear, hashed
from nlp.questions.parser import Parse, parse
from nlp.questions.results import Question
from nlp.questions.scores import ASKS, TYPES, WIDTH, probabilities, with_punctuation
from nlp.questions.utterance import Ending, Utterance, read
from nlp.tasks import TASKS, ModelFiles
from nlp.weights import Floats

if TYPE_CHECKING:
    from nlp.questions.adapter import QuestionAdapter

MAX_CHARACTERS = 20_000

ASKS_SVM = "asks.npz"
TYPES_SVM = "types.npz"
PUBLISHED_SVM = "published.npz"
CORRECTIONS = "corrections.npz"

# The SVMs are sure past these. A full stop is evidence enough for all but the closest calls.
_SURE_TYPE = 0.8
_SURE_LOG_ODDS = {Ending.OPEN: 1.5, Ending.FULL_STOP: 0.5, Ending.QUESTION_MARK: 0.0}
_ENCODER_SHARE = 0.5
# A second type is offered when it has this share of the first one's probability.
_CLOSE_CALL = 0.4


class QuestionClassifier:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._loaded: dict[str, Linear] = {}

    def predict(self, text: str, engine: str | None = None) -> Question:
        """Text without words is a statement. Raises InputError past MAX_CHARACTERS."""
        engine = TASKS["question"].engine(engine)
        check_length(text, MAX_CHARACTERS)
        utterance = read(text)
        if not utterance.words:
            return Question(None, 1.0)
        parsed = self.parse(utterance)
        *types, asks = probabilities(self._scores(utterance, parsed, engine)).tolist()
        if asks <= 0.5:
            return Question(None, 1 - asks)
        best, second = sorted(range(ASKS), key=lambda index: -types[index])[:2]
        return Question(
            TYPES[best],
            asks * types[best],
            TYPES[second] if types[second] >= _CLOSE_CALL * types[best] else None,
            question_word(utterance, parsed, TYPES[best]),
            main_noun(utterance, parsed, TYPES[best]),
        )

    def parse(self, utterance: Utterance) -> Parse:
        return parse(utterance.spellings, self._lexicon)

    def svm_scores(self, utterance: Utterance, parsed: Parse) -> Floats:
        """The light tier's scores, before any corrections."""
        features = hashed(all_features(parsed, self._lexicon))
        scores = [self._linear(name).scores(features) for name in (TYPES_SVM, ASKS_SVM)]
        return with_punctuation(np.concatenate(scores), utterance.ending)

    def _scores(self, utterance: Utterance, parsed: Parse, engine: str) -> Floats:
        # Corrections are added last, so that the encoder, which never saw them, cannot undo them.
        learned = np.zeros(WIDTH, np.float32)
        if self._is_retrained:
            learned = self._linear(CORRECTIONS).scores(hashed(correction_features(parsed)))
        if engine == "encoder":
            return self._encoder_scores(utterance) + learned
        scores = self.svm_scores(utterance, parsed)
        if engine == "published":
            six = self._linear(PUBLISHED_SVM).scores(
                hashed(published_features(parsed, self._lexicon))
            )
            scores[:ASKS] = -np.inf
            scores[: len(six)] = six
        elif engine == "cascade" and _is_unsure(scores + learned, utterance.ending):
            scores += _ENCODER_SHARE * (self._encoder_scores(utterance) - scores)
        return scores + learned

    def _encoder_scores(self, utterance: Utterance) -> Floats:
        return with_punctuation(self._adapter.scores(utterance.spellings), utterance.ending)

    def _linear(self, name: str) -> Linear:
        if name not in self._loaded:
            self._loaded[name] = Linear.load(self._files / name)
        return self._loaded[name]

    @cached_property
    def _is_retrained(self) -> bool:
        return (self._files / CORRECTIONS).exists()

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._files / LEXICON)

    @cached_property
    def _adapter(self) -> "QuestionAdapter":
        # Imported late: most texts never need ONNX Runtime.
        from nlp.questions.adapter import ADAPTER, QuestionAdapter

        return QuestionAdapter(self._files / ADAPTER)


def _is_unsure(scores: Floats, ending: Ending) -> bool:
    if abs(scores[ASKS]) < _SURE_LOG_ODDS[ending]:
        return True
    return bool(scores[ASKS] > 0 and probabilities(scores)[:ASKS].max() < _SURE_TYPE)


def load(files: ModelFiles) -> QuestionClassifier:
    return QuestionClassifier(files)
