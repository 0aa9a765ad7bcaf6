"""Whether a candidate may serve: its marks beside those of the active and the shipped model."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from handlers.learner import ChangedAnswer, Score
from nlp.tasks import Example, Mark

# Measured against the shipped model too, so that small harms cannot add up over many runs.
GUARD_TOLERANCE_POINTS = 0.5
# Held-out examples are few, so one lost answer is always put down to chance.
HELD_OUT_TOLERANCE_POINTS = 5.0
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Trial:
    """Three models' marks on the same examples."""

    name: Literal["guard", "held_out", "corrections"]
    examples: Sequence[Example]
    before: Sequence[Mark]
    after: Sequence[Mark]
    shipped: Sequence[Mark] | None = None

    @property
    def score(self) -> Score:
        shipped = None if self.shipped is None else _points(self.shipped)
        return Score(self.name, _points(self.before), _points(self.after), shipped)

    @property
    def shows_harm(self) -> bool:
        score = self.score
        tolerance = GUARD_TOLERANCE_POINTS
        if self.name == "held_out":
            tolerance = max(HELD_OUT_TOLERANCE_POINTS, 100 / len(self.examples))
        return max(score.before, score.shipped or 0) - score.after > tolerance + _ROUNDING

    def changes(self) -> list[ChangedAnswer]:
        """Answers that changed, those that got worse first."""
        rows = zip(self.examples, self.before, self.after, strict=True)
        return [
            ChangedAnswer(_quoted(example), before.answer, after.answer)
            for example, before, after in sorted(rows, key=lambda r: r[2].credit - r[1].credit)
            if before.answer != after.answer
        ]


def _points(marks: Sequence[Mark]) -> float:
    return 100 * fmean(mark.credit for mark in marks)


def _quoted(example: Example) -> str:
    """A second sentence is shown, but not a recording's features, which are JSON."""
    is_sentence = example.other and not example.other.startswith(("{", "["))
    return f"{example.text} | {example.other}" if is_sentence else example.text
