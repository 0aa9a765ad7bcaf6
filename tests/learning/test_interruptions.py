"""Kills, cancelling and runs that overlap."""

import asyncio
import contextlib
import subprocess
import sys
import time

import psutil
import pytest

from benchmarks.learning_question import pattern
from bot.cli.examples import stored_examples
from bot.learning.learner import LocalLearner
from bot.learning.versions import Versions
from handlers.learner import Outcome
from nlp.tasks import Example


@pytest.fixture
def examples(lugas):
    with stored_examples(lugas.home) as examples:
        examples.add_approved(("question", example) for example in pattern()[0])
        yield examples


@pytest.fixture
def learner(lugas, examples):
    return LocalLearner(lugas.home, examples)


def trainers(parent):
    return [one for one in parent.children() if "bot.learning.process" in one.cmdline()]


def retrain_and_meanwhile(learner, act):
    """`act` is called at the first sign of progress, with the training process."""
    waiting = [act]

    async def on_progress(share):
        if waiting:
            waiting.pop()(*trainers(psutil.Process()))

    return asyncio.run(learner.retrain("question", on_progress))


def leftovers(lugas):
    return list(lugas.home.glob("models/question/.candidate*"))


def test_cancelling_stops_the_low_priority_process(lugas, learner):
    def cancel(process):
        assert process.nice() > psutil.Process().nice() or process.nice() == 19
        assert learner.cancel()

    assert not learner.cancel()
    report = retrain_and_meanwhile(learner, cancel)
    assert (report.outcome, report.version) == (Outcome.CANCELLED, "shipped")
    assert not (trainers(psutil.Process()) or leftovers(lugas) or learner.cancel())


def test_a_killed_trainer_is_a_failure_that_changes_nothing(lugas, learner):
    report = retrain_and_meanwhile(learner, psutil.Process.kill)
    assert (report.outcome, report.version) == (Outcome.FAILED, "shipped")
    assert "killed" in report.detail
    assert not leftovers(lugas)


def test_an_example_that_is_changed_during_the_run_is_not_promoted(learner, examples):
    changed = ("question", Example(pattern()[0][0].text, "reason"))
    report = retrain_and_meanwhile(learner, lambda _: examples.add_approved([changed]))
    assert (report.outcome, report.version) == (Outcome.FAILED, "shipped")


def test_one_run_at_a_time_and_a_killed_one_blocks_nothing(lugas, examples):
    script = "from bot.cli import main; main(['retrain', 'question'])"
    with subprocess.Popen([sys.executable, "-c", script]) as command:
        try:
            while not (training := trainers(psutil.Process(command.pid))):
                assert command.poll() is None
                time.sleep(0.05)
            training[0].suspend()
            assert "Another retraining" in lugas("retrain", "split").error
        finally:
            command.kill()
    deadline = time.monotonic() + 120
    with contextlib.suppress(psutil.NoSuchProcess):
        training[0].resume()
        while training[0].status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)
    assert Versions(lugas.home, "question").active() == "shipped"
    assert leftovers(lugas)
    assert lugas("retrain", "question").out.startswith("Promoted")
    assert not leftovers(lugas)
