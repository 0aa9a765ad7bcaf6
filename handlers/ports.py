"""What the conversation needs from the running program in order to talk and to get work done."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from handlers.events import Attachment, Lane
from handlers.replies import Activity, InlineResult, Reply

Json = dict[str, Any]


class Channel(Protocol):
    """The way back to one event's chat and topic. A call returns once it is delivered."""

    async def send(self, reply: Reply) -> int:
        """Send a message, as a reply to the event's message; return the new message's id."""

    async def edit(self, message_id: int, reply: Reply) -> None:
        """Replace a message's text and buttons. If the message is gone, send a new one."""

    async def answer_press(self, text: str = "") -> None:
        """Acknowledge the event's button press, with a toast. An expired press is no error."""

    async def answer_inline(self, results: Sequence[InlineResult]) -> None:
        """Answer the event's inline query, for its sender alone."""

    async def show(self, activity: Activity) -> None:
        """Show for five seconds that the bot is at work. Never raises."""

    async def download(self, attachment: Attachment) -> bytes:
        """Raises InputError with the reason `too_big`, or `unavailable` if the file is gone."""

    async def sender_is_chat_admin(self) -> bool:
        """Whether the event's sender runs its group."""


@dataclass(frozen=True, slots=True)
class Job:
    """A call of `handlers.work.perform`. `lane` is TEXT or VOICE; chats get fair turns."""

    name: str
    arguments: Json
    lane: Lane
    chat_id: int
    attachment: bytes = b""


class Jobs(Protocol):
    async def run(
        self, job: Job, on_report: Callable[[Json], Awaitable[None]] | None = None
    ) -> Json:
        """What `perform` returned. `on_report` is awaited for each report, in order, before that.

        Cancelling this call cancels the job. A job that is run again repeats its reports.
        """


@dataclass(frozen=True, slots=True)
class ActiveModel:
    """`engine` is None for the default, or `light` while a download is still being prepared."""

    model: Any
    version: str
    engine: str | None = None


class Worker(Protocol):
    """What a job may use in the process that runs it."""

    def model(self, task: str) -> ActiveModel:
        """The model that now serves `task`."""

    def report(self, progress: Json) -> None:
        """Pass `progress` to the caller. Raises, to end the job, if it has been cancelled."""
