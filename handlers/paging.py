"""Cutting a long reply into messages: between lines where possible, with nothing dropped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from handlers.replies import MAX_SPANS, MAX_TEXT_UTF16, Keyboard, Reply, Span, Style
from handlers.text import Piece, Text, join, utf16_length

# One span of each message is kept for the fold.
_SPAN_BUDGET = MAX_SPANS - 1


@dataclass(frozen=True, slots=True)
class View:
    """A reply of any length, as lines. The lines numbered in `folded` are shown collapsed."""

    lines: Sequence[Piece]
    buttons: Keyboard = ()
    folded: range = range(0)


def pages(view: View, limit: int = MAX_TEXT_UTF16) -> list[Reply]:
    """The messages that carry `view`. Its buttons go under the last."""
    groups: list[list[tuple[Text, bool]]] = [[]]
    length = spans = 0
    for number, line in enumerate(view.lines):
        for piece in _fitting_pieces(line if isinstance(line, Text) else Text(line), limit):
            size = utf16_length(piece.plain)
            if length + size > limit or spans + len(piece.spans) > _SPAN_BUDGET:
                groups.append([])
                length = spans = 0
            groups[-1].append((piece, number in view.folded))
            length += size + 1
            spans += len(piece.spans)
    replies = [reply for reply in map(_message, groups) if reply.text]
    if replies and view.buttons:
        replies[-1] = replace(replies[-1], buttons=view.buttons)
    return replies


def _message(lines: list[tuple[Text, bool]]) -> Reply:
    text = join(*(line for line, _ in lines), separator="\n")
    if inside := [number for number, (_, is_folded) in enumerate(lines) if is_folded]:
        sizes = [len(line.plain) + 1 for line, _ in lines]
        start, end = sum(sizes[: inside[0]]), sum(sizes[: inside[-1] + 1]) - 1
        if text.plain[start:end].strip():
            text = Text(text.plain, (Span(Style.FOLDED, start, end), *text.spans))
    text = text.stripped()
    return Reply(text.plain, text.spans)


def _fitting_pieces(line: Text, limit: int) -> Iterator[Text]:
    """The line itself or, if one message cannot hold it, parts that end at spaces."""
    start = 0
    while True:
        # Decoding drops half a surrogate pair, so this is the longest run of whole characters.
        units = line.plain[start : start + limit].encode("utf-16-le", "replace")[: 2 * limit]
        end = start + len(units.decode("utf-16-le", "ignore"))
        if len(line.spans) > _SPAN_BUDGET:
            starts = sorted(span.start for span in line.spans if span.end > start)
            if len(starts) > _SPAN_BUDGET:
                end = min(end, max(starts[_SPAN_BUDGET], start + 1))
        if end >= len(line.plain):
            yield line.part(start, end) if start else line
            return
        space = max(line.plain.rfind(gap, start + 1, end + 1) for gap in " \n\t")
        end = space if space > 0 else end
        yield line.part(start, end)
        start = end + (space > 0)
