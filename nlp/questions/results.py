"""What the question classifier returns."""

from dataclasses import dataclass
from enum import StrEnum


class QuestionType(StrEnum):
    """The kind of answer that a question asks for."""

    PERSON = "person"
    ORGANIZATION = "organization"
    LOCATION = "location"
    QUANTITY = "quantity"
    DATE = "date"
    NAME = "name"
    DEFINITION = "definition"
    REASON = "reason"
    METHOD = "method"
    YES_NO = "yes_no"


@dataclass(frozen=True, slots=True)
class Question:
    """`type` is None for a statement. `alternative` is set only when it is a close call."""

    type: QuestionType | None
    confidence: float
    alternative: QuestionType | None = None
    question_word: str | None = None
    main_noun: str | None = None
