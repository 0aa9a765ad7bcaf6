"""Everything that the bot says, by key. Each language is one TOML file in this folder."""

import math
import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("id", "en")


class Refusal(Exception):
    """Ends a turn by saying the phrase `key`, in the reader's language."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        source = (Path(__file__).parent / f"{language}.toml").read_text(encoding="utf-8")
        self.phrases: dict[str, str] = {
            f"{section}.{name}": phrase
            for section, phrases in tomllib.loads(source).items()
            for name, phrase in phrases.items()
        }

    def __call__(self, key: str, /, **values: object) -> str:
        """The phrase, or its `_one` form when there is one and `count` is 1."""
        if values.get("count") == 1 and f"{key}_one" in self.phrases:
            key = f"{key}_one"
        return self.phrases[key].format(**values)

    def number(self, value: float, decimals: int = 0) -> str:
        marks = str.maketrans({",": self("format.thousands"), ".": self("format.decimal")})
        return f"{value:,.{decimals}f}".translate(marks)

    def wait(self, seconds: float) -> str:
        """A time to wait, rounded up to a unit that is easy to read."""
        for unit, size in (("hours", 3600), ("minutes", 60)):
            if seconds >= 1.5 * size:
                return self(f"format.{unit}", count=math.ceil(seconds / size))
        return self("format.seconds", count=max(1, math.ceil(seconds)))


@cache
def words_in(language: str) -> Words:
    return Words(language)
