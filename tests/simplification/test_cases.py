"""Traps: sentences whose easy simplification would change their meaning."""

import re
from pathlib import Path

import pytest

import nlp
from nlp.corpus import read_jsonl
from nlp.tasks import TASKS

CASES, TRAPS = (
    read_jsonl(Path(__file__).with_name(name)) for name in ("cases.jsonl", "traps.jsonl")
)


def name_of(case):
    return case["text"][:40]


def test_there_are_a_hundred_traps_of_many_kinds():
    assert len({trap["text"] for trap in TRAPS}) >= 100
    assert len({trap["why"] for trap in TRAPS}) >= 10


@pytest.mark.parametrize("engine", ["tagger", "light", "words"])
@pytest.mark.parametrize("case", CASES + TRAPS, ids=name_of)
def test_the_meaning_survives(case, engine):
    text = nlp.simplify(case["text"], engine).text
    assert [p for p in case["must_match"] if not re.search(p, text)] == [], (case["why"], text)
    assert [p for p in case["must_not_match"] if re.search(p, text)] == [], (case["why"], text)


@pytest.mark.parametrize("case", TRAPS, ids=name_of)
def test_the_generator_falls_into_no_trap(case):
    """It may leave a hard word alone, so only the harmful patterns are checked."""
    text = nlp.simplify(case["text"], "seq2seq").text
    harmful = [p for p in case["must_not_match"] if not re.search(p, case["text"])]
    assert [p for p in harmful if re.search(p, text)] == [], (case["why"], text)


def test_the_default_is_the_tagger():
    assert TASKS["simplify"].engine(None) == "tagger"
