"""Plain text, as it arrives, with `\\n` for every kind of line end."""

import codecs
import io
from collections.abc import Iterable, Iterator

from nlp.errors import InputError

_BLOCK_BYTES = 1 << 16
# Of those that fit, the first is taken: the detector's own ranking prefers "Â½" to "½".
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252"]


def stream_text(stream: io.BufferedReader) -> Iterator[str]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        for piece in _decoded(stream):
            if "\0" in piece:
                raise UnicodeError
            yield (text := line_ends.decode(piece))
            line += text.count("\n")
    except UnicodeError as error:
        place = f" past line {line}" if line > 1 else ""
        message = f"This cannot be read as text{place}. Save it as UTF-8."
        raise InputError(message, "unreadable") from error
    yield line_ends.decode("", final=True)


def lines_of(pieces: Iterable[str], max_characters: int) -> Iterator[tuple[int, str]]:
    """Each line of a text that comes in pieces, with its number."""
    number, rest = 1, ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
        if len(rest) > max_characters:
            raise InputError(f"Line {number} has over {max_characters:,} characters.", "too_long")
    if rest:
        yield number, rest


def _decoded(stream: io.BufferedReader) -> Iterator[str]:
    """The first block that is not ASCII settles the encoding."""
    while (block := stream.read1(_BLOCK_BYTES)) and block.isascii():
        yield block.decode("ascii")
    if not block:
        return
    from charset_normalizer import from_bytes

    # The sample must not end inside a character.
    while block[-1] > 0x7F and len(block) < 2 * _BLOCK_BYTES and (more := stream.read(2)):
        block += more
    fits = from_bytes(block, cp_isolation=_ENCODINGS, threshold=99, preemptive_behaviour=False)
    encoding = min((fit.encoding for fit in fits), key=_ENCODINGS.index, default="utf_8")
    decoder = codecs.getincrementaldecoder(encoding)()
    yield decoder.decode(block).removeprefix("\ufeff")
    while block := stream.read1(_BLOCK_BYTES):
        yield decoder.decode(block)
    yield decoder.decode(b"", final=True)
