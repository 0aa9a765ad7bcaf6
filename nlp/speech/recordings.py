"""Recordings with labelled sentences, for training and scoring."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from nlp.corpus import read_jsonl
from nlp.speech.audio import Span
from nlp.speech.containers import Source
from nlp.speech.results import Pause

TOLERANCE_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Recording:
    """`spans` times each sentence, and is empty for a clip of one untimed sentence."""

    source: Source
    group: str
    text: str
    spans: tuple[Span, ...]
    # Sentences that hold boundaries of their own, whose times nobody marked.
    untimed: tuple[Span, ...] = ()

    @property
    def is_indonesian(self) -> bool:
        return self.group.startswith("id-")

    @property
    def gaps(self) -> list[Span]:
        """Where a predicted boundary counts as right."""
        return [
            (a[1] - TOLERANCE_SECONDS, b[0] + TOLERANCE_SECONDS) for a, b in pairwise(self.spans)
        ]

    def is_scored(self, time: float) -> bool:
        if not self.spans or _within(time, self.gaps):
            return True
        return self.spans[0][0] <= time <= self.spans[-1][1] and not _within(time, self.untimed)

    def labels(self, pauses: Sequence[Span]) -> list[bool | None]:
        """True for the longest pause in each gap; None for the rest there, and the unscored."""
        middles = [(start + end) / 2 for start, end in pauses]
        labels: list[bool | None] = [False if self.is_scored(time) else None for time in middles]
        for gap in self.gaps:
            inside = [index for index, time in enumerate(middles) if _within(time, [gap])]
            longest = max(inside, key=lambda i: pauses[i][1] - pauses[i][0], default=None)
            for index in inside:
                labels[index] = labels[index] or index == longest or None
        return labels

    def labelled(self, pauses: Sequence[Pause]) -> list[tuple[Pause, bool]]:
        labels = self.labels([(pause.start, pause.end) for pause in pauses])
        return [pair for pair in zip(pauses, labels, strict=True) if pair[1] is not None]  # type: ignore[misc]


def read_recordings(corpus: Path, split: str) -> list[Recording]:
    folder = corpus / "speech" / split
    recordings = []
    for row in read_jsonl(folder / "manifest.jsonl"):
        timed = [one for one in row["sentences"] if one["start"] is not None]
        recordings.append(
            Recording(
                folder / row["file"],
                row["group"],
                " ".join(one["text"] for one in row["sentences"]),
                tuple((one["start"], one["end"]) for one in timed),
                tuple((one["start"], one["end"]) for one in timed if one.get("untimed_inner")),
            )
        )
    return recordings


def _within(time: float, spans: Iterable[Span]) -> bool:
    return any(start <= time <= end for start, end in spans)
