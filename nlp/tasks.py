"""The five tasks behind one set of operations, so that callers are written once.

A task's package holds `model.py`, `training.py`, `scoring.py` and `learning.py`. Each is imported
only when used, which keeps torch and gensim out of serving.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from nlp.errors import InputError

# Every task has an engine of this name, which needs no download.
LIGHT = "light"

# Told the share of the work done so far, from 0 to 1.
Progress = Callable[[float], None]


@dataclass(frozen=True, slots=True)
class Example:
    """An input and its right answer, all as text so that it fits a spreadsheet row.

    `other` is the second sentence for `compare`, and the pause features for `voice`.
    """

    text: str
    label: str
    other: str = ""


@dataclass(frozen=True, slots=True)
class Mark:
    """A model's answer to an example, and the credit for it from 0 to 1."""

    answer: str
    credit: float


@dataclass(frozen=True, slots=True)
class ModelFiles:
    """Where a model's files are. A retrained folder holds those that replace shipped ones."""

    shipped: Path
    retrained: Path | None = None

    def __truediv__(self, name: str) -> Path:
        if self.retrained and (self.retrained / name).exists():
            return self.retrained / name
        return self.shipped / name


class Learning(Protocol):
    """What a task's `learning.py` offers. None of it needs the corpora."""

    def check(self, example: Example) -> Example:
        """The example in its standard form. Raises InputError, saying what is wrong with it."""

    def guard_examples(self) -> list[Example]:
        """Shipped examples that are never trained on."""

    def mark(self, model: Any, examples: Sequence[Example]) -> list[Mark]:
        """Run a loaded model's default engine on each example."""

    def retrain(
        self, active: ModelFiles, examples: Sequence[Example], out: Path, progress: Progress
    ) -> None:
        """Learn from `examples`, starting at `active`; write every retrainable file to `out`."""


@dataclass(frozen=True, slots=True)
class Task:
    """One task. The first of its `engines` is the default."""

    name: str
    package: str
    engines: tuple[str, ...]

    def files(self, retrained: Path | None = None) -> ModelFiles:
        return ModelFiles(Path(__file__).parent / self.package / "weights", retrained)

    def engine(self, name: str | None) -> str:
        """The engine called `name`, or the default for None."""
        if name is None:
            return self.engines[0]
        if name not in self.engines:
            choices = ", ".join(self.engines)
            raise InputError(f"{self.name} has no engine {name!r}. Choose one of: {choices}.")
        return name

    def load(self, retrained: Path | None = None) -> Any:
        """A model with a `predict` method, which reads each weight file when first needed."""
        return self._module("model").load(self.files(retrained))

    def train(self, corpus: Path, out: Path, parts: Sequence[str] = ()) -> None:
        """Build the shipped model's files in `out`: all of them, or only the named parts."""
        trainers: dict[str, Callable[[Path, Path], None]] = self._module("training").PARTS
        if unknown := [part for part in parts if part not in trainers]:
            choices = ", ".join(trainers)
            raise InputError(f"{self.name} has no part {unknown[0]!r}. Choose from: {choices}.")
        out.mkdir(parents=True, exist_ok=True)
        for part, train in trainers.items():
            if not parts or part in parts:
                train(corpus, out)

    def evaluate(self, model: Any, corpus: Path, engine: str | None = None) -> dict[str, float]:
        """Named dev scores of a loaded model."""
        scores = self._module("scoring").evaluate(model, corpus, self.engine(engine))
        return cast("dict[str, float]", scores)

    @property
    def learning(self) -> Learning:
        return cast("Learning", self._module("learning"))

    def _module(self, name: str) -> Any:
        return import_module(f"nlp.{self.package}.{name}")


TASKS = {
    task.name: task
    for task in (
        Task("split", "sentences", ("cascade", LIGHT, "bilstm", "encoder")),
        Task("question", "questions", ("cascade", LIGHT, "encoder", "published")),
        Task("simplify", "simplification", ("tagger", LIGHT, "words", "seq2seq")),
        Task("compare", "relations", ("encoder", LIGHT, "published")),
        Task("voice", "speech", ("fusion", LIGHT, "published")),
    )
}
