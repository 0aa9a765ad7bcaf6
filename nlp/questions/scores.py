"""The scores that every engine gives: one for each type, then the log-odds of a question."""

import numpy as np

from nlp.questions.results import QuestionType
from nlp.questions.utterance import Ending
from nlp.weights import Floats, sigmoid, softmax

TYPES = list(QuestionType)
ASKS = len(TYPES)
WIDTH = ASKS + 1
STATEMENT = "statement"

_QUESTION_MARK_LOG_ODDS = 6.0
_FULL_STOP_LOG_ODDS = -1.5


def with_punctuation(scores: Floats, ending: Ending) -> Floats:
    """The models read words alone, so that a missing mark costs nothing. This adds the mark."""
    scores = scores.copy()
    if ending is Ending.QUESTION_MARK:
        scores[ASKS] = _QUESTION_MARK_LOG_ODDS
    elif ending is Ending.FULL_STOP:
        scores[ASKS] += _FULL_STOP_LOG_ODDS
    return scores


def probabilities(scores: Floats) -> Floats:
    """Of each type given a question, then of a question; for one row of scores or many."""
    return np.concatenate([softmax(scores[..., :ASKS]), sigmoid(scores[..., ASKS:])], axis=-1)
