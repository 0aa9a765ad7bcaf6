"""Marks on the guard set, kept between runs: they change only when Lugas itself does."""

import hashlib
import json
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

import nlp
from bot.learning.versions import Versions, write_atomically
from nlp.tasks import Mark


class KeptMarks:
    """Found by the size and time of every file that a model's answers depend on."""

    def __init__(self, versions: Versions) -> None:
        self._folder = versions.root / ".marks"
        self._installed = _stamp(Path(nlp.__file__).parent)

    def get(self, model_folder: Path | None) -> list[Mark] | None:
        with suppress(FileNotFoundError, ValueError):
            return [Mark(*row) for row in json.loads(self._path(model_folder).read_bytes())]
        return None

    def keep(self, model_folder: Path | None, marks: list[Mark]) -> None:
        self._folder.mkdir(exist_ok=True)
        for old in self._folder.iterdir():
            if not old.name.startswith(self._installed):
                old.unlink()
        rows = [astuple(mark) for mark in marks]
        write_atomically(self._path(model_folder), json.dumps(rows, default=float).encode())

    def _path(self, model_folder: Path | None) -> Path:
        return self._folder / f"{self._installed}{_stamp(model_folder) if model_folder else ''}"


def _stamp(folder: Path) -> str:
    """It survives the folder's being renamed, as a candidate's is when it is promoted."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    facts = sorted(
        (str(path.relative_to(folder)), path.stat().st_size, path.stat().st_mtime_ns)
        for path in files
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
