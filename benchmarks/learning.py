"""Each task round the learning loop: what corrections fix, what they cost, and how long it takes.

A quick run teaches the patterns only. `python -m benchmarks.learning TASK` measures one task.
"""

import asyncio
import re
import resource
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.corpora import corpus_folder
from bot.cli.examples import stored_examples
from bot.learning.learner import LocalLearner
from bot.models import ActiveModels
from bot.store.examples import Examples
from handlers.learner import Outcome, RetrainReport
from nlp.tasks import TASKS, Example

MANY_CORRECTIONS = 200
# The dev scores that are watched. The one that falls furthest is reported.
_HEADLINE = re.compile("accuracy|f1(?!_)|sari", re.IGNORECASE)


def run(quick: bool) -> dict[str, float]:
    return {
        f"{task}_{name}": value for task in TASKS for name, value in measure(task, quick).items()
    }


def measure(task: str, quick: bool) -> dict[str, float]:
    material = import_module(f"benchmarks.learning_{task}")
    taught, unseen = material.pattern()
    shipped = TASKS[task].load()
    before = TASKS[task].learning.mark(shipped, unseen)
    dev = {} if quick else TASKS[task].evaluate(shipped, corpus_folder())

    def dev_fall(home: Home) -> float:
        if home.models.version(task) == "shipped":
            return 0.0
        after = TASKS[task].evaluate(home.model(), corpus_folder())
        return max(dev[name] - after[name] for name in dev if _HEADLINE.search(name))

    with new_home(task) as home:
        report = home.teach(taught)
        after = TASKS[task].learning.mark(home.model(), unseen)
        figures = {
            "pattern_promoted": float(report.outcome is Outcome.PROMOTED),
            "pattern_unseen_right_before": 100 * fmean(mark.credit == 1 for mark in before),
            "pattern_unseen_right_after": 100 * fmean(mark.credit == 1 for mark in after),
            "pattern_guard_fall": _guard_fall(report),
        }
        if dev:
            figures["pattern_dev_fall"] = dev_fall(home)
        home.learner.rollback(task)
        figures["rollback_exact"] = float(TASKS[task].learning.mark(home.model(), unseen) == before)
    if quick:
        return figures
    with new_home(task) as home:
        report = home.teach(material.wrong_labels())
        figures["wrong_labels_refused"] = float(report.outcome is not Outcome.PROMOTED)
        figures["wrong_labels_candidate_guard_fall"] = _guard_fall(report)
        figures["wrong_labels_dev_fall"] = dev_fall(home)
    with new_home(task) as home:
        began, used = time.perf_counter(), _child_cpu_seconds()
        report = home.teach(_many_corrections(task))
        figures["retrain_200_s"] = time.perf_counter() - began
        figures["retrain_200_cpu_s"] = _child_cpu_seconds() - used
        figures["retrain_200_promoted"] = float(report.outcome is Outcome.PROMOTED)
    return figures


@dataclass(frozen=True, slots=True)
class Home:
    task: str
    examples: Examples
    learner: LocalLearner
    models: ActiveModels

    def teach(self, examples: Sequence[Example]) -> RetrainReport:
        async def ignore(share: float) -> None:
            pass

        self.examples.add_approved((self.task, example) for example in examples)
        report = asyncio.run(self.learner.retrain(self.task, ignore))
        assert report.scores, report
        return report

    def model(self) -> Any:
        return self.models.get(self.task).model


@contextmanager
def new_home(task: str) -> Iterator[Home]:
    with TemporaryDirectory() as folder, stored_examples(home := Path(folder)) as examples:
        yield Home(task, examples, LocalLearner(home, examples), ActiveModels(home))


def _many_corrections(task: str) -> list[Example]:
    """For timing only: guard examples with an opening word, which makes them new inputs."""
    guard = TASKS[task].learning.guard_examples()
    examples = []
    for number, example in enumerate(islice(cycle(guard), MANY_CORRECTIONS)):
        opening = ("Nah," if task == "voice" else "Nah, ") * (1 + number // len(guard))
        label = example.label if task in ("question", "compare") else opening + example.label
        examples.append(replace(example, text=opening + example.text, label=label))
    return examples


def _guard_fall(report: RetrainReport) -> float:
    return report.scores[0].before - report.scores[0].after


def _child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    for chosen in sys.argv[1:] or TASKS:
        for figure, amount in measure(chosen, quick=False).items():
            print(f"{chosen}_{figure}\t{amount:.2f}", flush=True)
