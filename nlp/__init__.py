"""Indonesian made easy to read. Importing this package loads no model."""

from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from nlp.errors import InputError, LugasError, ModelUnavailableError
from nlp.questions.results import Question, QuestionType
from nlp.relations.results import Comparison, Entailment, Relation
from nlp.sentences.results import Sentence
from nlp.simplification.results import Edit, Simplification
from nlp.speech.results import SpokenSentence
from nlp.tasks import TASKS

if TYPE_CHECKING:
    from nlp.questions.model import QuestionClassifier
    from nlp.relations.model import Comparer
    from nlp.sentences.model import Splitter
    from nlp.simplification.model import Simplifier
    from nlp.speech.model import Listener

__all__ = [
    "Comparison",
    "Edit",
    "Entailment",
    "InputError",
    "LugasError",
    "ModelUnavailableError",
    "Question",
    "QuestionType",
    "Relation",
    "Sentence",
    "Simplification",
    "SpokenSentence",
    "classify_question",
    "compare",
    "segment_speech",
    "simplify",
    "split",
]


@cache
def _shipped(task: str) -> Any:
    return TASKS[task].load()


def split(text: str, engine: str | None = None) -> list[Sentence]:
    """The sentences of `text`, punctuated or not."""
    return cast("Splitter", _shipped("split")).predict(text, engine=engine)


def classify_question(text: str, engine: str | None = None) -> Question:
    """What kind of answer `text` asks for; the type is None for a statement."""
    return cast("QuestionClassifier", _shipped("question")).predict(text, engine=engine)


def simplify(text: str, engine: str | None = None) -> Simplification:
    """`text` in short sentences and everyday words, with the same meaning."""
    return cast("Simplifier", _shipped("simplify")).predict(text, engine=engine)


def compare(a: str, b: str, engine: str | None = None) -> Comparison:
    """How the sentences `a` and `b` relate."""
    return cast("Comparer", _shipped("compare")).predict(a, b, engine=engine)


def segment_speech(
    path: str | PathLike[str], transcribe: bool = True, engine: str | None = None
) -> list[SpokenSentence]:
    """The timed sentences of an audio or video file. Silence gives an empty list."""
    return cast("Listener", _shipped("voice")).predict(path, transcribe=transcribe, engine=engine)
