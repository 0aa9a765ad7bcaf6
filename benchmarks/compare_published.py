"""The published word2vec + LSTM classifier on skip-gram and on CBOW, with confusion matrices.

Run: python -m benchmarks.compare_published CORPUS
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import nlp
from nlp.relations.classes import CLASSES, by_relation
from nlp.relations.pairs import Pair, written_pairs
from nlp.relations.published import LSTM, LstmClassifier
from nlp.relations.published_training import train_lstm
from nlp.relations.results import Relation
from nlp.relations.scoring import confusion, f1_scores
from nlp.words.vectors import WordVectors, shared_vectors
from nlp.words.vectors_training import train_vectors


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    corpus = arguments.parse_args().corpus
    pairs = written_pairs("test")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        train_vectors(corpus, folder / "cbow.npz", skip_gram=False)
        tables = {"Skip-gram": shared_vectors(), "CBOW": WordVectors(folder / "cbow.npz")}
        for name, vectors in tables.items():
            train_lstm(vectors, folder / LSTM)
            model = LstmClassifier(folder / LSTM, vectors)
            chances = (by_relation(model.chances(pair.a, pair.b)) for pair in pairs)
            report(f"{name} + LSTM", pairs, [CLASSES[row.argmax()] for row in chances])
    report("The default engine", pairs, [nlp.compare(pair.a, pair.b).relation for pair in pairs])


def report(name: str, pairs: list[Pair], answers: list[Relation]) -> None:
    table = confusion(pairs, answers)
    scores = f1_scores(table)
    print(f"\n{name}: accuracy {scores['accuracy']:.1f}, macro-F1 {scores['macro_f1']:.1f}\n")
    print("| True \\ answered |", " | ".join(Relation), "| F1 |")
    print("|---" * (len(Relation) + 2) + "|")
    for relation, row in zip(Relation, table, strict=True):
        print(f"| {relation} |", " | ".join(map(str, row)), f"| {scores[f'f1_{relation}']:.1f} |")


if __name__ == "__main__":
    main()
