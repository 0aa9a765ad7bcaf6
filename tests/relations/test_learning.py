import pytest

from benchmarks.learning_compare import pattern, wrong_labels
from nlp import InputError, ModelUnavailableError
from nlp.relations import learning
from nlp.relations.lessons import LESSONS
from nlp.relations.pairs import written_inferences, written_pairs
from nlp.tasks import TASKS, Example

TASK = TASKS["compare"]


def retrained(folder, examples):
    learning.retrain(TASK.files(), examples, folder, lambda share: None)
    return TASK.load(folder)


def credit(model, examples):
    return sum(mark.credit for mark in learning.mark(model, examples)) / len(examples)


def test_ten_corrections_teach_a_regional_negation(tmp_path):
    taught, unseen = pattern()
    model = retrained(tmp_path, taught)
    assert credit(TASK.load(), unseen) < 0.8 <= credit(model, unseen)
    assert (
        model.predict("Ibu teu memasak nasi.", "Pesawat mendarat di Ambon.").relation != "opposite"
    )


def test_a_taught_synonym_leaves_other_differences_in_sight(tmp_path):
    frames = ("Harga esnya {}.", "parkirnya cuma {}", "Aku pinjam {} ya.")
    taught = [Example(f.format("limangewu"), "equivalent", f.format("5.000")) for f in frames]
    model = retrained(tmp_path, taught)
    assert (
        model.predict("Ongkos angkot limangewu.", "Ongkos angkot 5.000.").relation == "equivalent"
    )
    assert model.predict("Ongkosnya limangewu.", "Ongkosnya bukan 5.000.").relation != "equivalent"


def test_wrong_labels_do_not_spread(tmp_path):
    model, shipped = retrained(tmp_path, wrong_labels()), TASK.load()
    pairs = [("Suhu naik.", "Suhu turun."), ("Ia punya mobil.", "Ia tidak punya mobil.")]
    for a, b in pairs + [(example.text, example.other) for example in learning.guard_examples()]:
        assert model.predict(a, b, "light") == shipped.predict(a, b, "light")


def test_a_corrected_pair_takes_its_latest_label_in_either_order(tmp_path):
    a, b = "Langit mendung.", "Jemuran belum diangkat."
    model = retrained(tmp_path, [Example(a, "similar", b), Example(b, "opposite", a)])
    assert model.predict(a, b).relation == model.predict(b.upper(), a).relation == "opposite"


def test_a_damaged_lessons_file_is_reported(tmp_path):
    (tmp_path / LESSONS).write_text("{")
    with pytest.raises(ModelUnavailableError, match=LESSONS):
        TASK.load(tmp_path).predict("Ia datang.", "Ia pergi.", "light")


def test_check_gives_the_standard_form():
    checked = learning.check(Example(" Ia\ndatang ", "No Alignment", "Air  surut"))
    assert checked == learning.check(checked) == Example("Ia datang", "no_alignment", "Air surut")


@pytest.mark.parametrize(
    ("example", "message"),
    [(Example("Ia datang", "same", "Ia tiba"), "Choose"), (Example("Ia", "similar"), "second")],
)
def test_check_says_what_is_wrong(example, message):
    with pytest.raises(InputError, match=message):
        learning.check(example)


def test_no_pair_is_in_two_splits():
    train, test, guard = (
        {frozenset((pair.a, pair.b)) for pair in written_pairs(split)}
        for split in ("train", "test", "guard")
    )
    assert len(train | test | guard) == len(train) + len(test) + len(guard)
    trained, kept_apart = ({r.premise for r in written_inferences(s)} for s in ("train", "test"))
    assert trained.isdisjoint(kept_apart)
