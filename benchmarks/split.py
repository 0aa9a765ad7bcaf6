"""The splitter beside sentencex, pysbd and nupunkt: dev scores, speed and growth."""

from functools import partial

import nupunkt
import pysbd
import sentencex

import nlp
from benchmarks.corpora import corpus_folder
from benchmarks.timing import best_seconds
from nlp.corpus import read_lines
from nlp.sentences.scoring import Split, read_dev, score

_HOSTILE = (
    "a",
    ".",
    "(",
    '"',
    "a.",
    "a. ",
    "<a ",
    "[1]",
    "😀",
    "\n",
    "1. ",
    "kata ",
    "Dr. ",
    "a; b. ",
)


def _ours(text: str, engine: str | None = None) -> list[str]:
    return [sentence.text for sentence in nlp.split(text, engine)]


def run(quick: bool) -> dict[str, float]:
    corpus = corpus_folder()
    peers: dict[str, Split] = {
        "sentencex": lambda text: list(sentencex.segment("id", text)),
        # pysbd has no Indonesian.
        "pysbd": pysbd.Segmenter(language="en", clean=False).segment,
        "nupunkt": nupunkt.sent_tokenize,
    }
    figures = {}
    if not quick:
        for name, split in {"lugas": _ours, **peers}.items():
            figures |= {f"{k}: {name}": value for k, value in score(split, corpus).items()}
    timed = {"lugas": _ours, "lugas light": partial(_ours, engine="light"), **peers}
    paragraphs = {
        "FLORES": [text for text, _ in read_dev(corpus, ["flores"])],
        "GSD + CSUI": [text for text, _ in read_dev(corpus, ["ud_gsd", "ud_csui"])],
        "Wikipedia": read_lines(corpus / "raw/wiki_indocoref.txt.gz")[:400],
    }
    for source, texts in paragraphs.items():
        for name, split in timed.items():
            seconds = best_seconds(partial(_split_all, split, texts))
            figures[f"million characters a second, {source}: {name}"] = (
                sum(map(len, texts)) / seconds / 1e6
            )
    size = 10_000 if quick else 30_000
    for unit in _HOSTILE:
        small, large = (
            best_seconds(partial(nlp.split, unit * (length // len(unit))), repeats=2)
            for length in (size, 10 * size)
        )
        figures[f"time for ten times the input, {unit!r} repeated"] = large / small
    return figures


def _split_all(split: Split, texts: list[str]) -> None:
    for text in texts:
        split(text)
