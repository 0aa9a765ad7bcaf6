"""Copies of the bot's retrained models, for workers that do not share its disk."""

import io
import shutil
from pathlib import Path
from zipfile import ZipFile

from bot.models import ActiveModels


def pack(folder: Path) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
    return buffer.getvalue()


class Mirror:
    """A home that holds nothing but the versions which the bot has asked for."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._models = ActiveModels(home)

    def has(self, task: str, version: str) -> bool:
        folder = self._folder(task, version)
        return folder is None or folder.is_dir()

    def add(self, task: str, version: str, archive: bytes) -> None:
        folder = self._folder(task, version)
        if folder and not folder.is_dir():
            partial = self._home / "unpacking"
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            ZipFile(io.BytesIO(archive)).extractall(partial)
            folder.parent.mkdir(parents=True, exist_ok=True)
            partial.rename(folder)

    def activate(self, task: str, version: str) -> None:
        if self._models.version(task) != version:
            pointer = self._home / "pointer"
            pointer.write_text(version, encoding="utf-8")
            pointer.replace(self._home / "models" / task / "active")

    def _folder(self, task: str, version: str) -> Path | None:
        if Path(version).name != version or version.startswith("."):
            raise ValueError("a version is the name of a folder")
        return self._models.folder(task, version)
