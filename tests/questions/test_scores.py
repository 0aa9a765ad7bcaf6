import pytest

from nlp.questions.lexicon import LEXICON
from nlp.questions.model import PUBLISHED_SVM
from nlp.questions.scoring import calibration_error
from nlp.tasks import TASKS

TASK = TASKS["question"]
TARGETS = {
    "facqa_accuracy": 96,
    "tydi_accuracy": 95,
    "chat_accuracy": 89,
    "is_question_accuracy": 91,
}


@pytest.mark.parametrize("engine", ["cascade", "light"])
def test_dev_targets(corpus, engine):
    scores = TASK.evaluate(TASK.load(), corpus, engine)
    assert {name: scores[name] for name in TARGETS if scores[name] < TARGETS[name]} == {}
    assert scores["calibration_error"] < 3


def test_the_published_method_can_be_rebuilt(corpus, tmp_path):
    TASK.train(corpus, tmp_path, ["lexicon", "published"])
    assert {path.name for path in tmp_path.iterdir()} == {LEXICON, PUBLISHED_SVM}
    assert TASK.evaluate(TASK.load(tmp_path), corpus, "published")["facqa_accuracy"] > 94


def test_calibration_error():
    assert calibration_error([0.75] * 4, [True, True, True, False]) == 0
    assert calibration_error([1.0, 1.0, 0.5, 0.5], [True, False, True, True]) == 0.5
