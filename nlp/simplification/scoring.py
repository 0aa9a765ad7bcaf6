"""Scores the simplifier on the dev set (two references) and on the held-out rewrites (one)."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sacrebleu import corpus_bleu
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from nlp.corpus import read_jsonl
from nlp.simplification import guard
from nlp.simplification.model import Simplifier
from nlp.simplification.rewrites import rewrites
from nlp.simplification.tokens import length, split_up, tokenise, words
from nlp.simplification.word_classes import classified
from nlp.words.phrases import markers

_ORDERS = range(1, 5)
_COUNTED = ("negation", "prohibition", "must", "may")

# A source and its references.
Row = tuple[str, Sequence[str]]


def dev_rows(corpus: Path) -> list[Row]:
    rows = read_jsonl(corpus / "simplify" / "dev" / "model_written.jsonl.gz")
    return [(row["complex"], row["simple"]) for row in rows]


def evaluate(model: Simplifier, corpus: Path, engine: str) -> dict[str, float]:
    held_out: list[Row] = [(r.source, [r.plain]) for r in rewrites(corpus) if r.held_out]
    result: dict[str, float] = {}
    for name, rows in (("dev", dev_rows(corpus)), ("held_out", held_out)):
        found = scores(rows, [model.predict(source, engine).text for source, _ in rows])
        if engine == "seq2seq":
            found |= model.translator.fit_to([(source, plain[0]) for source, plain in rows])
        result |= {f"{name}_{key}": value for key, value in found.items()}
    return result


def scores(rows: Sequence[Row], outputs: Sequence[str]) -> dict[str, float]:
    """Counted on the output text alone. `lost` is in sentences."""
    old = [classified(tokenise(source)) for source, _ in rows]
    new = [classified(tokenise(output)) for output in outputs]
    references = [list(column) for column in zip(*(plain for _, plain in rows), strict=True)]
    lost = sum(
        not guard.keeps_numbers(before, after)
        or any(
            len(markers()[kind].places(words(after))) < len(markers()[kind].places(words(before)))
            for kind in _COUNTED
        )
        for before, after in zip(old, new, strict=True)
    )
    size = sum(map(length, new))
    return {
        "sari": sari(rows, outputs),
        "bleu": corpus_bleu(outputs, references, lowercase=True, force=True).score,
        "words_per_sentence": size / sum(len(split_up(tokens)) for tokens in new),
        "length_percent": 100 * size / sum(map(length, old)),
        "lost": float(lost),
    }


def sari(rows: Sequence[Row], outputs: Sequence[str]) -> float:
    """Corpus level, lower case, 13a tokens: the mean F1 of adding, keeping and deleting n-grams."""
    totals: Counter[tuple[int, int, str]] = Counter()
    for (source, references), output in zip(rows, outputs, strict=True):
        for order in _ORDERS:
            old, new = (_grams([text] * len(references), order) for text in (source, output))
            wanted = _grams(references, order)
            operations = (
                (Counter(new.keys() - old.keys()), Counter(wanted.keys() - old.keys())),
                (old & new, old & wanted),
                (old - new, old - wanted),
            )
            for operation, (made, due) in enumerate(operations):
                totals[order, operation, "right"] += 2 * (made & due).total()
                totals[order, operation, "all"] += made.total() + due.total()
    f1 = [
        totals[order, op, "right"] / (totals[order, op, "all"] or 1)
        for order in _ORDERS
        for op in range(3)
    ]
    return 100 * sum(f1) / len(f1)


_tokenise_13a = Tokenizer13a()  # type: ignore[no-untyped-call]


def _grams(texts: Sequence[str], order: int) -> Counter[tuple[str, ...]]:
    rows = (_tokenise_13a(text.lower()).split() for text in texts)
    return Counter(tuple(row[i : i + order]) for row in rows for i in range(len(row) - order + 1))
