"""Review: nothing that a user sent is trained on until an admin approves it here."""

from zlib import crc32

from handlers.buttons import Action, Tap, rows
from handlers.labels import example_of, label_name
from handlers.paging import View
from handlers.records import Proposal, ReviewItem
from handlers.replies import Keyboard
from handlers.text import Piece, bold, italic
from handlers.turn import Source, Turn
from handlers.wording import Refusal, Words

_MAX_PROPOSALS_SHOWN = 6
# Their labels repeat the whole input.
_LABELLED_BY_SENTENCES = ("split", "voice")


async def start(turn: Turn, source: Source) -> None:
    await turn.send(_next_card(turn, after=0))


async def decide(turn: Turn, tap: Tap) -> None:
    item = pending_item(turn, tap)
    if tap.action is Action.APPROVE:
        if tap not in map(_approval, item.proposals):
            raise Refusal("review.gone")
        turn.store.examples.approve(tap.id)
    elif tap.action is Action.REJECT:
        turn.store.examples.reject(tap.id)
    turn.audit(f"{tap.action} {tap.id}")
    await turn.acknowledge(turn.words(f"review.after_{tap.action}"))
    await turn.replace(_next_card(turn, after=item.id))


def pending_item(turn: Turn, tap: Tap) -> ReviewItem:
    item = turn.store.examples.item(tap.id)
    if item is None:
        raise Refusal("review.gone")
    return item


def card(words: Words, item: ReviewItem) -> View:
    answer, proposals = item.answer, item.proposals[:_MAX_PROPOSALS_SHOWN]
    origin = "correction" if item.is_correction else "logged"
    task, confidence = words(f"task.{answer.task}"), round(100 * answer.confidence)
    lines: list[Piece] = [bold(words(f"review.{origin}", task=task, confidence=confidence))]
    if answer.task not in _LABELLED_BY_SENTENCES:
        lines += ["", answer.text, *filter(None, [answer.other])]
    is_models_own = [one.label for one in proposals] == [item.model_label]
    sections = [
        ("" if is_models_own else item.model_label, words("review.model_said")),
        (item.approved_label, words("review.approved_before")),
    ]
    for number, proposal in enumerate(proposals, 1):
        heading = words("review.model_said" if is_models_own else "review.proposal")
        heading += f" {number}" if len(proposals) > 1 else ""
        heading += words("review.votes", count=proposal.count) if proposal.count > 1 else ""
        sections.append((proposal.label, heading))
    for label, heading in sections:
        if label:
            lines += ["", bold(heading), *_label_lines(words, item, label)]
    if len(proposals) > 1 or item.approved_label not in (None, proposals[0].label):
        lines += ["", italic(words("review.conflict"))]
    return View(lines, _buttons(words, item))


def _label_lines(words: Words, item: ReviewItem, label: str) -> list[Piece]:
    """Of a list of sentences, the model's shows those in dispute, and a proposal stresses them."""
    parts = label_name(words, item.answer.task, label).splitlines()
    if item.answer.task not in _LABELLED_BY_SENTENCES:
        return [*parts]
    if label == item.model_label and all(one.label != label for one in item.proposals):
        agreed = set.intersection(*(set(one.label.splitlines()) for one in item.proposals))
        return [f"• {part}" for part in parts if part not in agreed]
    models = set(item.model_label.splitlines())
    return [f"• {part}" if part in models else bold(f"• {part}") for part in parts]


def _buttons(words: Words, item: ReviewItem) -> Keyboard:
    proposals = item.proposals[:_MAX_PROPOSALS_SHOWN]
    approvals = [
        _approval(proposal).button(words("button.approve") + f" {number}" * (len(proposals) > 1))
        for number, proposal in enumerate(proposals, 1)
    ]
    others = tuple(
        Tap(action, item.id, in_review=True).button(words(f"button.{label}"))
        for action, label in (
            (Action.CORRECT, "mend"),
            (Action.REJECT, "reject"),
            (Action.SKIP, "skip"),
        )
    )
    return (*rows(approvals, 3), others)


def _approval(proposal: Proposal) -> Tap:
    """Tied to the label, so that an old card cannot approve one that was mended since."""
    return Tap(Action.APPROVE, proposal.id, str(crc32(proposal.label.encode())), in_review=True)


def _next_card(turn: Turn, after: int) -> View:
    """The next correction or, when there is none, the answer that the model was least sure of."""
    store = turn.store
    while (item := store.examples.next_item(after)) is None:
        logged = store.log.take_least_sure()
        if logged is None:
            return View([turn.words("review.nothing_left")])
        interaction_id, interaction = logged
        if interaction.answer.result.get("sentences") != []:
            example = example_of(interaction.answer)
            store.examples.propose(
                interaction_id, interaction, example, example.label, is_correction=False
            )
    return card(turn.words, item)
