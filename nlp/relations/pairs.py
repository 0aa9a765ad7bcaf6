"""The model-written sentence pairs that ship with Lugas."""

from dataclasses import dataclass
from pathlib import Path

from nlp.corpus import read_jsonl, read_table
from nlp.relations.classes import CLASSES, ENTAILMENTS, SWAPPED
from nlp.relations.results import Entailment, Relation

DATA = Path(__file__).parent / "data"
_TOP_CLOSENESS = 5
_NETWORK_ROWS = 1600


@dataclass(frozen=True, slots=True)
class Pair:
    """`kind` is an index into CLASSES, and `closeness` runs from 0 to 1."""

    a: str
    b: str
    kind: int
    closeness: float

    def swapped(self) -> "Pair":
        return Pair(self.b, self.a, SWAPPED[self.kind], self.closeness)


@dataclass(frozen=True, slots=True)
class Inference:
    premise: str
    hypothesis: str
    label: Entailment


def written_pairs(split: str) -> list[Pair]:
    """The six-class pairs of `train`, `test` or `guard`."""
    return [
        Pair(a, b, CLASSES.index(Relation(relation)), float(closeness) / _TOP_CLOSENESS)
        for relation, closeness, a, b in read_table(DATA / f"pairs_{split}.tsv")
    ]


def training_pairs(held_out: bool) -> list[Pair]:
    """Networks never see the last rows, which are held out to show how far to trust them."""
    pairs = written_pairs("train")
    return pairs[_NETWORK_ROWS:] if held_out else pairs[:_NETWORK_ROWS]


def written_inferences(split: str) -> list[Inference]:
    """The entailment pairs of `train` or `test`."""
    return [
        Inference(premise, hypothesis, label)
        for _, premise, *hypotheses in read_table(DATA / f"inferences_{split}.tsv")
        for hypothesis, label in zip(hypotheses, ENTAILMENTS, strict=True)
    ]


def indonli(corpus: Path, split: str) -> list[Inference]:
    rows = read_jsonl(corpus / f"pair/{split}/indonli.jsonl.gz")
    return [Inference(row["a"], row["b"], Entailment(row["label"])) for row in rows]
