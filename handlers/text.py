"""Styled text that is built by joining pieces, so that nothing ever needs escaping."""

from collections.abc import Iterable
from dataclasses import dataclass

from handlers.replies import Span, Style


@dataclass(frozen=True, slots=True)
class Text:
    plain: str = ""
    spans: tuple[Span, ...] = ()

    def part(self, start: int, end: int) -> "Text":
        spans = (
            Span(span.style, max(span.start, start) - start, min(span.end, end) - start)
            for span in self.spans
            if span.start < end and span.end > start
        )
        return Text(self.plain[start:end], tuple(spans))

    def stripped(self) -> "Text":
        start = len(self.plain) - len(self.plain.lstrip())
        return self.part(start, max(start, len(self.plain.rstrip())))


Piece = Text | str


def join(*pieces: Piece, separator: str = "") -> Text:
    plain: list[str] = []
    spans: list[Span] = []
    offset = 0
    for piece in pieces:
        if isinstance(piece, Text):
            spans += (Span(s.style, s.start + offset, s.end + offset) for s in piece.spans)
            piece = piece.plain
        plain.append(piece)
        offset += len(piece) + len(separator)
    return Text(separator.join(plain), tuple(spans))


def marked(text: str, style: Style, ranges: Iterable[tuple[int, int]]) -> Text:
    return Text(text, tuple(Span(style, start, end) for start, end in ranges if start < end))


def styled(text: str, style: Style) -> Text:
    return marked(text, style, [(0, len(text))])


def bold(text: str) -> Text:
    return styled(text, Style.BOLD)


def italic(text: str) -> Text:
    return styled(text, Style.ITALIC)


def one_line(text: str) -> str:
    return " ".join(text.split())


def shortened(text: str, limit: int) -> str:
    """One line of about `limit` characters at most, which keeps the text's two ends."""
    text = one_line(text)
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-limit // 2 :]}"


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
