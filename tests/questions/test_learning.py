import pytest

from benchmarks.learning_question import pattern, wrong_labels
from nlp import InputError
from nlp.questions import learning
from nlp.questions.model import load
from nlp.tasks import TASKS, Example, ModelFiles

TASK = TASKS["question"]


def accuracy(model, examples):
    return sum(mark.credit for mark in learning.mark(model, examples)) / len(examples)


def retrained(folder, examples, active=None):
    shares = []
    learning.retrain(TASK.files(active), examples, folder, shares.append)
    assert shares[-1] == 1
    # No shipped folder: a retrained one must stand alone.
    return load(ModelFiles(folder / "nothing", folder))


@pytest.fixture(scope="module")
def shipped_on_guard():
    return accuracy(TASK.load(), learning.guard_examples())


def test_ten_corrections_teach_a_new_question_word(tmp_path, shipped_on_guard):
    taught, unseen = pattern()
    model = retrained(tmp_path, taught)
    assert accuracy(TASK.load(), unseen) < 0.5
    assert accuracy(model, unseen) >= 0.8
    assert accuracy(model, learning.guard_examples()) >= shipped_on_guard - 0.005 > 0.95


def test_a_word_taught_with_question_marks_works_without(tmp_path):
    taught, unseen = pattern()
    model = retrained(tmp_path, [Example(f"{item.text}?", item.label) for item in taught])
    assert accuracy(model, unseen) >= 0.8


def test_the_guard_shows_the_harm_of_wrong_labels(tmp_path, shipped_on_guard):
    model = retrained(tmp_path, wrong_labels())
    assert accuracy(model, learning.guard_examples()) < shipped_on_guard - 0.005


def test_wrong_labels_do_not_spread_along_topic_words(tmp_path):
    topic = "pabrik semen di Tuban pada tahun 2005"
    frames = "Siapa direktur {}?", "Berapa luas {}?", "Siapa pemilik {}?", "Berapa laba {}?"
    wrong = [Example(f"{n} {frame.format(topic)}", "reason") for frame in frames for n in "abc"]
    assert retrained(tmp_path, wrong).predict(f"Di mana letak {topic}?").type == "location"


def test_a_withdrawn_correction_is_forgotten(tmp_path):
    odd, other = Example("Kapan pasar buka?", "statement"), Example("piro iki", "quantity")
    assert accuracy(retrained(tmp_path / "first", [odd, other]), [odd, other]) == 1
    model = retrained(tmp_path / "second", [other], active=tmp_path / "first")
    assert [mark.answer for mark in learning.mark(model, [odd, other])] == ["date", "quantity"]


@pytest.mark.parametrize("label", ["yes_no", " Yes/No", "YES-NO", "yes no"])
def test_check_gives_the_standard_form(label):
    assert learning.check(Example(" Sudah\nmakan? ", label)) == Example("Sudah makan?", "yes_no")


@pytest.mark.parametrize(
    ("example", "message"),
    [(Example("??", "date"), "no words"), (Example("kapan", "time"), "Choose one of")],
)
def test_check_says_what_is_wrong(example, message):
    with pytest.raises(InputError, match=message):
        learning.check(example)
