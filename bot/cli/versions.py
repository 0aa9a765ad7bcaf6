"""`lugas retrain`, `lugas models` and `lugas rollback`."""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from textwrap import shorten

from tqdm import tqdm

from bot.cli.examples import stored_examples
from bot.json_lines import json_line
from bot.learning.gate import GUARD_TOLERANCE_POINTS
from bot.learning.learner import LocalLearner
from bot.learning.versions import Versions
from bot.settings import home_folder
from handlers.learner import ModelVersion, Outcome, RetrainReport
from nlp.errors import LugasError, ModelUnavailableError
from nlp.tasks import TASKS

_VERDICTS = {
    Outcome.PROMOTED: "Promoted: {task} {version} now serves. Examples learnt from: {count}.",
    Outcome.HARMS_GUARD_SET: (
        f"Refused: on the guard set the candidate is over {GUARD_TOLERANCE_POINTS} points below "
        "the active or the shipped model. Look for wrong labels. {task} {version} still serves."
    ),
    Outcome.HARMS_HELD_OUT: (
        "Refused: the candidate does worse on the corrections held out. Look for labels that "
        "contradict each other. {task} {version} still serves."
    ),
    Outcome.NOTHING_NEW: "Nothing new: {task} {version} has learnt from every usable example.",
}
_FAILURES = {
    Outcome.NO_EXAMPLES: "{task} has no approved examples to learn from. Run `lugas import FILE`.",
    Outcome.BUSY: "Another retraining is running. Try again when it has ended.",
    Outcome.CANCELLED: "Retraining was cancelled. {task} {version} still serves.",
    Outcome.FAILED: "Retraining failed. {detail} {task} {version} still serves.",
}
_SETS = {"guard": "guard set", "held_out": "held-out examples", "corrections": "new examples"}
_QUOTE_CHARACTERS = 90


def add_arguments(parser: ArgumentParser, command: str) -> None:
    parser.add_argument("task", choices=list(TASKS), nargs="?" if command == "models" else None)
    if command != "rollback":
        parser.add_argument("--json", action="store_true", help="print JSON Lines")
    if command == "retrain":
        parser.epilog = "Exits with 0 when the gate has given its verdict, whichever it is."


def run(arguments: Namespace) -> int:
    command = {"retrain": _retrain, "models": _list, "rollback": _roll_back}[arguments.command]
    command(home_folder(), arguments)
    return 0


def _retrain(home: Path, arguments: Namespace) -> None:
    style = "retraining {percentage:3.0f}% |{bar:30}| {elapsed}"
    bar = tqdm(total=1, bar_format=style, leave=False, disable=not sys.stderr.isatty())

    async def show(share: float) -> None:
        bar.update(share - bar.n)

    with bar, stored_examples(home) as examples:
        report = asyncio.run(LocalLearner(home, examples).retrain(arguments.task, show))
    verdict = (_VERDICTS | _FAILURES)[report.outcome].format(
        task=arguments.task,
        version=f"({report.version})",
        count=report.example_count,
        detail=report.detail,
    )
    if arguments.json:
        print(json_line({"task": arguments.task, **asdict(report)}))
    if report.outcome in _FAILURES:
        raise LugasError("\n".join([verdict, *_details(report)]))
    if not arguments.json:
        print(verdict, *_details(report), sep="\n")


def _details(report: RetrainReport) -> Iterator[str]:
    if report.left_out:
        yield (
            f"Left out: {report.left_out}, as unusable, in the guard set, or part of a run that "
            "was refused."
        )
    if report.scores:
        yield f"\n{'':<18}{'before':>8}{'after':>8}{'shipped':>9}"
    for score in report.scores:
        shipped = "" if score.shipped is None else f"{score.shipped:9.1f}"
        yield f"{_SETS[score.examples]:<18}{score.before:8.1f}{score.after:8.1f}{shipped}"
    if report.changed:
        yield "\nAnswers that changed:"
    for change in report.changed:
        text, before, after = (
            shorten(part.replace("\n", " | "), _QUOTE_CHARACTERS, placeholder="…")
            for part in (change.text, change.before, change.after)
        )
        yield f"  {text}\n    before: {before}\n    after:  {after}"


def _list(home: Path, arguments: Namespace) -> None:
    for task in [arguments.task] if arguments.task else TASKS:
        versions = Versions(home, task)
        for version in versions.all():
            if arguments.json:
                print(json_line({"task": task, **asdict(version)}))
            else:
                mark = "*" if version.active else " "
                print(f"{task:<9}{mark} {version.name:<8} {_history(versions, version)}".rstrip())


def _history(versions: Versions, version: ModelVersion) -> str:
    state = "active" if version.active else ""
    if version.created_at is None:
        return state
    try:
        manifest = versions.manifest(version.name)
    except ModelUnavailableError as error:
        return str(error)
    made = time.strftime("%Y-%m-%d %H:%M", time.localtime(version.created_at))
    guard = "".join(f", guard set {score['after']:.1f}" for score in manifest.scores[:1])
    return f"{state:<7} {made}, from {manifest.base}, {version.example_count:,} examples{guard}"


def _roll_back(home: Path, arguments: Namespace) -> None:
    if version := Versions(home, arguments.task).roll_back():
        print(f"Rolled back: {arguments.task} ({version}) now serves.")
    else:
        print(f"Nothing to roll back: the shipped {arguments.task} model already serves.")
