"""One retraining run: choose the examples, train a candidate, and put it to the gate."""

import hashlib
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, astuple, replace
from functools import cached_property
from importlib import metadata
from itertools import chain, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.learning.gate import Trial
from bot.learning.manifest import SHIPPED, Manifest
from bot.learning.marks import KeptMarks
from bot.learning.versions import Versions
from handlers.learner import Outcome, RetrainReport
from nlp.errors import InputError
from nlp.tasks import TASKS, Example, Mark, Progress

_HOLD_OUT_ONE_IN = 5
_MOST_HELD_OUT = 40
_MOST_CORRECTIONS_MARKED = 50
_MOST_CHANGES = 10
_MARKED_AT_ONCE = 50


class Retraining:
    """Trains into `out`. A PROMOTED report means that `out` is ready to be promoted."""

    def __init__(self, versions: Versions, out: Path, progress: Progress) -> None:
        self._versions = versions
        self._task = TASKS[versions.task]
        self._base = versions.active()
        self._manifest = versions.manifest(self._base)
        self._learnt = set(self._manifest.learnt)
        self._out = out
        self._progress = progress
        self._span = (0.0, 1.0)
        self._kept = KeptMarks(versions)
        self._guard = self._task.learning.guard_examples()

    def run(self, approved: Sequence[Example]) -> RetrainReport:
        examples = self._usable(approved)
        if not examples:
            return RetrainReport(Outcome.NO_EXAMPLES, left_out=len(approved))
        if examples.keys() == self._learnt:
            report = RetrainReport(Outcome.NOTHING_NEW, example_count=len(examples))
        else:
            report = self._best_attempt(examples)
        return replace(report, left_out=len(approved) - report.example_count)

    def _usable(self, approved: Sequence[Example]) -> dict[str, Example]:
        """In standard form, by digest. What is in the guard set is never trained on."""
        guarded = {_input_of(example) for example in self._guard}
        usable = {}
        for example in approved:
            with suppress(InputError):
                if _input_of(checked := self._task.learning.check(example)) not in guarded:
                    usable[_digest(checked)] = checked
        return usable

    def _best_attempt(self, examples: dict[str, Example]) -> RetrainReport:
        """Examples that were refused once must not block every later run."""
        refused = self._versions.refused() - self._learnt
        others = {key: example for key, example in examples.items() if key not in refused}
        may_try_again = bool(others) and others.keys() not in (examples.keys(), self._learnt)
        self._span = (0.0, 0.5 if may_try_again else 1.0)
        report = self._attempt(examples)
        if report.outcome is not Outcome.PROMOTED and may_try_again:
            self._span = (0.5, 1.0)
            report = self._attempt(others)
        if report.outcome is not Outcome.PROMOTED:
            self._versions.remember_refused(examples.keys() - self._learnt)
        return report

    def _attempt(self, examples: dict[str, Example]) -> RetrainReport:
        # By digest, so that the order of a file does not decide what is held out.
        new = [examples[key] for key in sorted(examples.keys() - self._learnt)]
        shutil.rmtree(self._out)
        self._out.mkdir()
        candidate = self._train(examples.values(), self._out, self._stage(0.0, 0.2))
        guard = Trial(
            "guard",
            self._guard,
            shipped=self._guard_marks(SHIPPED, self._stage(0.2, 0.35)),
            before=self._guard_marks(self._base, self._stage(0.35, 0.5)),
            after=self._mark(candidate, self._guard, self._stage(0.5, 0.7)),
        )
        if guard.shows_harm:
            return _report(Outcome.HARMS_GUARD_SET, len(examples), [guard], [guard])
        trials = [guard]
        if held_out := new[_HOLD_OUT_ONE_IN - 1 :: _HOLD_OUT_ONE_IN][:_MOST_HELD_OUT]:
            trials.append(self._held_out_trial(examples.values(), held_out))
            if trials[-1].shows_harm:
                return _report(Outcome.HARMS_HELD_OUT, len(examples), trials, trials[-1:])
        shown = [guard]
        if taught := new[:_MOST_CORRECTIONS_MARKED]:
            before, after = self._mark(self._active, taught), self._mark(candidate, taught)
            trials.append(Trial("corrections", taught, before, after))
            shown = [trials[-1], guard]
        Manifest(
            self._task.name,
            self._base,
            lugas=metadata.version("lugas"),
            created_at=time.time(),
            scores=[asdict(trial.score) for trial in trials],
            learnt=sorted(examples),
        ).write(self._out)
        self._kept.keep(self._out, list(guard.after))
        return _report(Outcome.PROMOTED, len(examples), trials, shown)

    def _held_out_trial(self, examples: Iterable[Example], held_out: list[Example]) -> Trial:
        """The candidate learns from everything, so a twin that has not seen these sits the test."""
        with TemporaryDirectory(dir=self._out.parent) as folder:
            rest = (example for example in examples if example not in held_out)
            twin = self._train(rest, Path(folder), self._stage(0.7, 0.9))
            after = self._mark(twin, held_out, self._stage(0.9, 0.95))
        before = self._mark(self._active, held_out)
        shipped = before if self._base == SHIPPED else self._mark(self._task.load(), held_out)
        return Trial("held_out", held_out, before, after, shipped)

    def _train(self, examples: Iterable[Example], out: Path, progress: Progress) -> Any:
        active = self._task.files(self._versions.folder(self._base))
        self._task.learning.retrain(active, list(examples), out, progress)
        return self._task.load(out)

    def _guard_marks(self, version: str, progress: Progress) -> list[Mark]:
        folder = self._versions.folder(version)
        if (marks := self._kept.get(folder)) is None:
            model = self._active if version == self._base else self._task.load(folder)
            marks = self._mark(model, self._guard, progress)
            self._kept.keep(folder, marks)
        return marks

    def _mark(
        self, model: Any, examples: Sequence[Example], progress: Progress | None = None
    ) -> list[Mark]:
        marks: list[Mark] = []
        for start in range(0, len(examples), _MARKED_AT_ONCE):
            marks += self._task.learning.mark(model, examples[start : start + _MARKED_AT_ONCE])
            if progress:
                progress(len(marks) / len(examples))
        return marks

    @cached_property
    def _active(self) -> Any:
        return self._task.load(self._versions.folder(self._base))

    def _stage(self, start: float, end: float) -> Progress:
        """Progress within a part of the attempt in hand."""
        low, high = self._span
        return lambda share: self._progress(low + (high - low) * (start + (end - start) * share))


def _report(outcome: Outcome, count: int, trials: list[Trial], shown: list[Trial]) -> RetrainReport:
    in_turns = chain.from_iterable(zip_longest(*(trial.changes() for trial in shown)))
    return RetrainReport(
        outcome,
        example_count=count,
        scores=tuple(trial.score for trial in trials),
        changed=tuple(filter(None, in_turns))[:_MOST_CHANGES],
    )


def _digest(example: Example) -> str:
    return hashlib.sha256(repr(astuple(example)).encode()).hexdigest()[:12]


def _input_of(example: Example) -> frozenset[str]:
    return frozenset(" ".join(part.casefold().split()) for part in (example.text, example.other))
