"""`lugas backup`: a consistent copy of the home, which can itself serve as one."""

import shutil
import sqlite3
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.models import ActiveModels
from bot.settings import home_folder
from bot.store.database import DATABASE_NAME
from nlp.errors import LugasError
from nlp.tasks import TASKS


def add_arguments(parser: ArgumentParser, command: str) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="a folder to make, or an existing one to put a dated backup in (default: this one)",
    )
    parser.epilog = "To restore, stop the bot and put the backup in the place of LUGAS_HOME."


def run(arguments: Namespace) -> int:
    target = arguments.folder or Path()
    if target.is_dir():
        target /= time.strftime("lugas-backup-%Y%m%d-%H%M%S")
    back_up(home_folder(), target)
    print(target)
    return 0


def back_up(home: Path, target: Path) -> None:
    """`target` appears whole or not at all."""
    if not (home / DATABASE_NAME).is_file():
        raise LugasError(f"There is no database in {home}. Is LUGAS_HOME the bot's folder?")
    if target.exists():
        raise LugasError(f"{target} exists already. Name a folder that does not.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".lugas-backup-", dir=target.parent) as scratch:
        copy = Path(scratch) / "home"
        copy.mkdir(mode=0o700)
        _copy_database(home / DATABASE_NAME, copy / DATABASE_NAME)
        _copy_models(home, copy)
        copy.rename(target)


def _copy_database(source: Path, target: Path) -> None:
    """One snapshot, which blocks no writer and carries no free page."""
    target.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source, timeout=30)) as connection:
            connection.execute("VACUUM INTO ?", [str(target.absolute())])
    except sqlite3.Error as error:
        raise LugasError(f"The database could not be copied: {error}.") from error


def _copy_models(home: Path, copy: Path) -> None:
    unfinished = shutil.ignore_patterns(".*", "*.partial", "*.lock")
    for task in TASKS:
        # Read first: a version promoted during the copy might be only half in it.
        version = ActiveModels(home).version(task)
        if (source := home / "models" / task).is_dir():
            target = shutil.copytree(source, copy / "models" / task, ignore=unfinished)
            (target / "active").write_text(version, encoding="utf-8")
