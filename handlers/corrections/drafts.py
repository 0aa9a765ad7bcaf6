"""An answer that is being corrected, by its asker or by an admin in review."""

from dataclasses import replace

from handlers import review
from handlers.buttons import Tap, stale
from handlers.labels import example_of
from handlers.paging import View
from handlers.records import Answer, Interaction
from handlers.text import Piece, italic
from handlers.turn import Turn
from handlers.wording import Refusal


def own_interaction(turn: Turn, interaction_id: int) -> Interaction:
    interaction = turn.recall(interaction_id)
    if interaction.user_id != turn.user_id:
        raise Refusal("correction.not_yours")
    if not interaction.answer.task:
        raise stale()
    return interaction


class Draft:
    """Making one checks that the person may correct what the tap names."""

    def __init__(self, turn: Turn, tap: Tap) -> None:
        self.tap = tap
        self._turn = turn
        self._interaction: Interaction | None = None
        if tap.in_review:
            turn.require_admin()
            self.answer = review.pending_item(turn, tap).answer
            return
        self._interaction = interaction = own_interaction(turn, tap.id)
        author = interaction.author_id
        if author is not None and (tap.id < 0 or not turn.store.preferences(author).logging):
            raise Refusal("correction.not_ours_to_keep")
        result = interaction.correction or interaction.answer.result
        self.answer = replace(interaction.answer, result=result)

    @property
    def notice(self) -> list[Piece]:
        """Someone who is not logged must know that a correction is kept all the same."""
        return ["", italic(self._turn.words("correction.is_kept"))] if self.tap.id < 0 else []

    def save(self, corrected: Answer) -> None:
        turn, row_id, example = self._turn, self.tap.id, example_of(corrected)
        self.answer = corrected
        if self._interaction is None:
            turn.store.examples.mend(row_id, corrected, example)
            turn.audit(f"mend {row_id}")
            return
        answered = example_of(self._interaction.answer)
        if example == answered:
            turn.services.logbook.set_verdict(row_id, None)
            turn.store.examples.withdraw(row_id)
            return
        # A plainer word is an example of its own, about which the model has said nothing.
        is_whole = corrected.text == self._interaction.answer.text
        turn.store.examples.propose(
            row_id,
            replace(self._interaction, answer=corrected),
            example,
            answered.label if is_whole else "",
            is_correction=True,
        )
        turn.services.logbook.set_verdict(row_id, corrected.result)

    async def finish(self, *lines: Piece) -> None:
        """Thank the asker, showing `lines`; or take the admin back to the mended proposal."""
        turn = self._turn
        if self._interaction is None:
            await turn.replace(review.card(turn.words, review.pending_item(turn, self.tap)))
            return
        unchanged = example_of(self.answer) == example_of(self._interaction.answer)
        closing = turn.words("correction.unchanged" if unchanged else "correction.thanks")
        await turn.replace(View([*lines, "", closing]))
