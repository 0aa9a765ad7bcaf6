"""`lugas import` and `lugas export`."""

import sqlite3
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.cli.text_input import STANDARD_INPUT, opened
from bot.learning.exporting import export
from bot.learning.importing import read_examples
from bot.learning.versions import write_atomically
from bot.settings import home_folder
from bot.store.database import open_database
from bot.store.examples import Examples
from handlers.learner import ExportFormat
from nlp.errors import InputError, LugasError
from nlp.tasks import TASKS

_FORMATS: dict[str, ExportFormat] = {".csv": "csv", ".jsonl": "jsonl", ".json": "jsonl"}


def add_arguments(parser: ArgumentParser, command: str) -> None:
    if command == "import":
        parser.add_argument("files", nargs="+", metavar="FILE", help="or - for standard input")
        parser.add_argument("--task", choices=list(TASKS), help="for rows that name none")
        parser.add_argument("--withdraw", action="store_true", help="remove these rows instead")
        parser.epilog = 'A row: {"task": "question", "text": "iraha datang", "label": "date"}'
    else:
        parser.add_argument(
            "file", nargs="?", default=STANDARD_INPUT, help="default: standard output"
        )
        parser.add_argument("--format", choices=["jsonl", "csv"], help="default: by name, or jsonl")
        parser.add_argument("--task", choices=list(TASKS), help="only this task's examples")


def run(arguments: Namespace) -> int:
    (_import if arguments.command == "import" else _export)(arguments)
    return 0


@contextmanager
def stored_examples(home: Path) -> Iterator[Examples]:
    try:
        with closing(open_database(home)) as db:
            yield Examples(db)
    except sqlite3.Error as error:
        raise LugasError(f"The database in {home} cannot be used: {error}.") from error


def _import(arguments: Namespace) -> None:
    rows = []
    for name in arguments.files:
        with opened(name) as stream:
            rows += read_examples(stream, arguments.task)
    with stored_examples(home_folder()) as examples:
        if arguments.withdraw:
            print(
                f"Withdrew {examples.withdraw_approved(rows):,} examples. Retrain to unlearn them."
            )
            return
        added = examples.add_approved(rows)
    counts = Counter(task for task, _ in rows)
    by_task = "".join(f", {task} {count:,}" for task, count in counts.items())
    print(f"Imported {added:,} new examples. Rows read: {len(rows):,}{by_task}.")
    if added:
        print("To learn from them: " + "; ".join(f"lugas retrain {task}" for task in counts))


def _export(arguments: Namespace) -> None:
    path = None if arguments.file == STANDARD_INPUT else Path(arguments.file)
    file_format = arguments.format or (_FORMATS.get(path.suffix.lower()) if path else "jsonl")
    if not file_format:
        raise InputError(f"{path}: End the name with .jsonl or .csv, or give --format.")
    with stored_examples(home_folder()) as examples:
        rows = examples.approved(arguments.task)
    content = export(rows, file_format)
    if path is None:
        sys.stdout.buffer.write(content)
    elif path.exists() and not path.is_file():
        path.write_bytes(content)  # A pipe or a device must not be replaced.
    elif not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    else:
        write_atomically(path.resolve(), content)
        print(f"Wrote {len(rows):,} examples to {path}.")
