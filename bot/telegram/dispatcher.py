"""Takes each update from its commit to its last reply, in its chat's order."""

import asyncio
import logging
import sqlite3
import time
from contextlib import AsyncExitStack
from dataclasses import astuple, dataclass, field, replace

from telegram import Update
from telegram.error import Forbidden, InvalidToken, TelegramError

from bot import metrics
from bot.concurrency import Turns, cancel_all
from bot.store.inbox import Inbox, Letter
from bot.telegram.admission import Admission, Refusal
from bot.telegram.api import Api
from bot.telegram.channel import TelegramChannel
from bot.telegram.storage import StorageGuard
from bot.telegram.updates import Origin, read_update
from handlers.conversation import Conversation
from handlers.events import Event, Lane
from handlers.ports import Json
from handlers.replies import Notice

# With this many unanswered, further updates are left with Telegram.
MOST_WAITING = 5000
# Each holds a download of up to 20 MB.
MOST_FILES_IN_HAND = 16
# An update that was in hand at several crashes is a suspect. It is tried alone, and later each
# time, so that neither its neighbours nor a run of restarts take the blame.
SUSPECT_REPLAYS = 2
SUSPECT_DELAY_SECONDS = 5
MOST_REPLAYS = 5
STOP_GRACE_SECONDS = 5
# Stored beside a refused update's own fields, so that a replay refuses it too.
_REFUSAL = "lugas_refusal"

logger = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class _Item:
    letter: Letter
    event: Event
    origin: Origin
    lane: Lane
    refusal: Refusal | None = None
    replayed: bool = False
    begun: bool = False
    taken_at: float = field(default_factory=time.monotonic)

    def refuse(self, refusal: Refusal) -> None:
        self.refusal, self.lane = refusal, Lane.IMMEDIATE
        self.letter.payload[_REFUSAL] = astuple(refusal)


