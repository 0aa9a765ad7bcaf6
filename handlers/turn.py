"""One event being answered, with all that a handler needs for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from handlers.buttons import stale
from handlers.events import Attachment, ButtonPress, Lane, Message
from handlers.learner import Learner
from handlers.logbook import Logbook
from handlers.paging import View, pages
from handlers.ports import Channel, Job, Jobs, Json
from handlers.records import Answer, Interaction, Store
from handlers.replies import MAX_DOWNLOAD_BYTES, Activity
from handlers.wording import Refusal, words_in
from nlp.errors import InputError

# An indicator costs a call to Telegram, so work that ends sooner than this goes without one.
SLOW_WORK_SECONDS = 0.4
ACTIVITY_REPEAT_SECONDS = 4.5


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    logbook: Logbook
    jobs: Jobs
    learner: Learner
    admins: frozenset[int]
    queue_depth: Callable[[], int]
    # Work that its asker may cancel, by (chat, asker, message).
    cancellable: dict[tuple[int, int | None, int], asyncio.Task[Json]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Source:
    """What a task is to work on. `author_id` wrote it, if that was not the asker."""

    text: str = ""
    attachment: Attachment | None = None
    other: str = ""
    author_id: int | None = None
    may_log: bool = True


class Turn:
    def __init__(self, services: Services, event: Message | ButtonPress, channel: Channel) -> None:
        self.services = services
        self.store = services.store
        self.channel = channel
        self.chat_id = event.chat_id
        self.user_id = event.user_id
        self.private = event.private
        self.is_press = isinstance(event, ButtonPress)
        self.message_id = event.id if isinstance(event, Message) else event.message_id or 0
        self.words = words_in(self.store.preferences(event.chat_id).language)
        self._began = time.monotonic()
        self.received = event.received if isinstance(event, Message) else self._began
        self._owes_acknowledgement = self.is_press

    @property
    def is_admin(self) -> bool:
        return self.private and self.user_id in self.services.admins

    @property
    def person(self) -> int:
        """The sender, where there has to be one."""
        if self.user_id is None:
            raise Refusal("refusal.private_only")
        return self.user_id

    def require_admin(self) -> None:
        if not self.is_admin:
            raise Refusal("refusal.admins_only")

    def audit(self, action: str) -> None:
        self.store.audit(self.person, action)

    async def acknowledge(self, toast: str = "") -> None:
        """Stop the spinner on a pressed button. Only the first call counts."""
        if self._owes_acknowledgement:
            self._owes_acknowledgement = False
            await self.channel.answer_press(toast)

    async def say(self, key: str, /, **values: object) -> None:
        await self.send(View([self.words(key, **values)]))

    async def refuse(self, refusal: Refusal) -> None:
        if self._owes_acknowledgement:
            await self.acknowledge(self.words(refusal.key, **refusal.values))
        else:
            await self.say(refusal.key, **refusal.values)

    async def send(self, view: View) -> None:
        for page in pages(view):
            await self.channel.send(page)

    async def replace(self, view: View) -> None:
        """Show `view` in place of the message whose button was pressed, if there is one."""
        first, *rest = pages(view)
        if self.is_press and self.message_id:
            await self.channel.edit(self.message_id, first)
        else:
            await self.channel.send(first)
        for page in rest:
            await self.channel.send(page)

    async def ask(self, view: View, purpose: str) -> None:
        """Ask for a reply, which will come back together with `purpose`."""
        *earlier, last = pages(view)
        for page in earlier:
            await self.channel.send(page)
        message_id = await self.channel.send(replace(last, asks_for_reply=True))
        self.store.add_prompt(self.chat_id, message_id, self.user_id, purpose)

    async def download(self, attachment: Attachment) -> bytes:
        if (attachment.size_bytes or 0) > MAX_DOWNLOAD_BYTES:
            raise Refusal("error.download_too_big")
        await self.acknowledge()
        try:
            return await self.channel.download(attachment)
        except InputError as error:
            raise self._refusal("download", error.reason) from error

    async def work(
        self,
        name: str,
        arguments: Json,
        lane: Lane = Lane.TEXT,
        attachment: bytes = b"",
        on_report: Callable[[Json], Awaitable[None]] | None = None,
    ) -> Json:
        """Run a job of `handlers.work`. Input that it cannot use ends the turn with a refusal."""
        await self.acknowledge()
        job = Job(name, arguments, lane, self.chat_id, attachment)
        outcome = await self.services.jobs.run(job, on_report)
        if "error" in outcome:
            raise self._refusal(outcome["input"], outcome["error"])
        return outcome

    @contextmanager
    def busy(
        self, activity: Activity = Activity.TYPING, delay: float = SLOW_WORK_SECONDS
    ) -> Iterator[None]:
        """Show `activity` from `delay` seconds on, until the block ends."""

        async def keep_showing() -> None:
            while True:
                await self.channel.show(activity)
                await asyncio.sleep(ACTIVITY_REPEAT_SECONDS)

        showing: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            delay, lambda: showing.append(asyncio.create_task(keep_showing()))
        )
        try:
            yield
        finally:
            timer.cancel()
            for task in showing:
                task.cancel()

    def record(self, answer: Answer, source: Source) -> int:
        """Log an answer, and return the id for its buttons."""
        interaction = Interaction(
            self.chat_id,
            self.user_id,
            self.message_id,
            answer,
            time.monotonic() - self._began,
            None if source.author_id == self.user_id else source.author_id,
            source.attachment.file_id if source.attachment else "",
        )
        logbook = self.services.logbook
        return logbook.add(interaction, self.received, self._began, may_log=source.may_log)

    def recall(self, interaction_id: int) -> Interaction:
        """The interaction that a button names, which must belong to this chat."""
        interaction = self.services.logbook.get(interaction_id)
        if interaction is None or interaction.chat_id != self.chat_id:
            raise stale()
        return interaction

    def _refusal(self, kind: str, reason: str) -> Refusal:
        keys = (f"error.{kind}_{reason}", f"error.{reason}", f"error.{kind}")
        return Refusal(next(key for key in keys if key in self.words.phrases))
