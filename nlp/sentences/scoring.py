"""Boundary F1 of a splitter on the dev corpora."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from nlp.corpus import read_jsonl
from nlp.sentences.model import Splitter
from nlp.sentences.typing_styles import unpunctuated

# A text, and its sentences.
Document = tuple[str, list[str]]
Split = Callable[[str], Sequence[str]]

_TREEBANKS = ("ud_gsd", "ud_csui")


def boundaries(sentences: Iterable[str]) -> set[int]:
    """The count of non-space characters before each boundary, the end of the text left out."""
    counts = list(accumulate(len("".join(sentence.split())) for sentence in sentences))
    return set(counts) - {0, *counts[-1:]}


def boundary_f1(split: Split, documents: Iterable[Document]) -> float:
    right = total = 0
    for text, sentences in documents:
        found, true = boundaries(split(text)), boundaries(sentences)
        right += len(found & true)
        total += len(found) + len(true)
    return 200 * right / total


def read_dev(
    corpus: Path, names: Sequence[str], retype: Callable[[str], str] = str
) -> list[Document]:
    documents = []
    for name in names:
        for row in read_jsonl(corpus / f"split/dev/{name}.jsonl.gz"):
            sentences = [typed for sentence in row["sentences"] if (typed := retype(sentence))]
            as_typed = row.get("text") if retype is str else None
            documents.append((as_typed or " ".join(sentences), sentences))
    return documents


def dev_sets(corpus: Path) -> dict[str, list[Document]]:
    tweets = ["tweets_model_labelled"]
    return {
        "F1, edited (GSD + CSUI)": read_dev(corpus, _TREEBANKS),
        "F1, edited (FLORES + Tatoeba)": read_dev(corpus, ("flores", "tatoeba")),
        "F1, lower case": read_dev(corpus, _TREEBANKS, str.lower),
        "F1, tweets as typed": read_dev(corpus, tweets),
        "F1, legal lists": read_dev(corpus, ["legal_lists_rule_derived"]),
        "F1, unpunctuated": read_dev(corpus, _TREEBANKS, unpunctuated),
        "F1, unpunctuated tweets": read_dev(corpus, tweets, unpunctuated),
    }


def score(split: Split, corpus: Path) -> dict[str, float]:
    """The figures of any splitter, ours or a peer."""
    sets = dev_sets(corpus)
    singles = [sentence for _, sentences in sets["F1, unpunctuated"] for sentence in sentences]
    cut = sum(bool(boundaries(split(sentence))) for sentence in singles)
    scores = {name: boundary_f1(split, documents) for name, documents in sets.items()}
    return scores | {"% of single unpunctuated sentences cut": 100 * cut / len(singles)}


def evaluate(model: Splitter, corpus: Path, engine: str) -> dict[str, float]:
    return score(lambda text: [sentence.text for sentence in model.predict(text, engine)], corpus)
