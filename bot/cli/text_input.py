"""Files and standard input for the text commands, read a piece at a time."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import cast

from nlp.documents import stream_document
from nlp.documents.plain import lines_of
from nlp.errors import InputError
from nlp.sentences.results import Sentence

STANDARD_INPUT = "-"
MAX_LINE_CHARACTERS = 2_000_000

# A long text is worked in passages of between these many characters.
_SHORTEST_PASSAGE, _LONGEST_PASSAGE = 20_000, 100_000
_PARAGRAPH_END = re.compile(r"[.!?][ \t]*\n\s*\n")
_TAIL_CHARACTERS = 2_000
_PIECE_CHARACTERS = 4_096
_PROGRESS_FROM_CHARACTERS = 20_000


class PlacedError(InputError):
    """Its message names the file, and the line if there is one."""


@contextmanager
def errors_at(name: str, line: int | None = None) -> Iterator[None]:
    try:
        yield
    except PlacedError:
        raise
    except InputError as error:
        place = "standard input" if name == STANDARD_INPUT else name
        raise PlacedError(f"{place}{f', line {line}' if line else ''}: {error}") from error


@contextmanager
def opened(name: str) -> Iterator[io.BufferedReader]:
    """A file or standard input. An InputError inside the block is made to name it."""
    with errors_at(name), ExitStack() as stack:
        try:
            is_file = name != STANDARD_INPUT
            stream = stack.enter_context(open(name, "rb")) if is_file else sys.stdin.buffer  # noqa: PTH123
        except OSError as error:
            hint = " To give the text itself, pipe it in." if " " in name else ""
            raise InputError(f"{error.strerror}.{hint}") from error
        yield cast("io.BufferedReader", stream)


@dataclass(frozen=True, slots=True)
class Source:
    """One input of a command."""

    name: str

    def pieces(self) -> Iterator[str]:
        with opened(self.name) as stream:
            if stream.isatty():
                print("Type the text, then Ctrl-D on a line of its own.", file=sys.stderr)
            yield from _with_progress(stream_document(stream, self.name), stream)

    def lines(self) -> Iterator[tuple[int, str]]:
        with errors_at(self.name):
            yield from lines_of(self.pieces(), MAX_LINE_CHARACTERS)

    def whole(self) -> str:
        text = ""
        for piece in self.pieces():
            if len(text := text + piece) > MAX_LINE_CHARACTERS:
                with errors_at(self.name):
                    raise InputError("This is too long for one input. Use --lines.")
        return text

    def passages(self, split: Callable[[str], list[Sentence]]) -> Iterator[tuple[int, str]]:
        """The text, cut between paragraphs or else sentences, with each part's offset."""
        offset, text = 0, ""
        for piece in self.pieces():
            # Only the new piece needs searching, with room for a break that straddles it.
            searched = max(_SHORTEST_PASSAGE, len(text) - 100)
            text += piece
            if paragraph_end := _PARAGRAPH_END.search(text, searched):
                cut = paragraph_end.end()
            elif len(text) > _LONGEST_PASSAGE - _PIECE_CHARACTERS:
                cut = _sentence_start(text, split)
            else:
                continue
            yield offset, text[:cut]
            offset, text = offset + cut, text[cut:]
        if text.strip():
            yield offset, text


def _sentence_start(text: str, split: Callable[[str], list[Sentence]]) -> int:
    """The surest boundary near the end, leaving out the two that lack context."""
    tail = len(text) - _TAIL_CHARACTERS
    sentences = split(text[tail:])
    if len(sentences) < 2:
        return max(text.rfind(" ", tail), tail)
    inner = range(1, len(sentences) - 2) or range(1)
    surest = max(inner, key=lambda at: (sentences[at].text[-1] == ".", sentences[at].confidence))
    return tail + sentences[surest + 1].start


def _with_progress(texts: Iterable[str], stream: io.BufferedReader) -> Iterator[str]:
    """Small pieces, and a bar that follows their use, if only the results are redirected."""
    is_watched = sys.stderr.isatty() and not sys.stdout.isatty()
    size = os.fstat(stream.fileno()).st_size if is_watched else 0
    with ExitStack() as stack:
        bar, done = None, 0
        for text in texts:
            if is_watched and bar is None and done + len(text) > _PROGRESS_FROM_CHARACTERS:
                from tqdm import tqdm

                bar = tqdm(initial=done, unit=" characters", unit_scale=True, leave=False)
                stack.enter_context(bar)
            if bar is not None and size:
                bar.total = (done + len(text)) * size // stream.tell()
            for start in range(0, len(text), _PIECE_CHARACTERS):
                yield (piece := text[start : start + _PIECE_CHARACTERS])
                done += len(piece)
                if bar is not None:
                    bar.update(len(piece))
            # A program that writes a line and waits for its answer must get it.
            sys.stdout.flush()
