"""`lugas split`, `question`, `simplify` and `compare`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from bot.cli.text_input import STANDARD_INPUT, Source, errors_at
from bot.json_lines import json_line
from bot.models import ActiveModels
from bot.settings import home_folder
from nlp import Comparison, Question, Sentence, Simplification
from nlp.errors import InputError
from nlp.tasks import LIGHT, TASKS

_PAIR_USAGE = (
    "Give two lines, or two files, or with --lines two sentences a line with a tab between."
)


@dataclass(frozen=True, slots=True)
class Input:
    """What one prediction takes, and where it came from."""

    file: str
    texts: tuple[str, ...]
    line: int | None = None
    offset: int = 0


def add_arguments(parser: ArgumentParser, command: str) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text, .docx or PDF (default: standard input)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON Lines")
    parser.add_argument("--lines", action="store_true", help="take each line as one input")
    parser.add_argument("--engine", choices=TASKS[command].engines, help="default: the first")
    if command == "compare":
        parser.epilog = _PAIR_USAGE


def run(arguments: Namespace) -> int:
    task = arguments.command
    models = ActiveModels(home_folder())
    model = models.get(task).model
    sources = [Source(name) for name in arguments.files or [STANDARD_INPUT]]
    if task == "compare":
        inputs = _pairs(sources, arguments.lines)
    else:
        inputs = _texts(task, sources, arguments.lines, models)
    for one in inputs:
        if one.line and not "".join(one.texts).strip():
            # Plain answers stay level with their lines; JSON ones carry their line's number.
            if task != "split" and not arguments.json:
                print()
            continue
        with errors_at(one.file, one.line):
            answer = model.predict(*one.texts, engine=arguments.engine)
        for result in answer if task == "split" else [answer]:
            if arguments.json:
                print(_as_json(result, one, len(sources) > 1 and task != "compare"))
            else:
                print(_as_plain(result, one))
    return 0


def _texts(task: str, sources: list[Source], lines: bool, models: ActiveModels) -> Iterator[Input]:
    for source in sources:
        if lines:
            yield from (Input(source.name, (text,), line) for line, text in source.lines())
        elif task == "question":
            if (text := source.whole()).strip():
                yield Input(source.name, (text,))
        else:
            split = partial(models.get("split").model.predict, engine=LIGHT)
            for offset, text in source.passages(split):
                yield Input(source.name, (text,), offset=offset)


def _pairs(sources: list[Source], lines: bool) -> Iterator[Input]:
    if len(sources) > 2:
        raise InputError(_PAIR_USAGE)
    name = " and ".join(source.name for source in sources)
    if len(sources) == 2 and lines:
        for pair in zip_longest(*(source.lines() for source in sources), fillvalue=(0, "")):
            yield _pair(name, [text for _, text in pair], max(line for line, _ in pair))
    elif len(sources) == 2:
        yield _pair(name, [source.whole() for source in sources])
    elif lines:
        for line, text in sources[0].lines():
            yield _pair(name, text.split("\t"), line)
    else:
        texts = list(islice((text for _, text in sources[0].lines() if text.strip()), 3))
        yield _pair(name, texts[0].split("\t") if len(texts) == 1 else texts)


def _pair(name: str, texts: list[str], line: int | None = None) -> Input:
    sentences = tuple(text.strip() for text in texts if text.strip())
    if len(sentences) != 2 and (sentences or not line):
        with errors_at(name, line):
            raise InputError(f"This is not a pair of sentences. {_PAIR_USAGE}")
    return Input(name, sentences, line)


def _as_json(result: Any, source: Input, names_file: bool) -> str:
    if isinstance(result, Sentence):
        result = _shifted(result, source.offset)
    elif isinstance(result, Simplification):
        edits = tuple(_shifted(edit, source.offset) for edit in result.edits)
        result = replace(result, text=result.text.rstrip(), edits=edits)
    fields = asdict(result)
    if source.line:
        fields["line"] = source.line
    if names_file:
        fields["file"] = source.file
    return json_line(fields)


def _shifted(span: Any, offset: int) -> Any:
    return replace(span, start=span.start + offset, end=span.end + offset) if offset else span


def _as_plain(result: Sentence | Question | Simplification | Comparison, source: Input) -> str:
    match result:
        case Sentence():
            return " ".join(result.text.split())
        case Question():
            text = " ".join(source.texts[0].split())
            return f"{result.type or 'statement'}\t{result.confidence:.2f}\t{text}"
        case Comparison():
            return f"{result.relation}\t{result.score:.2f}\t{result.entailment}"
        case Simplification() if source.line:
            return " ".join(result.text.split())
    # A passage that ends a paragraph keeps the blank line after it.
    ending = source.texts[0][len(source.texts[0].rstrip()) :]
    return result.text.rstrip() + "\n" * (ending.count("\n") > 1)
