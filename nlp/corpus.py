"""Readers for the corpora and for the text files that ship with Lugas."""

import gzip
import json
from pathlib import Path
from typing import Any

from nlp.errors import InputError


def read_lines(path: Path) -> list[str]:
    """Every line of a UTF-8 file, gzipped or not; line n is at index n - 1."""
    if not path.is_file():
        raise InputError(f"{path} is missing. Is --corpus the folder that holds the corpora?")
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [line.rstrip("\n") for line in file]


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_lines(path) if line]


def read_table(path: Path) -> list[list[str]]:
    """The rows of a tab-separated file, without blank lines and `# ` comments."""
    return [line.split("\t") for line in read_lines(path) if line and not line.startswith("# ")]


def read_conllu(path: Path) -> list[list[list[str]]]:
    """Each sentence of a treebank, as the ten columns of each of its words."""
    sentences: list[list[list[str]]] = []
    for row in read_table(path):
        if row[0] == "1":
            sentences.append([])
        if row[0].isdigit():
            sentences[-1].append(row)
    return sentences
