"""A task's retrained versions on disk, and the pointer that says which one serves."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bot.learning.manifest import SHIPPED, Manifest
from bot.models import POINTER, ActiveModels
from handlers.learner import ModelVersion
from nlp.errors import LugasError, ModelUnavailableError

_CANDIDATE = ".candidate-"
_REFUSED = "refused.json"


class Versions:
    """A version's folder never changes once it has its name, and no name is used twice."""

    def __init__(self, home: Path, task: str) -> None:
        self.task = task
        self.root = home / "models" / task
        self._models = ActiveModels(home)

    def active(self) -> str:
        return self._models.version(self.task)

    def folder(self, version: str) -> Path | None:
        return self._models.folder(self.task, version)

    def manifest(self, version: str) -> Manifest:
        folder = self.folder(version)
        return Manifest.read(folder) if folder else Manifest(self.task)

    def all(self) -> list[ModelVersion]:
        """Oldest first, starting with the shipped model."""
        active = self.active()
        names = dict.fromkeys([*(f"v{number}" for number in self._numbers()), active])
        names.pop(SHIPPED, None)
        listed = [ModelVersion(SHIPPED, active == SHIPPED)]
        for name in names:
            manifest = self._manifest_or_blank(name)
            listed.append(
                ModelVersion(name, name == active, manifest.created_at, len(manifest.learnt))
            )
        return listed

    @contextmanager
    def candidate(self) -> Iterator[Path]:
        """An empty folder to train in. Hold the retraining lock: it clears what kills left."""
        self.root.mkdir(parents=True, exist_ok=True)
        for stale in self.root.glob(f"{_CANDIDATE}*"):
            shutil.rmtree(stale, ignore_errors=True)
        with TemporaryDirectory("", _CANDIDATE, self.root, ignore_cleanup_errors=True) as scratch:
            (folder := Path(scratch) / "model").mkdir()
            yield folder

    def promote(self, candidate: Path) -> str:
        """Name a finished candidate and serve it. Until the last step, the old model serves."""
        base = Manifest.read(candidate).base
        _sync(*candidate.rglob("*"), candidate)
        with self._pointer_lock():
            if self.active() != base:
                raise LugasError("The model was rolled back during the run. Retrain again.")
            name = f"v{max(self._numbers(), default=0) + 1}"
            candidate.rename(self.root / name)
            _sync(self.root)
            write_atomically(self.root / POINTER, name.encode())
        return name

    def roll_back(self) -> str | None:
        """Serve the version that the active one started from; None if the shipped one serves."""
        if not self.root.is_dir():
            return None
        with self._pointer_lock():
            if (active := self.active()) == SHIPPED:
                return None
            base = self._manifest_or_blank(active).base
            try:
                self.manifest(base)
            except ModelUnavailableError:
                base = SHIPPED
            write_atomically(self.root / POINTER, base.encode())
        return base

    def refused(self) -> set[str]:
        """The digests of the examples that were new in the last run that the gate refused."""
        with suppress(FileNotFoundError, ValueError):
            return set(json.loads((self.root / _REFUSED).read_bytes()))
        return set()

    def remember_refused(self, digests: Iterable[str]) -> None:
        write_atomically(self.root / _REFUSED, json.dumps(sorted(digests)).encode())

    def _manifest_or_blank(self, version: str) -> Manifest:
        """Listing and going back must work when a version cannot be read."""
        with suppress(ModelUnavailableError):
            return self.manifest(version)
        return Manifest(self.task)

    def _numbers(self) -> list[int]:
        return sorted(int(one.name[1:]) for one in self.root.glob("v*") if one.name[1:].isdecimal())

    def _pointer_lock(self) -> FileLock:
        return FileLock(self.root / f"{POINTER}.lock")


def write_atomically(path: Path, content: bytes) -> None:
    """After a kill or a power cut the file is whole, old or new. Only its owner can read it."""
    partial = path.with_name(f".{path.name}.partial")
    partial.touch(mode=0o600)
    partial.write_bytes(content)
    _sync(partial)
    partial.replace(path)
    _sync(path.parent)


def _sync(*paths: Path) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
