"""What a retrained model records about itself."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from nlp.errors import ModelUnavailableError

MANIFEST = "manifest.json"
SHIPPED = "shipped"
# Raise it when an older Lugas could misread a new folder, and keep reading the old formats.
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Manifest:
    """`base` is the version that it started from. Examples are named by digest, never by text."""

    task: str
    base: str = SHIPPED
    format: int = FORMAT
    lugas: str = ""
    created_at: float = 0.0
    scores: list[dict[str, Any]] = field(default_factory=list)
    learnt: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        """Raises ModelUnavailableError for a damaged version, or one from a later Lugas."""
        way_back = f"run `lugas rollback {folder.parent.name}`"
        try:
            stored = json.loads((folder / MANIFEST).read_bytes())
            if stored["format"] > FORMAT:
                raise ModelUnavailableError(
                    f"The model {folder} has format {stored['format']}, and this Lugas reads up to "
                    f"format {FORMAT}. Upgrade Lugas, or {way_back}."
                )
            return cls(**{one.name: stored[one.name] for one in fields(cls) if one.name in stored})
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ModelUnavailableError(
                f"The model {folder} is missing or damaged. Restore a backup, or {way_back}."
            ) from error

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")
