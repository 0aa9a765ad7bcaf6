"""Small asyncio tools that the bot and its workers share."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Coroutine, Hashable, Iterable
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

from nlp.errors import LugasError


class Turns:
    """A first-come, first-served gate for each key, kept only while it is in use."""

    def __init__(self, at_once: int = 1) -> None:
        self._at_once = at_once
        self._gates: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Semaphore:
        return self._gates.setdefault(key, asyncio.Semaphore(self._at_once))


async def cancel_all(tasks: Iterable[asyncio.Task[Any]]) -> None:
    tasks = list(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@asynccontextmanager
async def in_background(
    *work: Coroutine[Any, Any, None],
) -> AsyncIterator[list[asyncio.Task[None]]]:
    """Run the coroutines for as long as the block lasts."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield tasks
    finally:
        await cancel_all(tasks)


def until_stopped(work: Coroutine[Any, Any, None]) -> int:
    """Run `work`, and cancel it on SIGTERM or Ctrl-C so that it can tidy up. Gives an exit code."""
    try:
        asyncio.run(_cancellable(work))
    except LugasError:
        raise
    except Exception:
        # Python's own traceback would bypass the log's redaction.
        logging.getLogger(__name__).exception("Lugas has crashed.")
        return 1
    return 0


async def _cancellable(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(
            number, lambda: task.cancelling() or task.cancel()
        )
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()