class Dispatcher:
    def __init__(
        self, api: Api, conversation: Conversation, inbox: Inbox, admission: Admission
    ) -> None:
        self.storage = StorageGuard()
        self._api = api
        self._conversation = conversation
        self._inbox = inbox
        self._admission = admission
        self._intake = asyncio.Lock()
        self._turns = Turns()
        self._files = asyncio.Semaphore(MOST_FILES_IN_HAND)
        self._open: dict[_Item, asyncio.Task[None]] = {}

    def waiting(self) -> int:
        return len(self._open)

    def replay(self) -> None:
        """Take up what an earlier run confirmed and did not answer."""
        for letter in self._inbox.waiting():
            if item := self._read(letter):
                item.replayed = True
                self._admission.count_waiting(item.lane, item.origin.chat_id, +1)
                self._start(item)
            else:
                self._inbox.finish(letter.update_id)

    async def accept(self, updates: list[Json]) -> None:
        """Returns once the updates are on disk; only then may they be confirmed."""
        while len(self._open) >= MOST_WAITING:
            await asyncio.sleep(0.1)
        async with self._intake:
            new = await self.storage.use(lambda: self._read_new(updates))
            if items := [item for item in new if self._admit(item)]:
                await self.storage.use(lambda: self._inbox.add([item.letter for item in items]))
            for item in items:
                self._start(item)
        await asyncio.to_thread(self._inbox.flush)

    async def stop(self) -> None:
        """Give the work in hand a moment to finish. The rest stays in the inbox."""
        await cancel_all(task for item, task in self._open.items() if not item.begun)
        if self._open:
            await asyncio.wait(self._open.values(), timeout=STOP_GRACE_SECONDS)
        await cancel_all(self._open.values())

    def _read_new(self, updates: list[Json]) -> list[_Item]:
        by_id = {update["update_id"]: update for update in updates}
        letters = [Letter(key, None, by_id[key]) for key in by_id if not self._inbox.knows(key)]
        return [item for letter in letters if (item := self._read(letter))]

    def _read(self, letter: Letter) -> _Item | None:
        """None if the update is not for the bot."""
        try:
            found = read_update(Update.de_json(letter.payload, None), self._api.bot.id)
            lane = self._conversation.lane(found[0]) if found else None
        except sqlite3.OperationalError:
            raise
        except Exception:
            # Left unconfirmed, it would come back for ever, and block all that follows it.
            logger.exception("Update %d cannot be read.", letter.update_id)
            return None
        if not found or not lane:
            return None
        event, origin = found
        item = _Item(replace(letter, user_id=origin.user_id), event, origin, lane)
        if refused := letter.payload.get(_REFUSAL):
            item.refuse(Refusal(Notice(refused[0]), refused[1]))
        return item

    def _admit(self, item: _Item) -> bool:
        """Whether there is anything to send for it: an answer, or a notice."""
        if refusal := self._admission.refusal(item.event, item.origin, item.lane):
            metrics.UPDATES.labels(item.lane, refusal.notice).inc()
            if not self._admission.may_tell(item.origin):
                return False
            item.refuse(refusal)
        self._admission.count_waiting(item.lane, item.origin.chat_id, +1)
        return True

    def _start(self, item: _Item) -> None:
        def close(task: asyncio.Task[None]) -> None:
            del self._open[item]
            self._admission.count_waiting(item.lane, item.origin.chat_id, -1)
            if not task.cancelled() and (error := task.exception()):
                logger.error("Update %d stays in the inbox.", item.letter.update_id, exc_info=error)

        self._open[item] = asyncio.create_task(self._see_through(item))
        self._open[item].add_done_callback(close)

    async def _see_through(self, item: _Item) -> None:
        letter = item.letter
        async with AsyncExitStack() as held:
            await self._wait_for_turn(item, held)
            item.begun = True
            if item.replayed:
                replays = letter.replays + 1
                await self.storage.use(lambda: self._inbox.set_replays(letter.update_id, replays))
            try:
                outcome = await self._answer(item)
            except asyncio.CancelledError:
                if item.replayed:  # An orderly stop is no crash.
                    self._inbox.set_replays(letter.update_id, letter.replays)
                raise
            await self.storage.use(lambda: self._inbox.finish(letter.update_id))
        if not item.refusal:
            metrics.UPDATES.labels(item.lane, outcome).inc()
            metrics.REPLY_SECONDS.labels(item.lane).observe(time.monotonic() - item.taken_at)
        logger.debug("Update %d, %s lane: %s.", letter.update_id, item.lane, outcome)

    async def _wait_for_turn(self, item: _Item, held: AsyncExitStack) -> None:
        if item.lane is not Lane.IMMEDIATE:
            await held.enter_async_context(self._turns[item.lane, item.origin.chat_id])
        if SUSPECT_REPLAYS <= item.letter.replays < MOST_REPLAYS:
            due = item.taken_at + SUSPECT_DELAY_SECONDS * (item.letter.replays - 1)
            await asyncio.sleep(due - time.monotonic())
            await held.enter_async_context(self._turns["suspects", item.lane])
        if item.lane is Lane.VOICE:
            await held.enter_async_context(self._files)

    async def _answer(self, item: _Item) -> str:
        channel = TelegramChannel(self._api, item.origin)
        if item.refusal:
            return await self._tell(item, channel, item.refusal)
        if item.letter.replays >= MOST_REPLAYS:
            logger.error("Update %d keeps crashing the bot.", item.letter.update_id)
            return await self._tell(item, channel, Refusal(Notice.SET_ASIDE))
        try:
            await self.storage.insist(lambda: self._conversation.handle(item.event, channel))
        except Forbidden:
            return "blocked"
        except InvalidToken:
            raise
        except Exception as error:
            cause = error.message if isinstance(error, TelegramError) else type(error).__name__
            logger.exception("Update %d is set aside (%s).", item.letter.update_id, cause)
            return await self._tell(item, channel, Refusal(Notice.SET_ASIDE))
        return "answered"

    async def _tell(self, item: _Item, channel: TelegramChannel, refusal: Refusal) -> str:
        # Past this point even the notice has crashed the bot.
        if item.letter.replays < MOST_REPLAYS + SUSPECT_REPLAYS:
            try:
                await self.storage.insist(
                    lambda: self._conversation.notify(
                        item.event, channel, refusal.notice, refusal.wait_seconds
                    )
                )
            except TelegramError as error:
                logger.warning("A notice was not delivered: %s", error)
        return refusal.notice
