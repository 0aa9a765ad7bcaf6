"""Feeds stretches of any length to a tagger, in overlapping windows of words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

# For each window, the chance that a sentence ends in each gap between its words.
Tagger = Callable[[Sequence[Sequence[str]]], list[list[float]]]

_WINDOW = 64
_MARGIN = 10


@dataclass(frozen=True, slots=True)
class Stretch:
    """Words to judge, and the context on either side."""

    left: Sequence[str]
    words: Sequence[str]
    right: Sequence[str]

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Stretch":
        reach = 16 * _MARGIN
        left, right = text[max(0, start - reach) : start].split(), text[end : end + reach].split()
        return cls(left[-_MARGIN:], text[start:end].split(), right[:_MARGIN])


def tag(tagger: Tagger, stretches: Sequence[Stretch]) -> list[list[float]]:
    """For each stretch, the chance that a sentence ends after each of its words."""
    plans = [_plan(stretch) for stretch in stretches]
    # Repeated text is read once.
    windows = list(dict.fromkeys(window for plan in plans for window, _ in plan))
    chances = {w: [*read, 1.0] for w, read in zip(windows, tagger(windows), strict=True)}
    return [[chance for window, part in plan for chance in chances[window][part]] for plan in plans]


def _plan(stretch: Stretch) -> list[tuple[tuple[str, ...], slice]]:
    """Each window, and the part of it whose words have context enough on both sides."""
    words = (*stretch.left, *stretch.words, *stretch.right)
    done, stop = len(stretch.left), len(words) - len(stretch.right)
    plan = []
    while done < stop:
        start = max(0, min(done - _MARGIN, len(words) - _WINDOW))
        end = start + _WINDOW
        upto = min(stop, end if end >= len(words) else end - _MARGIN)
        plan.append((words[start:end], slice(done - start, upto - start)))
        done = upto
    return plan
