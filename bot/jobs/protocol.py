"""How a job and its answers travel between processes: as JSON and raw bytes, never pickled.

A worker answers a job with any number of `{"report": ...}` and then one `{"result": ...}` or
`{"failure": ...}`.
"""

import json
from collections.abc import Awaitable, Callable
from typing import Protocol

from handlers.events import Lane
from handlers.ports import Job, Jobs, Json
from nlp.errors import LugasError

OnReport = Callable[[Json], Awaitable[None]]

QUEUES = (Lane.TEXT, Lane.VOICE)
# A job that has outlived this many workers is taken to be what killed them.
MOST_TRIES = 3
# So few of a chat's jobs join a queue at once, its lane's and a button's, that first come,
# first served goes round the chats.
QUEUED_PER_CHAT = 2
CANCEL = b""
LENGTH_BYTES = 4


class JobFailedError(LugasError):
    """A job raised an error, or kept killing its worker."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The work could not be done ({cause}).")
        self.cause = cause


class ObservableJobs(Jobs, Protocol):
    def depth(self) -> int:
        """How many jobs are waiting or running."""

    def is_ready(self) -> bool:
        """Whether a job would be taken up."""


def pack_job(job: Job) -> bytes:
    return json.dumps([job.name, job.arguments, job.lane]).encode() + b"\n" + job.attachment


def unpack_job(packed: bytes, chat_id: int = 0) -> Job:
    """The chat's id does not travel, so a worker never learns whose words it has."""
    head, _, attachment = packed.partition(b"\n")
    name, arguments, lane = json.loads(head)
    return Job(name, arguments, Lane(lane), chat_id, attachment)


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(LENGTH_BYTES) + body


async def final_answer(receive: Callable[[], Awaitable[Json]], on_report: OnReport | None) -> Json:
    """Pass reports on, and return the first answer of another kind. Raises for a failure."""
    while "report" in (answer := await receive()):
        if on_report:
            await on_report(answer["report"])
    if "failure" in answer:
        raise JobFailedError(answer["failure"])
    return answer
