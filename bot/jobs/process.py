"""A worker process: jobs come in on standard input, and answers leave on standard output."""

import json
import logging
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import BinaryIO

from bot.jobs.downloads import missing_downloads
from bot.jobs.protocol import CANCEL, LENGTH_BYTES, frame, unpack_job
from bot.logs import start_logging
from bot.models import ActiveModels
from handlers.events import Lane
from handlers.ports import ActiveModel, Job, Json
from handlers.work import perform, warm_up
from nlp.tasks import LIGHT, TASKS

LOOK_FOR_NEW_MODELS_SECONDS = 1.0
# The voice worker yields the CPU to the text worker and the bot.
VOICE_NICENESS = 5

logger = logging.getLogger("bot.jobs.process")


class _CancelledError(Exception):
    pass


class WorkerProcess:
    """Runs one job at a time, and loads models whenever no job is waiting."""

    def __init__(self, lane: Lane, home: Path, answers: BinaryIO) -> None:
        self._lane = lane
        self._models = ActiveModels(home)
        self._answers = answers
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._cancelled = threading.Event()
        self._prepared: set[str] = set()

    def model(self, task: str) -> ActiveModel:
        active = self._models.get(task)
        return ActiveModel(active.model, active.version, self._engine(task))

    def report(self, progress: Json) -> None:
        if self._cancelled.is_set():
            raise _CancelledError
        self._answer({"report": progress})

    def listen(self, requests: BinaryIO) -> None:
        while length := requests.read(LENGTH_BYTES):
            packed = requests.read(int.from_bytes(length))
            if len(packed) < int.from_bytes(length):
                break
            if packed == CANCEL:
                self._cancelled.set()
            else:
                self._cancelled.clear()
                self._jobs.put(unpack_job(packed))
        # The parent has died, so nobody wants the job in hand.
        os._exit(0)

    def serve(self) -> None:
        self._answer({"ready": True})
        for pause in self._keep_warm():
            try:
                while True:
                    self._perform(self._jobs.get(timeout=pause))
            except Empty:
                pass

    def _engine(self, task: str) -> str | None:
        if task not in self._prepared and missing_downloads(voice=task == "voice"):
            return LIGHT
        self._prepared.add(task)
        return None

    def _keep_warm(self) -> Iterator[float]:
        """Loads one model at each step, and yields how long to wait for a job before the next."""
        warmed = None
        yield 0.02
        while True:
            try:
                serving = [(self._models.version(task), self._engine(task)) for task in TASKS]
                if serving != warmed:
                    warmed = serving
                    for _ in warm_up(self._lane, self):
                        yield 0.02
                    logger.info("The %s worker has loaded its models.", self._lane)
            except Exception:
                logger.exception("The %s worker could not load a model.", self._lane)
            yield LOOK_FOR_NEW_MODELS_SECONDS

    def _perform(self, job: Job) -> None:
        try:
            self._answer({"result": perform(job.name, job.arguments, job.attachment, self)})
        except Exception as error:
            if not isinstance(error, _CancelledError):
                logger.exception("The job %s failed.", job.name)
            self._answer({"failure": type(error).__name__})

    def _answer(self, answer: Json) -> None:
        self._answers.write(frame(json.dumps(answer).encode()))
        self._answers.flush()


def main(lane: str, home: str, log_level: str) -> None:
    start_logging(log_level)
    if lane == Lane.VOICE:
        os.nice(VOICE_NICENESS)
    # Whatever a library prints must not be taken for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    worker = WorkerProcess(Lane(lane), Path(home), answers)
    threading.Thread(target=worker.listen, args=[sys.stdin.buffer], daemon=True).start()
    worker.serve()


if __name__ == "__main__":
    main(*sys.argv[1:])
