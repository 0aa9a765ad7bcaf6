"""The model that serves each task: the active retrained version, or else the shipped one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.learning.manifest import SHIPPED, Manifest
from nlp.tasks import TASKS

POINTER = "active"


@dataclass(frozen=True, slots=True)
class ActiveModel:
    """A loaded model and the name of its version."""

    model: Any
    version: str


class ActiveModels:
    """Follows `models/<task>/active` in a home: a file that names a version folder beside it."""

    def __init__(self, home: Path) -> None:
        self._models = home / "models"
        self._loaded: dict[str, ActiveModel] = {}

    def version(self, task: str) -> str:
        try:
            return (self._models / task / POINTER).read_text(encoding="utf-8").strip() or SHIPPED
        except FileNotFoundError:
            return SHIPPED

    def folder(self, task: str, version: str) -> Path | None:
        """Where a version's files are; None for the shipped model."""
        return None if version == SHIPPED else self._models / task / version

    def get(self, task: str) -> ActiveModel:
        """The task's model, loaded anew only when the pointer has changed.

        Raises ModelUnavailableError for a version that is damaged, or from a later Lugas.
        """
        version = self.version(task)
        if task not in self._loaded or self._loaded[task].version != version:
            if folder := self.folder(task, version):
                Manifest.read(folder)
            self._loaded[task] = ActiveModel(TASKS[task].load(folder), version)
        return self._loaded[task]
