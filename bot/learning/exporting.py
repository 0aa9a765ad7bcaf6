"""Approved examples as JSON Lines or CSV. They carry nothing about who sent them."""

import csv
import io
import re
from collections.abc import Iterable

from bot.json_lines import json_line
from handlers.learner import ExportFormat
from nlp.tasks import Example

COLUMNS = ("task", "text", "other", "label")

# A spreadsheet set to Indonesian cuts rows at semicolons and ignores our quotes, so a cell can
# also begin after one of those, or after a line break. Apostrophes count, to keep it reversible.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?='*(?:[ "]*[-=+@＝＋－＠]|[\t\r]))"""
_EXPOSED = re.compile(_CELL_START + _FORMULA)
_SHIELDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def export(examples: Iterable[tuple[str, Example]], file_format: ExportFormat) -> bytes:
    rows = ((task, example.text, example.other, example.label) for task, example in examples)
    if file_format == "jsonl":
        filled = ({k: v for k, v in zip(COLUMNS, row, strict=True) if v} for row in rows)
        return "".join(f"{json_line(fields)}\n" for fields in filled).encode()
    table = io.StringIO()
    csv.writer(table).writerows([COLUMNS, *([_EXPOSED.sub("'", c) for c in row] for row in rows)])
    # Excel takes a file without the mark for Windows-1252.
    return table.getvalue().encode("utf-8-sig")


def unshielded(cell: str) -> str:
    """A cell without the apostrophes that kept a spreadsheet from running it."""
    return _SHIELDED.sub("", cell)
