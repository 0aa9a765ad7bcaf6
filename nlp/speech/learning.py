"""Learning from corrected voice notes, which hold pause features and words but no audio."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nlp.corpus import read_jsonl
from nlp.errors import InputError
from nlp.speech.acoustic import ACOUSTIC_FILE, similarity
from nlp.speech.corrections import as_lines
from nlp.speech.fusion import (
    FUSION_FILE,
    LEARNED_FILE,
    LEARNED_WIDTH,
    Cues,
    Fusion,
    cue_table,
    places,
)
from nlp.speech.inventions import bare
from nlp.speech.published import PUBLISHED_FILE
from nlp.tasks import TASKS, Example, Mark, ModelFiles, Progress
from nlp.weights import Floats, load_arrays, save_arrays, sigmoid

if TYPE_CHECKING:
    from nlp.speech.model import Listener

GUARD_FILE = "guard.jsonl"
LARGEST_CUE = 100
MOST_CENTRES, MOST_PAUSES, MOST_PAUSES_PER_EXAMPLE = 400, 20_000, 30
# A corrected pause counts as this many replayed ones; PENALTY keeps the bumps low.
CORRECTION_WEIGHT, PENALTY, FITTING_STEPS = 4.0, 0.1, 200


@dataclass(frozen=True, slots=True)
class Correction:
    """An example, read. `positions` and `ends` count the words before a pause or a boundary."""

    words: list[str]
    positions: list[int]
    cues: Floats
    ends: set[int]

    @classmethod
    def of(cls, example: Example) -> "Correction":
        words, rows = example.text.split(), _pause_rows(example.other)
        lines = [line.split() for line in example.label.splitlines() if line.strip()]
        if not words or [bare(w) for line in lines for w in line] != [bare(w) for w in words]:
            raise InputError("The label must be the same words as the text, one sentence a line.")
        positions = [int(position) for position in rows[:, 0]]
        if positions != sorted({p for p in positions if 0 < p < len(words)}):
            raise InputError("The pauses in `other` do not fit the text.")
        ends = set(accumulate(map(len, lines[:-1])))
        if strays := ends.difference(positions):
            raise InputError(f"The speaker did not pause after {words[min(strays) - 1]!r}.")
        return cls(words, positions, cue_table(rows[:, 1:].tolist()), ends)

    @property
    def labels(self) -> Floats:
        return np.array([position in self.ends for position in self.positions], np.float32)


def check(example: Example) -> Example:
    read = Correction.of(example)
    other = json.dumps(json.loads(example.other), separators=(",", ":"))
    return Example(" ".join(read.words), as_lines(read.words, read.ends), other)


def guard_examples() -> list[Example]:
    return [Example(**row) for row in read_jsonl(TASKS["voice"].files() / GUARD_FILE)]


def mark(model: "Listener", examples: Sequence[Example]) -> list[Mark]:
    """The credit is boundary F1, with the end of the recording as a boundary that both have."""
    marks = []
    for read in map(Correction.of, examples):
        scores = model.fusion.scores(read.cues)
        ends = {at for at, score in zip(read.positions, scores, strict=True) if score >= 0}
        credit = 2 * (len(ends & read.ends) + 1) / (len(ends) + len(read.ends) + 2)
        marks.append(Mark(as_lines(read.words, ends), credit))
    return marks


def retrain(active: ModelFiles, examples: Sequence[Example], out: Path, progress: Progress) -> None:
    """Fit the bumps afresh to all examples, so that an erased example leaves no trace."""
    out.mkdir(parents=True, exist_ok=True)
    for name in (ACOUSTIC_FILE, PUBLISHED_FILE, FUSION_FILE):
        shutil.copyfile(active / name, out / name)
    arrays = load_arrays(active / FUSION_FILE)
    base, replay = Fusion(arrays["weights"]), arrays["replay"]
    read = [Correction.of(example) for example in examples]
    cues = np.concatenate([cue_table([]), *(one.cues for one in read)])
    labels = np.concatenate([[], *(one.labels for one in read)])
    # One long recording must not outvote many short ones.
    shares = np.array(
        [min(1, MOST_PAUSES_PER_EXAMPLE / len(one.cues)) for one in read for _ in one.cues]
    )
    kept = np.random.default_rng(0).permutation(len(cues))[:MOST_PAUSES]
    cues, labels, shares = cues[kept], labels[kept], shares[kept]
    progress(0.2)

    centres = places(cues[np.argsort(-np.abs(base.chances(cues) - labels))[:MOST_CENTRES]])
    # Replayed pauses are held to the answers that the model gave them before.
    table = np.concatenate([cues, replay])
    weights = fit_logistic(
        similarity(places(table), centres, LEARNED_WIDTH),
        base.scores(table),
        np.concatenate([labels, base.chances(replay)]),
        np.concatenate([CORRECTION_WEIGHT * shares, np.ones(len(replay))]),
        np.full(len(centres), PENALTY),
    )
    save_arrays(out / LEARNED_FILE, {"centres": centres, "weights": weights})
    progress(1.0)


def fit_logistic(
    inputs: Floats, offsets: Floats, targets: Floats, importance: Floats, penalties: Floats
) -> Floats:
    """Weights that add to the log odds in `offsets`, which scikit-learn has no way to take."""
    # This bound on the curvature makes every step a safe one, and needs one inverse only.
    step = np.linalg.inv((inputs.T * importance) @ inputs / 4 + np.diag(penalties))
    weights = np.zeros(inputs.shape[1], np.float32)
    for _ in range(FITTING_STEPS):
        errors = (importance * (sigmoid(offsets + inputs @ weights) - targets)).astype(np.float32)
        weights -= step @ (inputs.T @ errors + penalties * weights)
    return weights


def _pause_rows(other: str) -> Floats:
    """A row for each pause: its position, then its cues."""
    problem = InputError("`other` must hold the pause features, as `lugas export` writes them.")
    try:
        rows = json.loads(other)
        table = np.array(rows, np.float32).reshape(len(rows), 1 + len(Cues._fields))
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise problem from error
    _, acoustic, seconds, usual, *words = table.T
    if not (np.isfinite(table).all() and (np.abs([acoustic, *words]) <= LARGEST_CUE).all()):
        raise problem
    if (seconds < 0).any() or (usual < 0).any():
        raise problem
    return table
