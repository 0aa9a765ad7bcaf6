"""Builds the shipped question models."""

from collections.abc import Callable
from pathlib import Path

from nlp.questions.examples import facqa_rows, training_rows
from nlp.questions.features import all_features, published_features
from nlp.questions.lexicon import LEXICON, Lexicon
from nlp.questions.lexicon_training import train_lexicon
from nlp.questions.linear import hashed
from nlp.questions.model import ASKS_SVM, PUBLISHED_SVM, TYPES_SVM
from nlp.questions.parser import parse
from nlp.questions.scores import TYPES
from nlp.questions.svm import fit_svm

PUBLISHED_COST = 0.5
_TYPES_COST = 1.0
_ASKS_COST = 0.1
# An author's punctuation is a noisier label than a reading of the text.
_TRUST = {"written": 3.0, "social": 0.4}


def train_svms(corpus: Path, out: Path) -> None:
    lexicon = Lexicon(out / LEXICON)
    rows = [
        (row, hashed(all_features(parse(row.utterance.spellings, lexicon), lexicon)))
        for row in training_rows(corpus)
    ]
    typed = [(features, TYPES.index(row.type), 1.0) for row, features in rows if row.type]
    fit_svm(typed, _TYPES_COST).save(out / TYPES_SVM)
    marked = [
        (features, int(row.asks), _TRUST.get(row.source, 1.0))
        for row, features in rows
        if row.asks is not None
    ]
    fit_svm(marked, _ASKS_COST, min_rows=2).save(out / ASKS_SVM)


def train_published(corpus: Path, out: Path) -> None:
    lexicon = Lexicon(out / LEXICON)
    typed = [
        (
            hashed(published_features(parse(row.utterance.spellings, lexicon), lexicon)),
            TYPES.index(row.type),
            1.0,
        )
        for row in facqa_rows(corpus)
        if row.type
    ]
    fit_svm(typed, PUBLISHED_COST).save(out / PUBLISHED_SVM)


def _train_adapter(corpus: Path, out: Path) -> None:
    from nlp.questions.adapter_training import train_adapter

    train_adapter(corpus, out)


PARTS: dict[str, Callable[[Path, Path], None]] = {
    "lexicon": train_lexicon,
    "svm": train_svms,
    "published": train_published,
    "adapter": _train_adapter,
}
