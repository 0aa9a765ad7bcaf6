"""`lugas prepare`."""

import argparse

from nlp.encoder.files import ENCODER
from nlp.speech.whisper_files import whisper_model
from nlp.tasks import TASKS


def add_arguments(parser: argparse.ArgumentParser, command: str) -> None:
    parser.add_argument("--text-only", action="store_true", help="leave Whisper out")


def run(arguments: argparse.Namespace) -> int:
    models = [ENCODER] if arguments.text_only else [ENCODER, whisper_model()]
    for number, model in enumerate(models, start=1):
        print(f"[{number}/{len(models)}] {model.name}", flush=True)
        print(f"      ready in {model.prepare()}", flush=True)
    if not arguments.text_only:
        # librosa compiles its code on first use, and keeps the result.
        print("Compiling the published voice engine", flush=True)
        TASKS["voice"].load().warm_up("published")
    return 0
