import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nlp
from nlp.corpus import read_jsonl, read_lines
from nlp.sentences import cascade, model
from nlp.sentences.windows import Stretch, tag
from nlp.tasks import TASKS

HERE = Path(__file__).parent
CASES = read_jsonl(HERE / "cases.jsonl")
VARIATIONS = [line.split(" | ") for line in read_lines(HERE / "variations.txt")]
PROSE = [
    "Dinas Kesehatan Kota Semarang akan membuka layanan vaksin gratis di semua puskesmas mulai "
    "Senin depan.",
    "Menurut Kepala Dinas Rina Marlina, warga cukup membawa KTP sebagaimana diatur dalam ayat (2) "
    "peraturan wali kota.",
    "Layanan itu berakhir pada 30 Juni.",
]


def texts(text, engine=None):
    return [sentence.text for sentence in nlp.split(text, engine)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(case):
    assert texts(case["text"]) == case["sentences"]
    if not case["kind"].startswith("no punctuation"):
        assert texts(case["text"], "light") == case["sentences"]


@pytest.mark.parametrize("sentences", VARIATIONS, ids=lambda sentences: sentences[0][:30])
def test_other_examples_of_each_kind(sentences):
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", range(32, 100, 3))
def test_hard_wrapping_changes_nothing(width, line_end):
    wrapped = line_end.join(textwrap.wrap(" ".join(PROSE), width))
    assert [" ".join(text.split()) for text in texts(wrapped, "light")] == PROSE


@pytest.mark.parametrize(
    "lines",
    [
        ["aku udah sampai di stasiun dari tadi pagi", "kamu di mana"],
        ["halo kak", "mau tanya", "stoknya masih ada?"],
        ["Banjir Rendam Ratusan Rumah di Bekasi Timur", "Warga mengungsi ke masjid terdekat."],
        ["Daftar belanja", "a) beras lima kilo yang paling pulen", "b) minyak goreng"],
        ["# Judul", "* satu", "* dua"],
    ],
)
def test_a_line_break_that_is_no_wrap_ends_a_sentence(lines):
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize("space", ["\u00a0", "\t", "  ", " \u200b", "\u2003"])
def test_any_space_separates_sentences(space):
    found = texts(f"Hujan turun.{space}Kami berteduh.")
    assert [text.strip("\u200b ") for text in found] == ["Hujan turun.", "Kami berteduh."]


def test_lower_case_with_no_space_after_the_stop():
    assert texts("barang sudah datang.kemasannya rapi") == [
        "barang sudah datang.",
        "kemasannya rapi",
    ]


def test_no_space_after_an_address():
    assert texts("Kirim ke a@example.com.Terima kasih.") == [
        "Kirim ke a@example.com.",
        "Terima kasih.",
    ]


def test_a_message_may_mix_edited_and_run_on_text():
    sentences = ["Dr. Wati tiba pukul 08.15.", "saya sudah makan tadi pagi", "apakah kamu mau ikut"]
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize("engine", TASKS["split"].engines)
def test_every_engine_splits_plain_text(engine):
    sentences = ["Hujan turun sejak pagi.", "Kami tidak jadi pergi ke pasar."]
    assert texts(" ".join(sentences), engine) == sentences
    assert nlp.split(" \n ", engine) == []


FRAGMENTS = st.sampled_from(
    [*'.?!…"“”()[]:;-•\n\r\t 😀\u200d\ufeff\ud800', "Dr", "a", "1", "Ia", " pergi", " dan ", "\n\n"]
)


@given(st.lists(FRAGMENTS | st.text(max_size=3), max_size=40).map("".join))
@pytest.mark.parametrize("engine", ["light", "bilstm"])
def test_offsets_point_into_the_input_and_nothing_is_lost(engine, text):
    sentences = nlp.split(text, engine)
    end = 0
    for sentence in sentences:
        assert sentence.text == text[sentence.start : sentence.end] == sentence.text.strip() != ""
        assert sentence.start >= end
        assert 0.5 <= sentence.confidence <= 1
        end = sentence.end
    assert "".join("".join(s.text for s in sentences).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "unit", ["a", ".", "(", '"', "a.", "<a ", "[1]", "😀", " ", "\n", "1. ", "?! "]
)
def test_hostile_repeats_lose_nothing(unit):
    text = unit * 20_000
    assert "".join("".join(texts(text, "light")).split()) == "".join(text.split())


def test_a_million_characters():
    paragraph = " ".join(PROSE) + " "
    count = 1_000_000 // len(paragraph) + 1
    assert texts(paragraph * count) == PROSE * count


def test_text_past_the_limit_is_refused():
    with pytest.raises(nlp.InputError, match="limit"):
        nlp.split("a" * (model.MAX_CHARACTERS + 1))


def test_past_the_encoders_share_the_bilstm_reads_everything(monkeypatch):
    monkeypatch.setattr(cascade, "MAX_ENCODER_WORDS", 5)
    text = "saya sudah makan tadi pagi apakah kamu mau ikut ke pasar"
    assert nlp.split(text) == nlp.split(text, "light")


@given(st.integers(0, 10), st.integers(1, 300), st.integers(0, 10))
def test_windows_judge_each_word_once_and_in_order(left, count, right):
    words = [str(number) for number in range(left + count + right)]
    stretch = Stretch(words[:left], words[left : left + count], words[left + count :])
    (chances,) = tag(lambda windows: [[float(w) for w in ws[:-1]] for ws in windows], [stretch])
    expected = [float(word) for word in stretch.words]
    assert chances == (expected if right else [*expected[:-1], 1.0])
