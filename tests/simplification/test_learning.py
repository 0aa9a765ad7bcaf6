from statistics import mean

import pytest

from benchmarks.learning_simplify import pattern, wrong_labels
from nlp import InputError
from nlp.simplification import learning
from nlp.tasks import TASKS, Example

TASK = TASKS["simplify"]


@pytest.fixture
def retrained(tmp_path):
    def retrain(examples):
        learning.retrain(TASK.files(), examples, tmp_path, lambda share: None)
        return TASK.load(tmp_path)

    return retrain


def test_ten_corrections_teach_a_word(retrained):
    taught, unseen = pattern()
    assert all(mark.credit < 1 for mark in learning.mark(TASK.load(), unseen))
    assert [mark.answer for mark in learning.mark(retrained(taught), unseen)] == [
        e.label for e in unseen
    ]


def test_a_plainer_word_replaces_the_listed_one(retrained):
    model = retrained([Example("sengketa", "ribut"), Example("gawai pintar", "ponsel")])
    assert (
        model.predict("Sengketa soal gawai pintar itu usai.").text == "Ribut soal ponsel itu usai."
    )


def test_a_word_can_be_taught_to_stay(retrained):
    model = retrained([Example("regulasi", "regulasi")])
    assert model.predict("Regulasi itu kerap berubah.").text == "Regulasi itu sering berubah."


def test_a_learned_word_is_behind_the_guard_too(retrained):
    model = retrained(
        [Example("wajib", "boleh"), Example("tidak aman", "aman"), Example("naik", "turun")]
    )
    assert model.predict("Anda wajib tahu: obat ini tidak aman, dan harganya naik.").edits == ()


def test_one_free_rewrite_teaches_no_word(retrained):
    model = retrained(
        [Example("Ibu membawa ember ke kebun belakang.", "Ibu membawa air ke ladang belakang.")]
    )
    assert model.predict("Ember itu ada di kebun.").edits == ()


def test_a_word_changed_in_a_rebuilt_sentence_needs_a_second_example(retrained):
    example = Example(
        "Ia dijuluki ratu pantun dan kerap tampil.",
        "Orang memanggilnya ratu pantun. Ia sering tampil.",
    )
    assert retrained([example]).predict("Kota itu dijuluki kota hujan.").edits == ()


def test_one_sentence_with_one_change_teaches_it(retrained):
    model = retrained([Example("Ibu menanak nasi di dapur.", "Ibu memasak nasi di dapur.")])
    assert model.predict("Kakak menanak beras.").text == "Kakak memasak beras."


def test_readers_can_ask_for_fewer_cuts(retrained):
    sentences = [
        f"Ia membuka {shop} kecil di dekat terminal lama pada 2015 "
        "dan mempekerjakan empat pemuda dari kampungnya sendiri."
        for shop in ("toko", "warung", "bengkel")
    ]
    model = retrained([Example(text, text) for text in sentences[:2]] * 8)
    assert TASK.load().predict(sentences[2]).edits
    assert not model.predict(sentences[2]).edits


def test_wrong_labels_show_on_the_guard_set(retrained):
    examples = learning.guard_examples()
    assert len({example.text for example in examples}) == len(examples) > 250
    shipped, harmed = (
        mean(mark.credit for mark in learning.mark(model, examples[:200]))
        for model in (TASK.load(), retrained(wrong_labels()))
    )
    assert shipped > 0.97
    assert harmed < shipped - 0.05


def test_check_tidies_and_refuses():
    tidy = learning.check(Example(" sengketa\n", "masalah  besar"))
    assert tidy == learning.check(tidy) == Example("sengketa", "masalah besar")
    for example in (Example("sengketa", " "), Example("?", "a"), Example("a", "b" * 5000)):
        with pytest.raises(InputError):
            learning.check(example)
