"""The four text tasks through their functions and their commands, on small and large input."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

import nlp
from benchmarks.corpora import corpus_folder
from benchmarks.timing import best_seconds, command_seconds
from nlp.corpus import read_jsonl, read_lines

_LINE = "Dr. Wati tiba pukul 08.15. Rapat langsung dimulai.\n"


def run(quick: bool) -> dict[str, float]:
    corpus, count = corpus_folder(), 20 if quick else 100
    paragraphs = read_lines(corpus / "raw/wiki_indocoref.txt.gz")[-10 * count :]
    sentences = [s.text for paragraph in paragraphs for s in nlp.split(paragraph, "light")]
    pairs = read_jsonl(corpus / "pair/dev/indonli.jsonl.gz")[:count]
    tasks: dict[str, tuple[Callable[[str], object], list[str]]] = {
        "split": (nlp.split, paragraphs),
        "question": (
            nlp.classify_question,
            [row["text"] for row in read_jsonl(corpus / "question/train/qasina_wh.jsonl.gz")],
        ),
        "simplify": (nlp.simplify, [s for s in sentences if 28 <= len(s.split()) <= 32][:count]),
        "compare": (
            lambda line: nlp.compare(*line.split("\t")),
            [f"{row['a']}\t{row['b']}" for row in pairs],
        ),
    }
    figures = {"split, command, one line, s": command_seconds(["split"], _LINE, repeats=7)}
    for task, (function, lines) in tasks.items():
        figures[f"{task}, function, median ms an input"] = _median_ms(function, lines)
        for size in (1, len(lines) // 10, len(lines)):
            seconds = command_seconds([task, "--lines"], "\n".join(lines[:size]), repeats=1)
            figures[f"{task}, command, {size} inputs, s"] = seconds
    prose = " ".join(sentences)
    growth: dict[str, tuple[Callable[[str], object], int]] = {
        "split": (nlp.split, len(prose) // 10),
        "question": (nlp.classify_question, 1_000),
        "simplify": (nlp.simplify, 30 * count),
        "compare": (lambda text: nlp.compare(text, text[len(text) // 3 :]), 60),
    }
    for task, (function, size) in growth.items():
        # Ten different small inputs, since some text is harder than other.
        small = sum(
            best_seconds(partial(function, prose[n * size : (n + 1) * size]), 2) for n in range(10)
        )
        large = best_seconds(partial(function, prose[: 10 * size]), 2)
        figures[f"{task}, function, time for ten times the input"] = 10 * large / small
    return figures


def _median_ms(function: Callable[[str], object], lines: Sequence[str]) -> float:
    return 1000 * median(best_seconds(partial(function, line), 1) for line in lines)
