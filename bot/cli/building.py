"""`lugas train` and `lugas evaluate`, which need the corpora."""

import argparse
import json
import logging
from pathlib import Path

from bot.models import ActiveModels
from bot.settings import home_folder
from nlp.errors import InputError
from nlp.tasks import TASKS


def add_arguments(parser: argparse.ArgumentParser, command: str) -> None:
    parser.add_argument("task", choices=list(TASKS), nargs=None if command == "train" else "?")
    parser.add_argument("--corpus", type=Path, required=True, metavar="DIR")
    if command == "train":
        parser.add_argument("--part", action="append", default=[], help="build only this part")
        parser.add_argument("--out", type=Path, metavar="DIR", help="default: the shipped weights")
    else:
        parser.add_argument("--engine", help="default: the task's default engine")
        parser.add_argument("--json", action="store_true", help="print JSON Lines")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.corpus.is_dir():
        raise InputError(f"{arguments.corpus} is not a folder. Point --corpus at the corpora.")
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("nlp").setLevel(logging.INFO)
    if arguments.command == "train":
        task = TASKS[arguments.task]
        task.train(arguments.corpus, arguments.out or task.files().shipped, arguments.part)
        return 0
    models = ActiveModels(home_folder())
    for name in [arguments.task] if arguments.task else TASKS:
        engine = TASKS[name].engine(arguments.engine)
        scores = TASKS[name].evaluate(models.get(name).model, arguments.corpus, engine)
        if arguments.json:
            print(json.dumps({"task": name, "engine": engine, **scores}), flush=True)
        else:
            rows = (f"  {value:8.2f}  {metric}" for metric, value in scores.items())
            print(f"{name} ({engine})", *rows, sep="\n", flush=True)
    return 0
