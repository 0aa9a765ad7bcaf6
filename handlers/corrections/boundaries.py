"""The message in which sentences are joined and cut. Every tap is saved at once."""

import json
from collections.abc import Callable
from dataclasses import replace
from zlib import crc32

from handlers.buttons import Action, Tap, rows, stale
from handlers.corrections.cutting import cuttable
from handlers.corrections.drafts import Draft
from handlers.paging import View
from handlers.replies import Button
from handlers.text import bold, shortened
from handlers.turn import Turn
from handlers.views.sentences import numbered
from handlers.wording import Refusal, Words

SENTENCES_SHOWN = 6
WORDS_SHOWN = 24
_LINE_CHARACTERS = 280
_CUT_SENTENCE_CHARACTERS = 1500


class _Editor:
    """A tap holds the revision that it was made for, a sentence, and a word or a page of them."""

    def __init__(self, words: Words, draft: Draft) -> None:
        self.draft = draft
        self.sentences = cuttable(draft.answer)
        self.lines = self.sentences.lines()
        self._words = words
        self._revision = crc32(json.dumps(draft.answer.result["sentences"]).encode())

    def place(self) -> tuple[int, int]:
        revision, index, point = self.draft.tap.numbers(3)
        if revision != self._revision or index >= len(self.lines):
            raise stale()
        return index, point

    def overview(self, index: int) -> View:
        """The page that holds a sentence. Pages overlap by one, so that any two can be joined."""
        step, count = SENTENCES_SHOWN - 1, len(self.lines)
        first = max(0, min(index, count - 2)) // step * step
        shown = range(first, min(first + SENTENCES_SHOWN, count))
        keyboard = [
            (
                self._button(Action.WHERE, at, 0, "cut", number=at + 1),
                *[self._button(Action.JOIN, at, 0, "join", number=at + 1, next=at + 2)]
                * (at + 1 in shown),
            )
            for at in shown
        ]
        turning = _page_turns(
            lambda at, label: self._button(Action.SHOW, at, 0, label), first, step, count - 1
        )
        done = self.draft.tap.then(Action.FINISH).button(self._words("button.done"))
        sentences = [shortened(self.lines[at], _LINE_CHARACTERS) for at in shown]
        heading = bold(self._words("correction.join_or_cut"))
        lines = [heading, *numbered(sentences, first + 1), *self.draft.notice]
        return View(lines, (*keyboard, (*turning, done)))

    def cut_choices(self, index: int, first: int) -> View:
        points = list(self.sentences.cut_points(index).items())
        if first >= len(points):
            raise Refusal("correction.cannot_cut")
        buttons = [
            self.draft.tap.then(Action.CUT, self._revision, index, point).button(label)
            for point, label in points[first : first + WORDS_SHOWN]
        ]
        turning = _page_turns(
            lambda at, label: self._button(Action.WHERE, index, at, label),
            first,
            WORDS_SHOWN,
            len(points),
        )
        back = self._button(Action.SHOW, index, 0, "back")
        sentence = shortened(self.lines[index], _CUT_SENTENCE_CHARACTERS)
        heading = bold(self._words("correction.where"))
        return View([heading, sentence], (*rows(buttons, 3), (*turning, back)))

    def _button(self, action: Action, index: int, point: int, label: str, **values: int) -> Button:
        tap = self.draft.tap.then(action, self._revision, index, point)
        return tap.button(self._words(f"button.{label}", **values))


async def open_editor(turn: Turn, draft: Draft) -> None:
    await turn.send(_Editor(turn.words, draft).overview(0))


async def edit(turn: Turn, tap: Tap) -> None:
    draft = Draft(turn, tap)
    editor = _Editor(turn.words, draft)
    index, point = editor.place()
    if tap.action is Action.WHERE:
        await turn.replace(editor.cut_choices(index, point))
        return
    if tap.action is Action.JOIN and index + 1 < len(editor.lines):
        draft.save(replace(draft.answer, result=editor.sentences.join(index)))
    elif tap.action is Action.CUT and point in editor.sentences.cut_points(index):
        draft.save(replace(draft.answer, result=editor.sentences.cut(index, point)))
    elif tap.action is not Action.SHOW:
        raise stale()
    await turn.replace(_Editor(turn.words, draft).overview(index))


async def finish(turn: Turn, tap: Tap) -> None:
    draft = Draft(turn, tap)
    await draft.finish(*numbered(cuttable(draft.answer).lines()))


def _page_turns(
    button: Callable[[int, str], Button], first: int, step: int, count: int
) -> list[Button]:
    turns = ((first - step, "earlier"), (first + step, "later"))
    return [button(at, label) for at, label in turns if 0 <= at < count]
