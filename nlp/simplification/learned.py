"""What retraining has learned from corrections. It stands apart from every shipped file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nlp.simplification.results import EditKind
from nlp.simplification.swaps import Swap

LEARNED = "learned.json"


@dataclass(frozen=True, slots=True)
class Learned:
    swaps: Sequence[Swap] = ()
    # Added to the tagger's chance of a cut at a joining word.
    cut_nudges: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Learned":
        if not path.exists():
            return cls()
        saved = json.loads(path.read_bytes())
        return cls(
            [Swap(hard, plain, EditKind.WORD) for hard, plain in saved["swaps"].items()],
            saved["cut_nudges"],
        )

    def write(self, path: Path) -> None:
        saved = {
            "swaps": {swap.hard: swap.plain for swap in self.swaps},
            "cut_nudges": self.cut_nudges,
        }
        path.write_text(json.dumps(saved, ensure_ascii=False, indent=1), encoding="utf-8")
