"""What the conversation needs in order to retrain models, and to go back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Protocol

ExportFormat = Literal["jsonl", "csv"]


class Outcome(StrEnum):
    """How a retraining run ended."""

    PROMOTED = "promoted"
    HARMS_GUARD_SET = "harms_guard_set"
    HARMS_HELD_OUT = "harms_held_out"
    NO_EXAMPLES = "no_examples"
    NOTHING_NEW = "nothing_new"
    BUSY = "busy"
    CANCELLED = "cancelled"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Score:
    """A score from 0 to 100 of the active model and of the candidate, on one set of examples."""

    examples: Literal["guard", "held_out", "corrections"]
    before: float
    after: float
    shipped: float | None = None


@dataclass(frozen=True, slots=True)
class ChangedAnswer:
    text: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class RetrainReport:
    """`version` is the one that serves afterwards. `detail` gives the cause of a failure."""

    outcome: Outcome
    version: str = ""
    example_count: int = 0
    scores: tuple[Score, ...] = ()
    changed: tuple[ChangedAnswer, ...] = ()
    detail: str = ""
    # Approved examples that were not learnt from: unusable, or part of a run that was refused.
    left_out: int = 0


@dataclass(frozen=True, slots=True)
class ModelVersion:
    """`created_at` is in Unix seconds, and None for the shipped model."""

    name: str
    active: bool
    created_at: float | None = None
    example_count: int = 0


class Learner(Protocol):
    async def retrain(
        self, task: str, on_progress: Callable[[float], Awaitable[None]]
    ) -> RetrainReport:
        """Train on the approved examples, gate, and promote or refuse. Progress is 0 to 1."""

    def cancel(self) -> bool:
        """Stop the run in hand, whose `retrain` then reports CANCELLED. False if there is none."""

    def versions(self, task: str) -> Sequence[ModelVersion]:
        """Oldest first, starting with the shipped model."""

    def rollback(self, task: str) -> str | None:
        """Serve the version before the active one and name it; None if the shipped one serves."""

    def export(self, file_format: ExportFormat) -> bytes:
        """Every approved example, with no Telegram ids or names."""
