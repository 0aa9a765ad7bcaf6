"""A reply that grows while slow work goes on."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence

from handlers.buttons import Action, Tap
from handlers.events import Lane
from handlers.paging import View, pages
from handlers.ports import Json
from handlers.replies import Reply
from handlers.text import Piece
from handlers.turn import Turn
from handlers.wording import Refusal

# Edits count against Telegram's limit of about one message a second, and twenty a minute in groups.
UPDATE_SECONDS = 4.0
_BAR_CELLS = 10


def progress_bar(share: float) -> str:
    filled = int(share * _BAR_CELLS)
    return f"{'▰' * filled}{'▱' * (_BAR_CELLS - filled)} {int(share * 100)}%"


class LiveReply:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._sent: list[tuple[int, Reply]] = []
        self._updated = -math.inf

    @property
    def has_begun(self) -> bool:
        return bool(self._sent)

    async def show(self, view: View) -> None:
        """Edit the messages that differ, and send those that are new."""
        replies = pages(view)
        replies += [Reply(self._turn.words("progress.done"))] * (len(self._sent) - len(replies))
        for number, reply in enumerate(replies):
            if number == len(self._sent):
                self._sent.append((await self._turn.channel.send(reply), reply))
            elif reply != self._sent[number][1]:
                message_id = self._sent[number][0]
                await self._turn.channel.edit(message_id, reply)
                self._sent[number] = (message_id, reply)
        self._updated = time.monotonic()

    async def update(self, view: View) -> None:
        """Show `view`, unless the last one was shown only just now."""
        if time.monotonic() - self._updated >= UPDATE_SECONDS:
            await self.show(view)

    async def follow(
        self,
        job: str,
        arguments: Json,
        attachment: bytes,
        lines: Callable[[Json], Sequence[Piece]] = lambda report: (),
    ) -> Json | None:
        """Run a slow job, showing `lines` of each report. None if it was cancelled or refused."""
        turn = self._turn
        cancel = Tap(Action.CANCEL, turn.message_id).button(turn.words("button.cancel"))
        so_far: Sequence[Piece] = ()

        async def on_report(report: Json) -> None:
            nonlocal so_far
            so_far = lines(report)
            status = f"{turn.words(f'progress.{job}')} {progress_bar(report['progress'])}"
            await self.update(View([*so_far, "", status], ((cancel,),)))

        key = (turn.chat_id, turn.user_id, turn.message_id)
        work = asyncio.create_task(turn.work(job, arguments, Lane.VOICE, attachment, on_report))
        turn.services.cancellable[key] = work
        try:
            await asyncio.wait([work])
        finally:
            work.cancel()
            turn.services.cancellable.pop(key, None)
        try:
            if not work.cancelled():
                return work.result()
            ending = turn.words("progress.cancelled")
        except Refusal as refusal:
            ending = turn.words(refusal.key, **refusal.values)
        await self.show(View([*so_far, "", ending]))
        return None


async def cancel(turn: Turn, tap: Tap) -> None:
    work = turn.services.cancellable.get((turn.chat_id, turn.user_id, tap.id))
    if work is None:
        raise Refusal("progress.cannot_cancel")
    work.cancel()
