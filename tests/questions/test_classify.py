import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nlp
from nlp.corpus import read_jsonl
from nlp.questions.adapter import QuestionAdapter
from nlp.questions.model import MAX_CHARACTERS

CASES = read_jsonl(Path(__file__).with_name("cases.jsonl"))
STATEMENTS = [
    "Pemerintah kota membuka tiga taman baru.",
    "Setiap pemberi kerja wajib mendaftarkan pekerjanya.",
    "Tutup jendelanya sebelum tidur!",
    "Alangkah senangnya hati Ibu!",
    "Selamat pagi, Pak",
    "Terima kasih ya!",
    "Dr. Wati tiba pukul 08.15.",
    "Saya tidak tahu apakah dia datang atau tidak.",
    '"Kapan kamu pulang?" tanya Ibu.',
    "Lihat https://contoh.id/cari?kata=apa untuk rinciannya.",
    "Rapat dimulai pukul (?) sembilan.",
    "1. Fotokopi KTP",
]


@pytest.mark.parametrize("engine", ["cascade", "light"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_cases(case, engine):
    assert nlp.classify_question(case["text"], engine).type == case["type"]


@pytest.mark.parametrize("text", STATEMENTS)
def test_plain_statements_are_settled_without_the_encoder(text, monkeypatch):
    monkeypatch.delattr(QuestionAdapter, "scores")
    answer = nlp.classify_question(text)
    assert answer == nlp.Question(None, answer.confidence)


@pytest.mark.parametrize(
    "text",
    [
        "kapan rapatnya mulai",
        "KAPAN RAPATNYA MULAI",
        "Kapan rapatnya mulai.",
        "kapaaan rapatnya mulaiii 🙏",
        "\ufeffKa\u200bpan\u00a0rapatnya\r\nmulai？",
        "@lugas_bot kpn rapatnya mulai??!",
        "Kapan rapatnya mulai? Saya bingung bagaimana mengatur jadwal.",
    ],
)
def test_typing_does_not_change_the_type(text):
    assert nlp.classify_question(text).type == "date"


@pytest.mark.parametrize("text", ["Rapatnya besok?", "Dia datang, bukan?", '"Kamu lapar?"'])
def test_a_question_mark_turns_a_statement_into_a_question(text):
    assert nlp.classify_question(text).type == "yes_no"


@pytest.mark.parametrize(
    ("text", "question_word", "main_noun"),
    [
        ("Di kota manakah ia lahir?", "manakah", "kota"),
        ("Apa nama sungai itu?", "Apa", "sungai"),
        ("Apa ibu kota Australia?", "Apa", "ibu kota"),
        ("toilet di mana ya", "di mana", "toilet"),
        ("harganya brapaa", "brapaa", "harganya"),
        ("ga bisa dikirim besok ya kak?", "ya", None),
        ("Bisakah saya membayar besok?", "Bisakah", None),
        ("kok lampunya mati", "kok", None),
    ],
)
def test_evidence_is_shown_as_typed(text, question_word, main_noun):
    answer = nlp.classify_question(text)
    assert (answer.question_word, answer.main_noun) == (question_word, main_noun)


def test_only_a_close_call_names_a_second_type():
    close = nlp.classify_question("apa", "light")
    assert {close.type, close.alternative} == {"definition", "name"}
    assert close.confidence < 0.7
    assert nlp.classify_question("Kapan Indonesia merdeka?").alternative is None


@pytest.mark.parametrize("engine", ["encoder", "published"])
def test_other_engines_answer(engine):
    assert nlp.classify_question("Di kota manakah ia lahir?", engine).type == "location"
    assert nlp.classify_question("Ia lahir di kota ini.", engine).type is None


@pytest.mark.parametrize("text", ["", " \n", "???", "🙂", "https://contoh.id/?a=1"])
def test_text_without_words_is_a_statement(text):
    assert nlp.classify_question(text).type is None


@given(st.text(st.characters() | st.sampled_from('? ."(2'), max_size=80))
def test_any_text_gets_a_coherent_answer(text):
    answer = nlp.classify_question(text, "light")
    assert 0 < answer.confidence <= 1
    assert answer.alternative is None or answer.type not in (None, answer.alternative)


def test_length_limit():
    longest = ("siapa nama penulis buku ini " * 1000)[:MAX_CHARACTERS]
    assert nlp.classify_question(longest[:-1] + "?", "encoder").type == "person"
    with pytest.raises(nlp.InputError, match="limit") as refusal:
        nlp.classify_question(longest + "?")
    assert refusal.value.reason == "too_long"


def test_the_light_engine_imports_no_heavy_library():
    program = (
        "import nlp, sys; nlp.classify_question('apa', 'light');"
        "print(*{'onnxruntime', 'scipy', 'sklearn', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
