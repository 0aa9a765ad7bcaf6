"""The swaps that retraining has learned from corrections."""

import json
from collections.abc import Iterable
from pathlib import Path

from nlp.simplification.results import EditKind
from nlp.simplification.swaps import Swap

LEARNED = "learned.json"


def read_swaps(path: Path) -> list[Swap]:
    rows = json.loads(path.read_bytes()) if path.exists() else []
    return [Swap(hard, plain, EditKind.WORD, tuple(conditions)) for hard, plain, conditions in rows]


def write_swaps(path: Path, swaps: Iterable[Swap]) -> None:
    rows = [[swap.hard, swap.plain, swap.conditions] for swap in swaps]
    path.write_text(json.dumps(rows, ensure_ascii=False, indent=0), encoding="utf-8")
