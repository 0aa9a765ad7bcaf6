from dataclasses import replace
from statistics import mean

import pytest

from benchmarks.learning_voice import pattern, wrong_labels
from nlp.errors import InputError
from nlp.speech.corrections import join, to_example
from nlp.speech.learning import check, guard_examples, mark, retrain
from nlp.tasks import TASKS, Example
from tests.speech.sounds import NOTE

VOICE = TASKS["voice"]
GOOD = Example("Aku ikut dia tidak", "Aku ikut.\r\n\nDia tidak.", "[[2, 1, 0.5, 0.5, 1, 0, 0, 2]]")


def credit(model, examples):
    return 100 * mean(one.credit for one in mark(model, examples))


def taught(examples, folder):
    retrain(VOICE.files(), examples, folder, lambda share: None)
    return VOICE.load(folder)


def test_a_label_has_one_standard_form():
    assert check(GOOD).label == "Aku ikut\ndia tidak"
    assert check(check(GOOD)) == check(GOOD)


@pytest.mark.parametrize(
    "change",
    [
        {"label": "Aku ikut"},
        {"label": "Aku\nikut dia tidak"},
        *({"other": other} for other in ("", "{}", "7", "[[1]]", '[["a"]]', "[" * 9999)),
        {"other": "[[9, 1, 0.5, 0.5, 1, 0, 0, 2]]"},
        {"other": "[[2, NaN, 0.5, 0.5, 1, 0, 0, 2]]"},
        {"other": "[[2, 1, -3, 0.5, 1, 0, 0, 2]]"},
    ],
)
def test_a_bad_example_is_refused(change):
    with pytest.raises(InputError):
        check(replace(GOOD, **change))


def test_ten_corrections_teach_a_slow_speaker(listener, tmp_path):
    corrections, unseen = pattern()
    model = taught(corrections, tmp_path)
    before, after = ([one.credit == 1 for one in mark(m, unseen)] for m in (listener, model))
    assert mean(before) < 0.5
    assert mean(after) >= 0.8
    assert credit(model, guard_examples()) >= credit(listener, guard_examples()) - 0.5


def test_wrong_labels_show_on_the_guard_set(listener, tmp_path):
    model = taught(wrong_labels(), tmp_path)
    assert credit(model, guard_examples()) < credit(listener, guard_examples()) - 5


def test_a_correction_changes_what_is_heard_next_time(listener, tmp_path):
    joined = join(join(listener.transcript(NOTE, transcribe=False), 0), 0)
    model = taught([check(to_example(joined))] * 20, tmp_path)
    assert len(model.predict(NOTE, transcribe=False)) == 1


def test_examples_without_pauses_teach_nothing(listener, tmp_path):
    model = taught([check(Example("Halo.", "Halo.", "[]"))], tmp_path)
    assert mark(model, guard_examples()) == mark(listener, guard_examples())
