"""The published question classifier's ablation and confusion matrix, by 10-fold cross-validation.

Run: python -m benchmarks.question_ablation CORPUS
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from nlp.questions.examples import facqa_rows
from nlp.questions.features import published_features
from nlp.questions.lexicon import LEXICON, Lexicon
from nlp.questions.linear import hashed
from nlp.questions.matrices import matrix, vocabulary
from nlp.questions.parser import parse
from nlp.questions.scores import TYPES
from nlp.questions.svm import new_svm
from nlp.questions.training import PUBLISHED_COST
from nlp.tasks import TASKS

_FEATURE_SETS = (
    ("words",),
    ("words", "parser"),
    ("words", "parser", "wordnet"),
    ("words", "parser", "cues"),
    ("words", "parser", "wordnet", "cues"),
)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    corpus = arguments.parse_args().corpus
    lexicon = Lexicon(TASKS["question"].files() / LEXICON)
    rows = facqa_rows(corpus, "train") + facqa_rows(corpus, "dev")
    parses = [parse(row.utterance.spellings, lexicon) for row in rows]
    labels = np.array([TYPES.index(row.type) for row in rows if row.type])
    folds = StratifiedKFold(10, shuffle=True, random_state=0)

    print(f"| Features | Accuracy on {len(rows):,} questions |\n|---|---|")
    for groups in _FEATURE_SETS:
        features = [hashed(published_features(parsed, lexicon, groups)) for parsed in parses]
        table = matrix(features, vocabulary(features, 1))
        answers = cross_val_predict(new_svm(PUBLISHED_COST), table, labels, cv=folds)
        print(f"| {' + '.join(groups)} | {100 * np.mean(answers == labels):.1f} |")

    counts = confusion_matrix(labels, answers)
    names = TYPES[: len(counts)]
    print(f"\n| Label \\ answer | {' | '.join(names)} |\n|---|{'---|' * len(names)}")
    for name, row in zip(names, counts, strict=True):
        print(f"| {name} | {' | '.join(map(str, row))} |")


if __name__ == "__main__":
    main()
