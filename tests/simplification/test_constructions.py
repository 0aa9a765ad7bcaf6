"""One sentence for each way of cutting or turning."""

from pathlib import Path

import pytest

import nlp
from nlp.corpus import read_table

ROWS = read_table(Path(__file__).with_name("constructions.tsv"))


@pytest.mark.parametrize(("engine", "text", "expected"), ROWS)
def test_a_sentence_is_rebuilt(engine, text, expected):
    assert nlp.simplify(text).text == expected
    light = nlp.simplify(text, "light").text
    assert light == expected if engine == "light" else ". " not in light
