"""What the conversation keeps, and the store that it needs in order to keep it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from handlers.ports import Json
from nlp.tasks import Example

RETENTION_DAYS = 90


class Route(StrEnum):
    """The kind of reply that a message got."""

    GREETING = "greeting"
    SPLIT = "split"
    QUESTION = "question"
    STATEMENT = "statement"  # One plain sentence, with nothing to split or simplify.
    SIMPLIFY = "simplify"
    PLAIN_WORDS = "plain_words"  # The light level of simplification.
    COMPARE = "compare"
    VOICE = "voice"
    SPLIT_FILE = "split_file"
    SIMPLIFY_FILE = "simplify_file"


@dataclass(frozen=True, slots=True)
class Answer:
    """A task's result for an input. `other` is a second sentence; a file's `text` is its name."""

    route: Route
    task: str
    text: str
    result: Json
    other: str = ""
    confidence: float = 1.0
    version: str = ""
    # The light tier answered, because a download was not ready.
    stand_in: bool = False

    @classmethod
    def from_dict(cls, fields: Json) -> "Answer":
        """The inverse of `dataclasses.asdict`, also after a trip through JSON."""
        return cls(**{**fields, "route": Route(fields["route"])})


@dataclass(frozen=True, slots=True)
class Interaction:
    """An answer and who asked for it. `author_id` wrote the input, if someone else did."""

    chat_id: int
    user_id: int | None
    message_id: int
    answer: Answer
    seconds: float = 0.0
    author_id: int | None = None
    file_id: str = ""
    # The result as the asker has corrected it so far.
    correction: Json | None = None


@dataclass(frozen=True, slots=True)
class Preferences:
    """Of a person or of a group."""

    language: str = "id"
    logging: bool = True
    auto_transcribe: bool = False


@dataclass(frozen=True, slots=True)
class Proposal:
    """A label that awaits review, and how many times it was given."""

    id: int
    label: str
    count: int


@dataclass(frozen=True, slots=True)
class ReviewItem:
    """One input with all the labels proposed for it. `answer` holds the first of them."""

    id: int
    answer: Answer
    is_correction: bool
    model_label: str
    proposals: tuple[Proposal, ...]
    approved_label: str | None


@dataclass(frozen=True, slots=True)
class TaskUse:
    task: str
    count: int
    corrected: int
    median_seconds: float
    p95_seconds: float


@dataclass(frozen=True, slots=True)
class Usage:
    """`daily` pairs each ISO date that had any use with its count of answers."""

    tasks: tuple[TaskUse, ...]
    daily: dict[str, int]
    people: int


class Log(Protocol):
    def add(self, interaction: Interaction) -> int:
        """The id of the interaction, which is not stored twice if its message is replayed."""

    def get(self, interaction_id: int) -> Interaction | None: ...

    def set_verdict(self, interaction_id: int, correction: Json | None) -> None:
        """Note that the asker corrected the answer or, with None, called it right."""

    def take_least_sure(self) -> tuple[int, Interaction] | None:
        """The unreviewed answer of lowest confidence, which then counts as reviewed."""

    def usage(self, days: int) -> Usage: ...


class Review(Protocol):
    def propose(
        self,
        interaction_id: int,
        interaction: Interaction,
        example: Example,
        model_label: str,
        *,
        is_correction: bool,
    ) -> None:
        """Queue an example. A logged answer is left out if its input is already known."""

    def withdraw(self, interaction_id: int) -> None:
        """Drop the proposals from an interaction that still await review."""

    def next_item(self, after: int = 0) -> ReviewItem | None:
        """Corrections come first. `after` is the id of an item to move past."""

    def item(self, proposal_id: int) -> ReviewItem | None:
        """None once the proposal has been decided, withdrawn or erased."""

    def mend(self, proposal_id: int, answer: Answer, example: Example) -> None:
        """Replace every label that is proposed for the same input."""

    def approve(self, proposal_id: int) -> None:
        """Approve this label, and reject every other for the same input."""

    def reject(self, proposal_id: int) -> None:
        """Reject every label that is proposed for the same input."""

    def counts(self, status: str) -> dict[str, int]:
        """How many distinct inputs are `pending` or `approved`, by task."""


class Store(Protocol):
    @property
    def log(self) -> Log: ...

    @property
    def examples(self) -> Review: ...

    def preferences(self, owner_id: int) -> Preferences: ...

    def set_preferences(self, owner_id: int, preferences: Preferences) -> None: ...

    def add_prompt(self, chat_id: int, message_id: int, user_id: int | None, purpose: str) -> None:
        """Remember what a message is for, such as the reply that the bot asked of a person."""

    def prompt(self, chat_id: int, message_id: int) -> tuple[int | None, str] | None:
        """Who was asked, and the purpose."""

    def audit(self, admin_id: int, action: str) -> None: ...

    def move_chat(self, old_id: int, new_id: int) -> None: ...

    def leave_chat(self, chat_id: int) -> None: ...

    def personal_data(self, user_id: int) -> dict[str, Sequence[Json]]:
        """Every row about a person, by table."""

    def forget(self, user_id: int) -> None:
        """Erase a person from the database file, except for their wish not to be logged."""
