"""Each task round the loop, with its real model and a real training process."""

from importlib import import_module

import pytest

from benchmarks import learning_question
from bot.learning.exporting import export
from bot.models import ActiveModels
from nlp.tasks import TASKS


@pytest.mark.parametrize("task", TASKS)
def test_ten_corrections_teach_a_pattern_and_a_rollback_undoes_them(lugas, task):
    taught, unseen = import_module(f"benchmarks.learning_{task}").pattern()
    serving = ActiveModels(lugas.home)

    def marks():
        return TASKS[task].learning.mark(serving.get(task).model, unseen)

    before = marks()
    corrections = lugas.write("a.csv", export([(task, example) for example in taught], "csv"))
    assert lugas("import", corrections).status == 0
    [report] = lugas("retrain", task, "--json").rows
    assert (report["outcome"], report["version"], report["example_count"]) == ("promoted", "v1", 10)
    assert report["changed"]
    fixed = [new.credit == 1 for old, new in zip(before, marks(), strict=True) if old.credit < 1]
    assert sum(fixed) >= 0.8 * len(fixed) > 0

    exported = lugas("export").out
    assert "Imported 0 new" in lugas("import", "-", stdin=exported).out
    assert "shipped" in lugas("rollback", task).out
    assert marks() == before


def test_the_command_line_serves_the_retrained_model_and_refuses_a_harmful_one(lugas):
    def teach(examples):
        lugas("import", "-", stdin=export([("question", one) for one in examples], "jsonl"))
        return lugas("retrain", "question").out

    def answers():
        text = "iraha ujian dimulai\nsiapa nama ketua kelas"
        return [row["type"] for row in lugas("question", "--lines", "--json", stdin=text).rows]

    assert "no approved examples" in lugas("retrain", "question").error
    assert teach(learning_question.pattern()[0]).startswith("Promoted")
    assert answers() == ["date", "person"]
    refusal = teach(learning_question.wrong_labels())
    assert refusal.startswith("Refused: on the guard set") and "Answers that changed" in refusal
    assert answers() == ["date", "person"]
