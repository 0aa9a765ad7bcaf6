import pytest

from bot.learning.retraining import Retraining
from bot.learning.versions import Versions
from handlers.learner import ChangedAnswer, Outcome, Score
from nlp.tasks import TASKS, Example
from tests.learning.toy import GUARD_SIZE, Toy


def examples(kind, count, first=0):
    return [Example(f"{kind} {number}", "right") for number in range(first, first + count)]


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(TASKS, "question", Toy())
    return TASKS["question"]


@pytest.fixture
def versions(tmp_path):
    return Versions(tmp_path, "question")


@pytest.fixture
def retrain(toy, versions):
    def run(approved):
        shares = []
        with versions.candidate() as out:
            report = Retraining(versions, out, shares.append).run(approved)
            if report.outcome is Outcome.PROMOTED:
                versions.promote(out)
        assert shares == sorted(shares) and all(0 <= share <= 1 for share in shares)
        return report

    return run


def test_the_promoted_model_has_learnt_from_the_held_out_examples_too(retrain, toy, versions):
    report = retrain(examples("new", 10))
    assert report.outcome is Outcome.PROMOTED
    assert report.scores == (
        Score("guard", 100, 100, 100),
        Score("held_out", 0, 0, 0),
        Score("corrections", 0, 100),
    )
    assert len(toy.load(versions.folder("v1"))) == report.example_count == 10
    assert versions.manifest("v1").scores[0]["after"] == 100
    assert "new" not in (versions.folder("v1") / "manifest.json").read_text()


def test_harm_to_the_guard_set_is_refused_and_shown(retrain, versions):
    report = retrain(examples("spoil", 2) + examples("new", 20))
    assert (report.outcome, versions.active()) == (Outcome.HARMS_GUARD_SET, "shipped")
    assert report.scores == (Score("guard", 100, 99, 100),)
    assert report.changed[0] == ChangedAnswer("guard 0", "right", "wrong")


def test_small_harms_cannot_add_up(retrain, versions):
    assert retrain(examples("spoil", 1)).outcome is Outcome.PROMOTED
    report = retrain(examples("spoil", 2))
    assert (report.outcome, versions.active()) == (Outcome.HARMS_GUARD_SET, "v1")
    assert report.scores == (Score("guard", 99.5, 99, 100),)


def test_harm_to_held_out_corrections_is_refused(retrain, versions):
    report = retrain(examples("clash", 20))
    assert (report.outcome, versions.active()) == (Outcome.HARMS_HELD_OUT, "shipped")
    assert report.scores[-1] == Score("held_out", 100, 0, 100)


def test_a_refused_batch_does_not_block_later_corrections(retrain, toy, versions):
    approved = examples("spoil", 5)
    assert retrain(approved).outcome is retrain(approved).outcome is Outcome.HARMS_GUARD_SET
    for count in (3, 6):
        report = retrain(approved + examples("new", count))
        assert (report.outcome, report.left_out) == (Outcome.PROMOTED, 5)
        assert toy.load(versions.folder(versions.active())) == [f"new {n}" for n in range(count)]


def test_guard_and_unusable_examples_are_never_trained_on(retrain, toy):
    unusable = [Example("GUARD  3", "right"), Example("new 9", "nonsense")]
    assert retrain(unusable).outcome is Outcome.NO_EXAMPLES
    assert retrain(unusable + examples("new", 1)).left_out == 2
    assert toy.trained_on == [["new 0"]]


def test_only_a_change_of_examples_is_worth_a_run(retrain, toy, versions):
    retrain(examples("new", 2))
    assert retrain(examples("new", 2)).outcome is Outcome.NOTHING_NEW
    assert retrain(examples("new", 1)).outcome is Outcome.PROMOTED
    assert toy.load(versions.folder("v2")) == ["new 0"]
    versions.roll_back()
    assert retrain(examples("new", 1)).outcome is Outcome.PROMOTED


def test_each_model_is_marked_on_the_guard_set_once(retrain, toy):
    for count in (1, 2, 3):
        retrain(examples("new", count))
    assert toy.guard_marks == 4 * GUARD_SIZE
