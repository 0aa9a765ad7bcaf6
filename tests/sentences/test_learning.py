import pytest

from benchmarks.learning_split import pattern
from nlp import InputError
from nlp.corpus import read_table
from nlp.sentences import learning
from nlp.sentences.lexicon import DATA
from nlp.sentences.scoring import boundaries, boundary_f1, dev_sets
from nlp.sentences.typing_styles import unpunctuated
from nlp.tasks import TASKS, Example

TASK = TASKS["split"]


def test_ten_corrections_teach_an_abbreviation(tmp_path):
    corrections, unseen = pattern()
    learning.retrain(TASK.files(), corrections, tmp_path, lambda share: None)
    assert sum(mark.credit for mark in learning.mark(TASK.load(), unseen)) <= 0.2 * len(unseen)
    assert all(mark.credit for mark in learning.mark(TASK.load(tmp_path), unseen))


def test_a_label_may_not_change_the_text():
    assert (
        learning.check(Example("Ya.\nIa  pergi.", "Ya. \r\n\r\nIa  pergi.")).label
        == "Ya.\nIa pergi."
    )
    with pytest.raises(InputError, match="one sentence a line"):
        learning.check(Example("Ya. Ia pergi.", "Ya.\nIa pulang."))


def test_boundaries_count_characters_but_not_spaces_or_the_end():
    assert boundaries(["a b.", "cd", "e"]) == {3, 5}
    assert boundary_f1(lambda text: ["a", "b c"], [("a b c", ["a", "b", "c"])]) == pytest.approx(
        200 / 3
    )


def test_unpunctuated_text_keeps_numbers_and_hyphenated_words():
    assert unpunctuated('"Anak-anak" - 2.500,5 (Rp).') == "anak-anak 2.500,5 rp"


def test_word_lists_are_lower_case_and_list_an_abbreviation_once():
    abbreviations = [word for word, _ in read_table(DATA / "abbreviations.tsv")]
    assert len(set(abbreviations)) == len(abbreviations)
    for word in abbreviations + [word for word, _ in read_table(DATA / "words.tsv")]:
        assert word == word.lower().strip(" .")
        assert " " not in word


def test_the_light_engine_keeps_its_dev_scores(corpus):
    model, sets = TASK.load(), dev_sets(corpus)

    def f1(name):
        return boundary_f1(lambda text: [s.text for s in model.predict(text, "light")], sets[name])

    assert f1("F1, edited (GSD + CSUI)") > 98.6
    assert f1("F1, legal lists") > 99.4
    assert f1("F1, tweets as typed") > 90


def test_wrong_labels_do_not_recast_a_common_word(tmp_path):
    task = TASKS["split"]
    texts = [f"Datang pagi ya. {name} sudah menunggu." for name in ("Ani", "Budi", "Rina", "Joko")]
    task.learning.retrain(task.files(), [Example(t, t) for t in texts], tmp_path, lambda _: None)
    assert len(task.load(tmp_path).predict("Bawa payung ya. Hujan deras di sini.")) == 2


def test_the_scorer_can_be_rebuilt(corpus, tmp_path):
    TASK.train(corpus, tmp_path, ["scorer"])
    rebuilt = TASK.load(tmp_path)
    documents = dev_sets(corpus)["F1, edited (GSD + CSUI)"]
    assert boundary_f1(lambda t: [s.text for s in rebuilt.predict(t, "light")], documents) > 98.6
