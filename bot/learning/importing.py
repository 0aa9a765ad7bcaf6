"""Examples from JSON Lines, or from CSV as a spreadsheet saves it: every row, or none."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from bot.learning.exporting import unshielded
from nlp.documents.plain import stream_text
from nlp.errors import InputError
from nlp.tasks import TASKS, Example

MAX_CHARACTERS = 50_000_000

# Each field, and the names that it may have.
_NAMES = {
    "task": ("task",),
    "text": ("text", "a"),
    "other": ("other", "b"),
    "label": ("label", "type", "relation", "sentences"),
}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 20
_FAULTS_SHOWN = 20
# Before a value: an array's punctuation, a joined file's byte order mark, comments and fences.
_NEXT_VALUE = re.compile(r"(?:[\s,\[\]\ufeff]|(?:#|//|```).*)*+(.)")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")

# A row's first line, and its fields or what is wrong with it.
_Row = tuple[int, Mapping[str, object] | str]


def read_examples(stream: io.BufferedReader, task: str | None = None) -> list[tuple[str, Example]]:
    """`task` is for rows that name none. The InputError lists the bad rows by line."""
    text = _read(stream)
    is_json = (first := _NEXT_VALUE.match(text)) and first[1] == "{"
    examples, faults = [], []
    for line, fields in _json_rows(text) if is_json else _table_rows(text):
        try:
            if isinstance(fields, str):
                raise InputError(fields)
            examples.append(_example(fields, task))
        except InputError as error:
            faults.append(f"line {line}: {error}")
        if len(faults) == _FAULTS_SHOWN:
            faults.append("Later rows were not checked.")
            break
    if faults:
        raise InputError("\n  ".join(["Nothing was imported. Mend these rows:", *faults]))
    return examples


def _read(stream: io.BufferedReader) -> str:
    if stream.peek(4).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("A workbook cannot be read. Save the sheet as CSV.", "unsupported")
    text = io.StringIO()
    for piece in stream_text(stream):
        if text.tell() + text.write(piece) > MAX_CHARACTERS:
            raise InputError(f"It has over {MAX_CHARACTERS:,} characters. Import it in parts.")
    return text.getvalue()


def _json_rows(text: str) -> Iterator[_Row]:
    """Objects, whether they stand one a line, run over several, or make up an array."""
    decoder = json.JSONDecoder()
    line, start, end = 1, 0, 0
    while found := _NEXT_VALUE.match(text, end):
        line += text.count("\n", start, found.start(1))
        start = found.start(1)
        try:
            fields, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            fields, end = None, found.end() + len(text[found.end() :].partition("\n")[0])
        yield line, fields if isinstance(fields, dict) else "It is not a whole JSON object."


def _table_rows(text: str) -> Iterator[_Row]:
    if not text.strip():
        return
    csv.field_size_limit(MAX_CHARACTERS)
    lines = io.StringIO(text)
    header_line, separator, header = _header(lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            filled = [at for at, cell in enumerate(cells) if cell.strip()]
            if any(at >= len(header) for at in filled):
                yield line, f"It has more cells than the header. Quote text that has {separator!r}."
            elif filled and _names(cells) != header:
                yield line, dict(zip(header, map(unshielded, cells), strict=False))
            line = header_line + reader.line_num + 1
    except csv.Error:
        yield line, 'A quoted cell does not end where it should. Inside one, write " as "".'


def _header(lines: io.StringIO) -> tuple[int, str, list[str]]:
    """Reads past any title rows. The separator is the one that makes the header a header."""
    for number, line in enumerate(islice(lines, _HEADER_WITHIN_LINES), start=1):
        for separator in _SEPARATORS:
            names = _names(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
            if all(set(_NAMES[field]) & set(names) for field in ("text", "label")):
                known = [name for name in names if any(name in one for one in _NAMES.values())]
                if len(known) > len(set(known)):
                    raise InputError(f"line {number}: The header names a column twice.")
                return number, separator, names
    raise InputError(
        "line 1: It is not JSON Lines, and no header names the columns task, text and label."
    )


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in cells]


def _example(row: Mapping[str, object], default_task: str | None) -> tuple[str, Example]:
    named = dict(zip(_names(list(row)), row.values(), strict=True))
    fields = {
        field: next((named[name] for name in names if named.get(name, "") != ""), "")
        for field, names in _NAMES.items()
    }
    task = _text("task", fields["task"]).strip().lower() or default_task or ""
    if task not in TASKS:
        raise InputError(f"The task is {task or 'missing'!r}. Choose from: {', '.join(TASKS)}.")
    if task == "question" and fields["label"] is None:
        fields["label"] = "statement"
    if task == "voice" and isinstance(fields["other"], dict | list):
        fields["other"] = json.dumps(fields["other"])
    text, other, label = (_text(field, fields[field]) for field in ("text", "other", "label"))
    if task == "compare" and not other and len(pair := re.split("[\t\n]", text.strip())) == 2:
        text, other = pair
    for field, value in (("text", text), ("label", label)):
        if not value.strip():
            raise InputError(f"It has no {field}.")
    return task, TASKS[task].learning.check(Example(text, label, other))


def _text(field: str, value: object) -> str:
    """A list is taken as lines, as for the sentences of a split."""
    parts = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(part, str) and not _NOT_TEXT.search(part) for part in parts):
        raise InputError(f"Its {field} is not text.")
    return re.sub("\r\n?", "\n", "\n".join(map(str, parts)))
