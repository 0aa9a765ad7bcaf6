"""The text of a PDF, without what is printed in the margin of every page."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pypdf import PdfReader
from pypdf.errors import LimitReachedError

from nlp.documents.limits import MAX_PDF_PAGES, MAX_UNPACKED_BYTES, check_unpacked_size
from nlp.errors import InputError

# Without a handler, pypdf's remarks on a flawed file, which may quote it, reach the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_PAGE_NUMBER = re.compile(r"\W*(?:[Hh]al(?:aman|\.)? ?|[Pp]age )?(\d{1,4})(?: ?\S{1,4} ?\d+)?\W*")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_MARGIN_LINES = 3
_FEWEST_REPEATS = 3


def read(content: bytes) -> str:
    pages = PdfReader(io.BytesIO(content)).pages
    if len(pages) > MAX_PDF_PAGES:
        message = f"The PDF has over {MAX_PDF_PAGES} pages. Send it in parts."
        raise InputError(message, "too_big")
    unpacked = 0
    try:
        for page in pages:
            for size in _stream_sizes(page, page.get_contents()):
                check_unpacked_size(unpacked := unpacked + size)
    except LimitReachedError:
        check_unpacked_size(MAX_UNPACKED_BYTES + 1)
    lines = [page.extract_text().strip().splitlines() for page in pages]
    text = "\n".join(line.rstrip() for page in _without_margins(lines) for line in page)
    text = re.sub("\xad\n?|\0", "", text)
    return _LIGATURE.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)


def _stream_sizes(owner: Any, stream: Any, depth: int = 0) -> Iterator[int]:
    """Of a page and of the forms that it draws. Pictures are never unpacked."""
    if stream is not None:
        yield len(stream.get_data())
    resources = owner["/Resources"] if "/Resources" in owner else {}  # noqa: SIM401
    for name in resources["/XObject"] if "/XObject" in resources and depth < 2 else ():
        if (form := resources["/XObject"][name]).get("/Subtype") == "/Form":
            yield from _stream_sizes(form, form, depth + 1)


def _without_margins(pages: list[list[str]]) -> Iterator[list[str]]:
    """A page number or a running title would land inside a sentence that crosses pages."""
    marks = [[_mark(line, number) for line in page] for number, page in enumerate(pages)]
    seen = Counter(
        mark for page in marks for mark in {*page[:_MARGIN_LINES], *page[-_MARGIN_LINES:]}
    )
    repeated = {
        mark
        for mark, count in seen.items()
        if 2 * count > len(pages) and count >= (2 if isinstance(mark, int) else _FEWEST_REPEATS)
    } - {None}
    for number, (page, page_marks) in enumerate(zip(pages, marks, strict=True)):
        start, end = 0, len(page)
        # The first page keeps its title.
        while start < min(end, _MARGIN_LINES) and page_marks[start] in repeated:
            if number == 0 and not isinstance(page_marks[start], int):
                break
            start += 1
        while end > max(start, len(page) - _MARGIN_LINES) and page_marks[end - 1] in repeated:
            end -= 1
        yield page[start:end]


def _mark(line: str, page: int) -> int | str | None:
    """What stays the same from page to page if a line is in the margin. None for a sentence."""
    if number := _PAGE_NUMBER.fullmatch(line.strip()):
        return int(number[1]) - page
    return None if line.rstrip().endswith((".", "?", "!", ";", ":")) else line.strip()
