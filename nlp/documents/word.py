"""The text of a .docx file: its paragraphs in order, those in tables and text boxes too."""

import io
import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from nlp.documents.limits import check_unpacked_size

# Tracked removals, and the second copy of a text box that is kept for old programs.
_UNSEEN = {
    qn("w:del"),
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LEVELS = 9


def read(content: bytes) -> str:
    # zipfile never unpacks more than an entry declares.
    check_unpacked_size(sum(entry.file_size for entry in ZipFile(io.BytesIO(content)).infolist()))
    document = docx.Document(io.BytesIO(content))
    lists = _Lists(document)
    paragraphs = (
        (lists.label(paragraph), "".join(run.text for run in _within(paragraph, _RUN)).strip())
        for paragraph in _paragraphs(document.element.body)
    )
    return "\n\n".join(f"{label} {text}".lstrip() for label, text in paragraphs if text)


def _paragraphs(element: Any) -> Iterator[Any]:
    for paragraph in _within(element, _PARAGRAPH):
        yield paragraph
        yield from _paragraphs(paragraph)


def _within(element: Any, tag: str) -> Iterator[Any]:
    """The outermost visible elements of a tag."""
    for child in element:
        if child.tag == tag:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, tag)


class _Lists:
    """Word stores no item's number, yet a law refers to "ayat (2)", so they are counted here."""

    def __init__(self, document: Any) -> None:
        self._styles = {style.styleId: style for style in document.styles.element.style_lst}
        self._levels: dict[str, list[Any]] = {}
        self._counts: dict[str, list[int]] = {}
        for link in document.part.rels.values():
            if link.reltype == RELATIONSHIP_TYPE.NUMBERING:
                root = link.target_part.element
                kinds = {
                    kind.get(qn("w:abstractNumId")): kind.findall(qn("w:lvl"))
                    for kind in root.findall(qn("w:abstractNum"))
                }
                self._levels = {
                    one.get(qn("w:numId")): kinds.get(_value(one, "abstractNumId"), [])
                    for one in root.findall(qn("w:num"))
                }

    def label(self, paragraph: Any) -> str:
        """The number or bullet in front of a paragraph, if any. Call it once for each, in order."""
        style = self._styles.get(_value(paragraph, "pPr/pStyle"), paragraph)
        name, depth = (
            _value(paragraph, f"pPr/numPr/{key}") or _value(style, f"pPr/numPr/{key}")
            for key in ("numId", "ilvl")
        )
        levels, level = self._levels.get(name, [])[:_LEVELS], int(depth or 0)
        if level >= len(levels):
            return ""
        if _value(levels[level], "numFmt") == "bullet":
            return "•"
        counts = self._counts.setdefault(name, [0] * _LEVELS)
        counts[level:] = [counts[level] + 1] + [0] * (_LEVELS - level - 1)
        numerals = {
            f"%{at + 1}": _numeral(
                int(_value(one, "start") or 1) + max(counts[at] - 1, 0), _value(one, "numFmt")
            )
            for at, one in enumerate(levels[: level + 1])
        }
        pattern = _value(levels[level], "lvlText")[:40]
        return re.sub(r"%\d", lambda place: numerals.get(place[0], ""), pattern)


def _value(element: Any, path: str) -> str:
    found = element.find("/".join(qn(f"w:{step}") for step in path.split("/")))
    return "" if found is None else str(found.get(qn("w:val"), ""))


def _numeral(number: int, style: str) -> str:
    numeral = "" if style == "none" else str(number)
    if 0 < number < 400 and style.endswith("Letter"):
        laps, letter = divmod(number - 1, 26)
        numeral = chr(ord("a") + letter) * (laps + 1)
    elif 0 < number < 400 and style.endswith("Roman"):
        numeral = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            numeral += letters * times
    return numeral.upper() if style.startswith("upper") else numeral
