"""The treebanks' word classes and trees, moved onto the simplifier's own tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nlp.corpus import read_conllu, read_lines
from nlp.simplification.labels import ROLES, TAGS, UNLABELLED
from nlp.simplification.tokens import Token

# The dev treebanks hold the sentences of simplify/dev.
_FILES = ("gsd_r2.1_train", "csui_train")
_SAME_ROLE = {"csubj": "nsubj", "iobj": "obj", "compound": "nmod", "flat": "nmod", "amod": "nmod"}


@dataclass(frozen=True, slots=True)
class _Word:
    start: int
    end: int
    tag: str
    head: int
    role: str


@dataclass(frozen=True, slots=True)
class Tree:
    text: str
    words: Sequence[_Word]

    def labels(self, tokens: Sequence[Token]) -> dict[str, list[int]]:
        """Each token's tag, role and head. The root is its own head."""
        covered = [
            [n for n, word in enumerate(self.words) if word.start < t.end and t.start < word.end]
            for t in tokens
        ]
        token_of = {n: index for index in reversed(range(len(tokens))) for n in covered[index]}
        rows = []
        for index, numbers in enumerate(covered):
            own = [self.words[n] for n in numbers if token_of[n] == index]
            top = next((word for word in own if token_of.get(word.head) != index), None)
            if top is None:
                rows.append((UNLABELLED,) * 3)
                continue
            head = index if top.role == "root" else token_of.get(top.head, UNLABELLED)
            tag = top.tag if top.tag in TAGS else "X"
            rows.append((TAGS.index(tag), ROLES.index(top.role) if top.role in ROLES else 0, head))
        return dict(zip(("tag", "role", "head"), map(list, zip(*rows, strict=True)), strict=True))


def trees(corpus: Path) -> Iterator[Tree]:
    for name in _FILES:
        path = corpus / "treebank" / f"{name}.conllu.gz"
        texts = [line[9:] for line in read_lines(path) if line.startswith("# text = ")]
        for text, rows in zip(texts, read_conllu(path), strict=True):
            yield Tree(text, list(_locate(text, rows)))


def _locate(text: str, rows: list[list[str]]) -> Iterator[_Word]:
    end = 0
    for row in rows:
        start = text.find(row[1], end, end + len(row[1]) + 3)
        start, end = (end, end) if start < 0 else (start, start + len(row[1]))
        role = row[7].partition(":")[0]
        yield _Word(start, end, row[3], int(row[6]) - 1, _SAME_ROLE.get(role, role))
