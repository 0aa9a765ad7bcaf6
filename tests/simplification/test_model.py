import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nlp
from nlp.simplification.edits import edited
from nlp.simplification.learning import guard_examples
from nlp.simplification.model import MAX_CHARACTERS
from nlp.simplification.results import EditKind
from nlp.tasks import TASKS

LONG = (
    "Panen jagung di desa kami tahun ini jauh lebih banyak daripada tahun lalu, "
    "tetapi harga di tingkat petani justru mengalami penurunan."
)
WORDS = " ".join(example.text for example in guard_examples()[-90:]).split()
MARKS = [
    ",",
    ".",
    ";",
    ":",
    '"',
    "“",
    "”",
    "(",
    ")",
    "-",
    "\n",
    "\n\n",
    "yang",
    "dan",
    "kata",
    "😀",
    "\u200b",
]
JUMBLES = st.lists(st.sampled_from(WORDS) | st.sampled_from(MARKS), max_size=45).map(" ".join)


@st.composite
def damaged_sentences(draw):
    words = draw(st.sampled_from(guard_examples()[-90:])).text.split()
    start = draw(st.integers(0, len(words)))
    words[start : start + draw(st.integers(0, 4))] = draw(
        st.lists(st.sampled_from(MARKS), max_size=2)
    )
    return " ".join(words)


@pytest.mark.parametrize("engine", TASKS["simplify"].engines)
@given(text=damaged_sentences() | JUMBLES | st.text(max_size=60))
def test_edits_point_into_the_input_and_add_up_to_the_output(engine, text):
    result = nlp.simplify(text, engine)
    assert all(text[edit.start : edit.end] == edit.before != edit.after for edit in result.edits)
    places = [place for edit in result.edits for place in (edit.start, edit.end)]
    assert places == sorted(places)
    assert edited(text, result.edits) == result.text


def test_each_change_comes_with_its_reason():
    result = nlp.simplify(LONG, "light")
    assert [(edit.kind, edit.before, edit.after) for edit in result.edits] == [
        (EditKind.SPLIT, ", tetapi", ". Namun,"),
        (EditKind.VERB, "mengalami penurunan", "turun"),
    ]
    assert (result.words_per_sentence_before, result.words_per_sentence_after) == (21, 10)
    assert not result.held_back


def test_the_words_level_cuts_nothing():
    assert nlp.simplify(LONG, "words").text == LONG.replace("mengalami penurunan", "turun")


def test_paragraphs_and_lists_keep_their_shape():
    text = f"PENGUMUMAN\r\n\r\n1. Apabila hujan, pulang.\r\n2.  Bawa payung\r\n\r\n\t{LONG}\r\n"
    lines = nlp.simplify(text, "light").text.split("\r\n")
    assert lines[:5] == ["PENGUMUMAN", "", "1. Jika hujan, pulang.", "2.  Bawa payung", ""]
    assert lines[5].startswith("\tPanen") and ". Namun, harga" in lines[5] and lines[6:] == [""]


def test_a_long_sentence_that_cannot_be_cut_safely_is_reported():
    text = (
        "Setiap pedagang yang memakai trotoar di pusat kota tanpa izin dari wali kota pada hari "
        "kerja dikenai denda paling banyak Rp500.000 untuk setiap hari."
    )
    result = nlp.simplify(text)
    assert (result.text, result.held_back) == (text, True)
    assert result.confidence < nlp.simplify(LONG).confidence


def test_an_endless_sentence_still_gets_plain_words():
    result = nlp.simplify("kami kerap datang dan " * 500 + "pulang.", "light")
    assert result.text.count("sering") == 500


def test_too_long_a_text_and_an_unknown_engine_are_refused():
    with pytest.raises(nlp.InputError) as refusal:
        nlp.simplify("a" * (MAX_CHARACTERS + 1))
    assert refusal.value.reason == "too_long"
    with pytest.raises(nlp.InputError, match="Choose one of"):
        nlp.simplify("Halo.", "magic")


def test_short_and_light_work_needs_no_encoder():
    code = (
        f"import sys, nlp; nlp.simplify('Apabila hujan, kami pulang.');"
        f"nlp.simplify({LONG!r}, 'light');"
        "assert not {'onnxruntime', 'torch'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
