"""What users' corrections have taught. Lessons are words, so they suit any release's weights."""

import json
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path

from nlp.errors import ModelUnavailableError
from nlp.relations.results import Relation
from nlp.relations.wording import Word, Wording, read_pair

LESSONS = "lessons.json"
# In a pair that differs by more, no one phrase can be blamed for the relation.
_MOST_PHRASES = 2
_LONGEST_PHRASE = 4

Phrase = list[Word]


@dataclass(frozen=True, slots=True)
class Lessons:
    """The relation of whole pairs, and of pairs that differ in a given way, each by its `key`."""

    pairs: dict[str, str] = field(default_factory=dict)
    contrasts: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "Lessons":
        """No file is no lessons."""
        try:
            return cls(**json.loads(path.read_bytes())) if path.exists() else cls()
        except (OSError, ValueError, TypeError) as error:
            raise ModelUnavailableError(f"The model file {path} cannot be read: {error}") from error

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1, sort_keys=True), encoding="utf-8")

    def remembered(self, a: Wording, b: Wording) -> Relation | None:
        label = self.pairs.get(key(a.words, b.words))
        return Relation(label) if label else None

    def relation(self, a: Wording, b: Wording) -> Relation | None:
        """Never `equivalent`, since the rest of the pair may still differ: see `reworded`."""
        taught = {self.contrasts.get(key(*contrast)) for contrast in contrasts(a, b)}
        labels = [Relation(label) for label in taught if label and label != Relation.EQUIVALENT]
        return labels[0] if len(labels) == 1 else None

    def reworded(self, a: Wording, b: Wording) -> tuple[Wording, Wording]:
        """The pair with one wording for a phrase that was taught to equal another, or nothing."""
        for first, second in contrasts(a, b):
            if self.contrasts.get(key(first, second)) == Relation.EQUIVALENT:
                if first:
                    return read_pair(_replaced(a, first, second), b.text)
                return read_pair(a.text, _replaced(b, second, first))
        return a, b


def contrasts(a: Wording, b: Wording) -> list[tuple[Phrase, Phrase]]:
    """Phrases of `a` with those that `b` may have in their place; an empty one if it has none."""
    first, second = _own_phrases(a), _own_phrases(b)
    if max(len(first), len(second)) > _MOST_PHRASES:
        return []
    if any(len(phrase) > _LONGEST_PHRASE for phrase in first + second):
        return []
    if len(first) != len(second):
        min(first, second, key=len).append([])
    return [(one, other) for one in first for other in second]


def key(first: Phrase, second: Phrase) -> str:
    return " | ".join(sorted(map(_text, (first, second))))


def _own_phrases(sentence: Wording) -> list[Phrase]:
    own = {word for word in sentence.own if not word.is_filler}
    return [list(run) for is_own, run in groupby(sentence.words, own.__contains__) if is_own]


def _text(phrase: Phrase) -> str:
    return " ".join(word.form for word in phrase)


def _replaced(sentence: Wording, old: Phrase, new: Phrase) -> str:
    return sentence.text[: old[0].start] + _text(new) + sentence.text[old[-1].end :]
