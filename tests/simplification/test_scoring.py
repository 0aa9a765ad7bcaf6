import pytest

import nlp
from nlp.simplification.alignment import edit_labels
from nlp.simplification.labels import CHANGES, OPENERS
from nlp.simplification.scoring import dev_rows, sari, scores
from nlp.simplification.tokens import tokenise
from nlp.simplification.word_classes import classified


def test_sari_rewards_the_references_edits():
    rows = [("kami kerap datang ke sana pagi", ["kami sering datang ke sana pagi"])]
    assert sari(rows, ["kami sering datang ke sana pagi"]) == pytest.approx(100)
    assert sari(rows, [rows[0][0]]) < 30


def test_a_lost_number_or_negation_is_counted():
    rows = [("Ia tidak datang.", ["Ia tidak datang."]), ("Ada 3 tamu.", ["Ada 3 tamu."])]
    assert scores(rows, ["Ia datang.", "Ada tamu."])["lost"] == 2


def test_a_rewrite_gives_the_taggers_labels():
    source, rewrite = (
        classified(tokenise(text))
        for text in (
            "Ia memperoleh sebuah sepeda tua yang dibuat di Belanda.",
            "Ia mendapat sebuah sepeda tua. Sepeda itu dibuat di Belanda.",
        )
    )
    labels = edit_labels(source, rewrite)
    assert [OPENERS[opener] for opener in labels["opener"]] == ["none"] * 5 + ["echo"] + [
        "none"
    ] * 4
    assert source[labels["echo"][5]].text == "sepeda"
    assert [CHANGES[change] for change in labels["change"][:3]] == ["keep", "replace", "keep"]


def test_copying_scores_as_the_corpus_says(corpus):
    rows = dev_rows(corpus)
    assert sari(rows, [source for source, _ in rows]) == pytest.approx(19.0, abs=0.05)


@pytest.mark.parametrize(
    ("engine", "least_sari", "most_words"),
    [("tagger", 45, 19), ("light", 40, 26), ("seq2seq", 30, 27)],
)
def test_dev_scores_hold(corpus, engine, least_sari, most_words):
    rows = dev_rows(corpus)
    found = scores(rows, [nlp.simplify(source, engine).text for source, _ in rows])
    assert found["sari"] >= least_sari
    assert found["words_per_sentence"] <= most_words
    assert found["length_percent"] >= 85
    assert found["lost"] == 0
