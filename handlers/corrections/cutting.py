"""Sentences that can be joined and cut, whether they are written or spoken."""

import re
from dataclasses import asdict
from typing import Protocol

from handlers.buttons import stale
from handlers.ports import Json
from handlers.records import Answer, Route
from handlers.views.sentences import sentences_of
from handlers.views.transcript import timed_line
from nlp.speech import corrections
from nlp.speech.results import Transcript
from nlp.speech.subtitles import clock

# A sentence may start after a space, or right after a final mark that lacks one.
_POSSIBLE_START = re.compile(r"(?<=\s)\S|(?<=[.?!…])[^\W\d]")
_LABEL_CHARACTERS = 18


class Cuttable(Protocol):
    """`join` and `cut` return the new result. Sentences count from 0."""

    def lines(self) -> list[str]: ...

    def join(self, index: int) -> Json: ...

    def cut_points(self, index: int) -> dict[int, str]:
        """Where a new sentence could start inside this one, each place with its label."""

    def cut(self, index: int, point: int) -> Json: ...


def cuttable(answer: Answer) -> Cuttable:
    if answer.route is Route.SPLIT:
        return _Written(answer)
    if answer.route is Route.VOICE:
        return _Spoken(Transcript.from_dict(answer.result))
    raise stale()


class _Written:
    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._ranges: list[list[int]] = answer.result["sentences"]

    def lines(self) -> list[str]:
        return sentences_of(self._answer)

    def join(self, index: int) -> Json:
        (start, _), (_, end) = self._ranges[index : index + 2]
        return {"sentences": [*self._ranges[:index], [start, end], *self._ranges[index + 2 :]]}

    def cut_points(self, index: int) -> dict[int, str]:
        text, (start, end) = self._answer.text, self._ranges[index]
        points = (match.start() for match in _POSSIBLE_START.finditer(text, start + 1, end))
        return {at: text[at : min(at + _LABEL_CHARACTERS, end)].split()[0] for at in points}

    def cut(self, index: int, point: int) -> Json:
        start, end = self._ranges[index]
        halves = [start, start + len(self._answer.text[start:point].rstrip())], [point, end]
        return {"sentences": [*self._ranges[:index], *halves, *self._ranges[index + 1 :]]}


class _Spoken:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript

    def lines(self) -> list[str]:
        return [timed_line(sentence) for sentence in self._transcript.sentences]

    def join(self, index: int) -> Json:
        return asdict(corrections.join(self._transcript, index))

    def cut_points(self, index: int) -> dict[int, str]:
        pauses, words = self._transcript.pauses, self._transcript.words
        return {
            at: words[pauses[at].position].text.strip() if words else clock(pauses[at].end)
            for at in corrections.cut_points(self._transcript, index)
        }

    def cut(self, index: int, point: int) -> Json:
        return asdict(corrections.cut(self._transcript, point))
