"""The user's cache of downloaded models, which every Lugas home shares."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from nlp.errors import ModelUnavailableError


def cache_folder() -> Path:
    return Path(os.environ.get("LUGAS_CACHE") or user_cache_path("lugas")).expanduser()


@dataclass(frozen=True, slots=True)
class CachedModel:
    """A model that `build` downloads and converts once, into the folder it is given."""

    name: str
    build: Callable[[Path], None]

    @property
    def folder(self) -> Path:
        return cache_folder() / self.name

    def is_ready(self) -> bool:
        return self.folder.is_dir()

    def prepare(self) -> Path:
        """The model's folder, built first if need be. Atomic, and safe to run twice at once."""
        if self.is_ready():
            return self.folder
        partial = self.folder.with_name(f"{self.name}.partial")
        try:
            partial.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder.with_name(f"{self.name}.lock")):
                if not self.is_ready():
                    shutil.rmtree(partial, ignore_errors=True)
                    partial.mkdir()
                    self.build(partial)
                    partial.rename(self.folder)
        except Exception as error:  # The hub's client raises several unrelated kinds.
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise ModelUnavailableError(
                f"The model {self.name} could not be prepared ({cause}). Check the network and "
                "the free disk space, then run `lugas prepare`; or use the engine `light`."
            ) from error
        return self.folder
