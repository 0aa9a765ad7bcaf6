"""The `lugas` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bot.settings import load_env_file
from nlp.errors import LugasError

# Name: module in this package, and help. The module has `add_arguments(parser, command)` and
# `run(arguments) -> int`. Only the one in use is imported, which keeps start-up short.
COMMANDS = {
    "serve": ("serve", "run the bot on Telegram"),
    "worker": ("worker", "run the bot's jobs on this machine, by way of Redis"),
    "doctor": ("doctor", "check the settings, the database, the models and Telegram"),
    "backup": ("backup", "copy the database and the retrained models, even while the bot runs"),
    "chat": ("chat", "talk to the bot in the terminal"),
    "split": ("text_tasks", "split text into sentences"),
    "question": ("text_tasks", "tell what kind of question a text is"),
    "simplify": ("text_tasks", "rewrite text in short sentences and everyday words"),
    "compare": ("text_tasks", "tell how two sentences relate"),
    "voice": ("voice", "write out the timed sentences of a recording"),
    "import": ("examples", "add approved examples from JSON Lines or CSV"),
    "export": ("examples", "write out the approved examples as JSON Lines or CSV"),
    "retrain": ("versions", "learn from the approved examples, unless that does harm"),
    "models": ("versions", "list the versions of each model"),
    "rollback": ("versions", "go back to the model that served before"),
    "prepare": ("prepare", "download and convert the encoder and Whisper"),
    "train": ("building", "build a task's shipped model from the corpora"),
    "evaluate": ("building", "score models on the dev corpora"),
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        load_env_file()
        words = list(sys.argv[1:] if argv is None else argv)
        return _run(words or ["serve" if os.environ.get("LUGAS_TOKEN") else "chat"])
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`. Python would complain on its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (LugasError, OSError) as error:
        print(f"lugas: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lugas",
        description="Makes Indonesian easy to read.",
        epilog="With no command: `serve` when LUGAS_TOKEN is set, else `chat`.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            module = import_module(f"{__name__}.{module_name}")
            module.add_arguments(command, name)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    status: int = arguments.run(arguments)
    sys.stdout.flush()
    return status
