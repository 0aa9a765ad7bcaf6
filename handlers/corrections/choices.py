"""Correcting by picking the right question type or relation."""

from dataclasses import replace

from handlers.buttons import Action, Tap, rows, stale
from handlers.corrections.drafts import Draft
from handlers.labels import STATEMENT, label_name
from handlers.paging import View
from handlers.text import bold, shortened
from handlers.turn import Turn
from nlp import QuestionType, Relation

# For each task, the field of its result that is picked, and the labels on offer.
_CHOICES: dict[str, tuple[str, list[str]]] = {
    "question": ("type", [*QuestionType, STATEMENT]),
    "compare": ("relation", [*Relation]),
}
_QUOTE_CHARACTERS = 300


async def offer(turn: Turn, draft: Draft) -> None:
    words, answer = turn.words, draft.answer
    buttons = [
        draft.tap.then(Action.PICK, label).button(
            label_name(words, answer.task, label).capitalize()
        )
        for label in _CHOICES[answer.task][1]
    ]
    quoted = [shortened(text, _QUOTE_CHARACTERS) for text in (answer.text, answer.other) if text]
    lines = [bold(words(f"correction.pick_{answer.task}")), *quoted, *draft.notice]
    await turn.send(View(lines, rows(buttons, 2)))


async def pick(turn: Turn, tap: Tap) -> None:
    draft = Draft(turn, tap)
    answer, label = draft.answer, tap.detail
    field, labels = _CHOICES.get(answer.task, ("", []))
    if label not in labels:
        raise stale()
    draft.save(
        replace(answer, result={**answer.result, field: None if label == STATEMENT else label})
    )
    await draft.finish(
        turn.words("correction.picked", label=label_name(turn.words, answer.task, label))
    )
