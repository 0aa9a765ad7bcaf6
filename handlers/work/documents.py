"""The job that splits or simplifies a whole document."""

import re
import time
from collections.abc import Iterator
from dataclasses import asdict

from handlers.ports import Json
from handlers.records import Route
from handlers.text import one_line
from handlers.work.bench import Bench
from handlers.work.text import caution_flags, has_guessed_cuts, plain_version, sentence_lines
from nlp.documents import read_document
from nlp.errors import check_length

# Each is about two minutes of a worker's time at worst.
MAX_CHARACTERS = {Route.SPLIT_FILE: 1_000_000, Route.SIMPLIFY_FILE: 100_000}
_CHUNK_CHARACTERS = 3_000
_REPORT_SECONDS = 2.0
_PARAGRAPH_END = re.compile(r"(?<=[.?!])\n|(?<!\n)\n\n")


def convert(bench: Bench, route: str, name: str) -> Json:
    """The answer holds counts for the log; the converted text travels beside it."""
    text = read_document(bench.attachment, name)
    check_length(text, MAX_CHARACTERS[Route(route)])
    if route == Route.SPLIT_FILE:
        return _split(bench, name, text)
    return _simplify(bench, name, text)


def _split(bench: Bench, name: str, text: str) -> Json:
    lines: list[str] = []
    result = {"count": 0, "guessed_cuts": False}
    for chunk in _chunks(bench, text):
        end, sentences = 0, bench.predict("split", chunk)
        for sentence in sentences:
            if chunk.count("\n", end, sentence.start) > 1:
                lines.append("")
            lines.append(one_line(sentence.text))
            end = sentence.end
        result["count"] += len(sentences)
        result["guessed_cuts"] |= has_guessed_cuts(chunk, sentences)
    answer = bench.answer(Route.SPLIT_FILE, "split", name, result, 1.0)
    return {"answer": answer, "lines": lines, "glossary": []}


def _simplify(bench: Bench, name: str, text: str) -> Json:
    parts = []
    lines: list[str] = []
    for chunk in _chunks(bench, text):
        parts.append(plain_version(bench, chunk.strip("\n")))
        lines += [*[""] * chunk.startswith("\n\n"), *sentence_lines(bench, parts[-1].text)]
    result = {"count": sum(len(part.edits) for part in parts), **caution_flags(parts)}
    terms = {term.word.casefold(): asdict(term) for part in parts for term in part.glossary}
    answer = bench.answer(Route.SIMPLIFY_FILE, "simplify", name, result, 1.0)
    return {"answer": answer, "lines": lines, "glossary": list(terms.values())}


def _chunks(bench: Bench, text: str) -> Iterator[str]:
    """Runs of whole paragraphs, with a report of progress between them if the work is slow."""
    start, reported = 0, time.monotonic()
    while start < len(text):
        if time.monotonic() - reported > _REPORT_SECONDS:
            bench.report({"progress": start / len(text)})
            reported = time.monotonic()
        paragraph_end = _PARAGRAPH_END.search(text, start + _CHUNK_CHARACTERS)
        end = paragraph_end.start() if paragraph_end else len(text)
        yield text[start:end]
        start = end
