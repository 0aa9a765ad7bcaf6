"""The text of a document. A format's library is imported only when it is needed."""

import io
from collections.abc import Iterator
from pathlib import PurePath

from nlp.documents.limits import MAX_FILE_BYTES, check_size
from nlp.documents.plain import stream_text
from nlp.errors import InputError

SUFFIXES = (".txt", ".md", ".docx", ".pdf")

_PDF, _ZIP = b"%PDF-", b"PK\x03\x04"
# Rich Text, and old or password-protected Word.
_OTHER_FORMATS = (b"{\\rtf", b"\xd0\xcf\x11\xe0")
_UNSUPPORTED = f"This format cannot be read. Save it as one of {', '.join(SUFFIXES)}."


def read_document(content: bytes, name: str) -> str:
    """Raises InputError, with the reason too_big, unsupported, unreadable or no_text."""
    if PurePath(name).suffix.lower() not in SUFFIXES:
        raise InputError(_UNSUPPORTED, "unsupported")
    check_size(len(content), MAX_FILE_BYTES)
    text = "".join(stream_document(io.BufferedReader(io.BytesIO(content)), name))
    if not text.strip():
        raise InputError("The document is empty.", "no_text")
    return text


def stream_document(stream: io.BufferedReader, name: str) -> Iterator[str]:
    """The text in pieces. Plain text has no size limit, and a pipe needs no name."""
    head = stream.peek(len(_PDF))
    if head.startswith(_OTHER_FORMATS):
        raise InputError(_UNSUPPORTED, "unsupported")
    if head.startswith((_PDF, _ZIP)) or name.lower().endswith((".pdf", ".docx")):
        yield _unpacked(stream.read(MAX_FILE_BYTES + 1))
    else:
        yield from stream_text(stream)


def _unpacked(content: bytes) -> str:
    check_size(len(content), MAX_FILE_BYTES)
    if not content.startswith(_ZIP):
        from nlp.documents.pdf import read
    else:
        from nlp.documents.word import read
    try:
        text = read(content)
    except InputError:
        raise
    except Exception as error:  # A damaged file makes these libraries raise almost anything.
        raise InputError(
            "The document is damaged, locked with a password, or neither a .docx nor a PDF.",
            "unreadable",
        ) from error
    if not text.strip():
        raise InputError("The document holds no text. Scans and photos are not read.", "no_text")
    return text
