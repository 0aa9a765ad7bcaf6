"""Correcting a simplification, by replying with a better one or with a plainer word."""

import re
from dataclasses import replace

from handlers.buttons import Tap
from handlers.corrections.drafts import Draft
from handlers.paging import View
from handlers.text import one_line
from handlers.turn import Turn
from handlers.wording import Refusal

_PAIRING_MARK = re.compile(r"=>|->|→|=")
_QUOTES = " \"'“”‘’"


async def ask(turn: Turn, draft: Draft) -> None:
    await turn.ask(View([turn.words("correction.ask_rewrite"), *draft.notice]), draft.tap.data)


async def receive(turn: Turn, tap: Tap, reply: str) -> None:
    draft = Draft(turn, tap)
    answer = draft.answer
    if not any(map(str.isalnum, reply)):
        raise Refusal("refusal.no_words")
    pairs = _word_pairs(reply, answer.text) or [(answer.text, reply)]
    checked = [
        await turn.work("check", {"task": "simplify", "text": text, "label": label})
        for text, label in pairs
    ]
    # The person may have asked to be forgotten while the check ran.
    draft = Draft(turn, tap)
    for (text, _), example in zip(pairs, checked, strict=True):
        draft.save(replace(answer, text=text, result={**answer.result, "text": example["label"]}))
    await draft.finish()


def _word_pairs(reply: str, original: str) -> list[tuple[str, str]]:
    """The `hard = plain` lines of a reply; none if it is a rewrite."""
    lines = [_PAIRING_MARK.split(line) for line in reply.splitlines() if line.strip()]
    if _PAIRING_MARK.search(original) or any(len(parts) != 2 for parts in lines):
        return []
    pairs = [
        (one_line(hard).strip(_QUOTES), one_line(plain).strip(_QUOTES)) for hard, plain in lines
    ]
    for hard, plain in pairs:
        if not hard or not plain or hard.casefold() not in one_line(original).casefold():
            raise Refusal("correction.word_not_found")
    return pairs
