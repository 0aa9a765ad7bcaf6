"""`lugas voice`."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from bot.cli.text_input import STANDARD_INPUT, errors_at, opened
from bot.json_lines import json_line
from bot.models import ActiveModels
from bot.settings import home_folder
from nlp.errors import InputError
from nlp.speech.clips import clips
from nlp.speech.limits import MAX_BYTES
from nlp.speech.model import Listener
from nlp.speech.picture import draw
from nlp.speech.results import SpokenSentence, Transcript
from nlp.speech.subtitles import clock, marked_text, to_srt, to_vtt
from nlp.tasks import TASKS


def add_arguments(parser: argparse.ArgumentParser, command: str) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="audio or video; default: standard input"
    )
    parser.add_argument(
        "--lines", action="store_true", help="read file names, one a line, from standard input"
    )
    parser.add_argument("--engine", choices=TASKS["voice"].engines)
    parser.add_argument(
        "--no-transcribe",
        dest="transcribe",
        action="store_false",
        help="times only, from the sound alone",
    )
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print JSON Lines, a sentence a line")
    forms.add_argument("--srt", action="store_true", help="print SubRip subtitles")
    forms.add_argument("--vtt", action="store_true", help="print WebVTT subtitles")
    parser.add_argument("--picture", type=Path, metavar="PNG", help="draw the waveform here")
    parser.add_argument(
        "--clips",
        type=Path,
        metavar="DIR",
        help="write each sentence as Ogg/Opus to this new or empty folder",
    )


def run(arguments: argparse.Namespace) -> int:
    names = _names(arguments)
    models = ActiveModels(home_folder())
    listener: Listener = models.get("voice").model.with_text_models(
        models.get("split").model, models.get("question").model
    )
    status = 0
    for name in names:
        try:
            with errors_at(name):
                _process(listener, name, arguments, has_heading=len(names) > 1)
        except InputError as error:
            # One bad file must not cost the others.
            print(f"lugas: {error}", file=sys.stderr)
            status = 1
    return status


def _names(arguments: argparse.Namespace) -> list[str]:
    names: list[str] = arguments.files
    if arguments.lines:
        names += filter(None, sys.stdin.read().splitlines())
    elif not names:
        if sys.stdin.isatty():
            raise InputError("Name a recording, as in `lugas voice note.ogg`, or pipe one in.")
        names = [STANDARD_INPUT]
    if len(names) > 1 and (arguments.srt or arguments.vtt or arguments.picture or arguments.clips):
        raise InputError("--srt, --vtt, --picture and --clips take one recording at a time.")
    if arguments.picture and arguments.picture.suffix.lower() != ".png":
        raise InputError(f"--picture needs a name that ends in .png, not {arguments.picture}.")
    if arguments.clips and arguments.clips.exists() and any(arguments.clips.iterdir()):
        raise InputError(f"{arguments.clips} is not empty. Give --clips a new folder.")
    return names


def _process(
    listener: Listener, name: str, arguments: argparse.Namespace, has_heading: bool
) -> None:
    with opened(name) as stream:
        data = stream.read(MAX_BYTES + 1)
    if has_heading and not arguments.json:
        print(f"# {name}")
    transcript = Transcript((), 0.0)
    for fuller in listener.listen(data, arguments.transcribe, arguments.engine):
        if not (arguments.srt or arguments.vtt):
            for line in _lines(fuller.sentences[len(transcript.sentences) :], name, arguments.json):
                print(line, flush=True)
        transcript = fuller
    if arguments.srt or arguments.vtt:
        print((to_srt if arguments.srt else to_vtt)(transcript.sentences), end="")
    if not transcript.sentences:
        _note(name, "No speech was heard.")
    if transcript.foreign_language:
        _note(
            name,
            f"This sounds like {transcript.foreign_language!r}, not Indonesian or Malay.",
        )
    if arguments.picture:
        arguments.picture.write_bytes(draw(data, transcript))
    if arguments.clips:
        arguments.clips.mkdir(parents=True, exist_ok=True)
        for number, clip in enumerate(clips(data, transcript.sentences), 1):
            (arguments.clips / f"{number:03d}.ogg").write_bytes(clip)


def _lines(sentences: tuple[SpokenSentence, ...], name: str, as_json: bool) -> Iterator[str]:
    for sentence in sentences:
        if as_json:
            yield json_line({**asdict(sentence), "file": name})
        elif sentence.text is None:
            yield f"{clock(sentence.start)}-{clock(sentence.end)}"
        else:
            yield f"{clock(sentence.start)}  {marked_text(sentence)}"


def _note(name: str, message: str) -> None:
    print(
        f"lugas: {'standard input' if name == STANDARD_INPUT else name}: {message}", file=sys.stderr
    )
