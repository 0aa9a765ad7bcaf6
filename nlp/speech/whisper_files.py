"""Where the Whisper model comes from. Importing this module is cheap."""

import hashlib
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nlp.cache import CachedModel

DEFAULT_WHISPER = "openai/whisper-small"


@dataclass(frozen=True, slots=True)
class _ConvertedFolder(CachedModel):
    """A CTranslate2 model of the operator's own, used where it lies."""

    @property
    def folder(self) -> Path:
        return Path(self.name)


def whisper_model() -> CachedModel:
    """The model that LUGAS_WHISPER names: one on the Hugging Face hub, or a folder."""
    source = os.environ.get("LUGAS_WHISPER", "").strip() or DEFAULT_WHISPER
    folder = Path(source).expanduser().resolve()
    if not folder.is_dir():
        return CachedModel(f"{source.replace('/', '--')}-int8", partial(_convert, source))
    build = partial(_convert, str(folder))
    if (folder / "model.bin").is_file():
        return _ConvertedFolder(str(folder), build)
    digest = hashlib.sha256(bytes(folder)).hexdigest()[:8]
    return CachedModel(f"{folder.name}-{digest}-int8", build)


def _convert(source: str, out: Path) -> None:
    """Convert in a child process, so that the caller never holds torch in memory."""
    if source.startswith(("/", ".", "~")) and not Path(source).is_dir():
        raise FileNotFoundError(f"LUGAS_WHISPER names {source}, which is not a folder")
    command = [sys.executable, "-m", "nlp.speech.whisper_conversion", source, str(out)]
    # The child prints why it failed on standard output, and its progress bars on standard error.
    child = subprocess.run(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True, check=False
    )
    if child.returncode:
        raise RuntimeError(child.stdout.strip() or f"conversion ended with {child.returncode}")
