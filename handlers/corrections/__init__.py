"""Marking an answer right, or correcting it. An admin mends a proposal with the same buttons."""

from handlers.buttons import Tap
from handlers.corrections import boundaries, choices, rewrites
from handlers.corrections.drafts import Draft, own_interaction
from handlers.records import Route
from handlers.turn import Turn
from handlers.wording import Refusal

_OPENERS = {
    "split": boundaries.open_editor,
    "voice": boundaries.open_editor,
    "question": choices.offer,
    "compare": choices.offer,
    "simplify": rewrites.ask,
}


async def confirm(turn: Turn, tap: Tap) -> None:
    own_interaction(turn, tap.id)
    turn.services.logbook.set_verdict(tap.id, None)
    turn.store.examples.withdraw(tap.id)
    await turn.acknowledge(turn.words("correction.confirmed"))


async def begin(turn: Turn, tap: Tap) -> None:
    draft = Draft(turn, tap)
    if draft.answer.route in (Route.SPLIT_FILE, Route.SIMPLIFY_FILE):
        raise Refusal("correction.not_for_files")
    await _OPENERS[draft.answer.task](turn, draft)
