"""A reader who cannot check a reply must be told what in it is a guess."""

import re

import pytest

from handlers import live
from handlers.events import Media
from nlp import Comparison, Entailment, Question, QuestionType, Relation, Sentence


def answers(world, monkeypatch, task, result):
    monkeypatch.setattr(world.jobs.models[task], "predict", lambda *_, **__: result)


@pytest.mark.parametrize("confidence", [0.3, 0.9])
def test_an_unsure_verdict_is_called_a_guess_first(sari, world, monkeypatch, confidence):
    same = Comparison(Relation.EQUIVALENT, 0.9, Entailment.ENTAILMENT, confidence)
    answers(world, monkeypatch, "compare", same)
    replies = [sari.says("/bandingkan Boleh masuk\nHarus masuk")]
    for kind in (QuestionType.DATE, None):
        answers(world, monkeypatch, "question", Question(kind, confidence))
        replies.append(sari.says("/tanya besok jadi"))
    assert [said.text.startswith("Saya tidak yakin") for said in replies] == [confidence < 0.5] * 3


@pytest.mark.parametrize(("gap", "is_guess"), [(" ", 1), (", ", 1), (". ", 0), ("\n", 0)])
def test_a_cut_that_the_writer_did_not_mark_is_called_a_guess(
    sari, world, monkeypatch, gap, is_guess
):
    text = f"jangan minum obat ini{gap}kecuali dokter menyuruh"
    parts = re.finditer(r"jangan.*ini[,.]?|kecuali.*", text)
    answers(world, monkeypatch, "split", [Sentence(part[0], *part.span()) for part in parts])
    file = world.file(text.encode(), Media.DOCUMENT, "obat.txt")
    for said in (sari.says(text), sari.says(attachment=file)):
        assert said.text.count("dugaan saya") == is_guess


@pytest.mark.parametrize(
    ("text", "pointers"),
    [
        ("Apabila hujan kami pulang.", 0),
        ("Kami pulang, lalu kami tidur.", 1),
        ("Pasal ini dibaca, lalu disahkan.", 1),
        ("Pasal ini tentang obligasi.", 1),
    ],
)
def test_a_rebuilt_sentence_and_a_law_point_back_to_the_original(sari, text, pointers):
    assert sari.says(f"/sederhanakan {text}").text.count("teks aslinya") == pointers


def test_a_transcript_with_no_doubt_mark_is_not_passed_off_as_certain(sari):
    said = sari.speaks("Apabila hujan kami pulang.")
    assert said.text.endswith("Saya bisa salah dengar.")
    assert "salah saya dengar" in sari.presses(said, "Sederhanakan").text


@pytest.mark.parametrize(
    ("language", "caution"), [(None, "Tanda (?)"), ("en", "bukan bahasa Indonesia")]
)
def test_sentences_come_with_their_caution_while_streaming(sari, monkeypatch, language, caution):
    monkeypatch.setattr(live, "UPDATE_SECONDS", 0)
    _, halfway, _ = sari.speaks("Kami PULANG ya. Dia tidur.", steps=2, language=language).history
    assert caution in halfway.text


def test_a_simplified_foreign_transcript_keeps_its_warning(sari):
    plain = sari.presses(sari.speaks("Apabila good morning.", language="en"), "Sederhanakan")
    assert "bukan bahasa Indonesia" in plain.text


def test_a_doubtful_word_that_is_replaced_leaves_its_mark(sari, monkeypatch):
    monkeypatch.setattr("nlp.speech.writing.DOUBTFUL_CONFIDENCE", 2)
    plain = sari.presses(sari.speaks("Apabila hujan."), "Sederhanakan")
    assert "0:00  Jika hujan. (?)" in plain.text


def test_no_button_shows_a_transcript_without_its_marks(sari):
    plain = sari.presses(sari.speaks("Kami PULANG."), "Sederhanakan")
    assert list(plain.last.buttons) == ["Benar", "Koreksi"]
