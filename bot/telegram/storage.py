"""Riding out a full disk or a locked database."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.metrics import STORAGE_FAULTS

T = TypeVar("T")

RETRY_SECONDS = 2.0
_MAY_PASS = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY")

logger = logging.getLogger(__name__)


class StorageGuard:
    """After a failed write everyone waits, and then one caller tries for all."""

    def __init__(self) -> None:
        self._retry_at = 0.0

    def is_healthy(self) -> bool:
        return time.monotonic() > self._retry_at + RETRY_SECONDS

    async def use(self, query: Callable[[], T]) -> T:
        """`insist`, for work that does not wait."""

        async def attempt() -> T:
            return query()

        return await self.insist(attempt)

    async def insist(self, work: Callable[[], Awaitable[T]]) -> T:
        """Repeat `work` until the database has taken its writes."""
        while True:
            while (wait := self._retry_at - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            try:
                return await work()
            except sqlite3.OperationalError as error:
                # The store raises one of its own, with no code, when a reader blocks an erasure.
                code = getattr(error, "sqlite_errorname", "SQLITE_BUSY")
                if not any(name in code for name in _MAY_PASS):
                    raise
                STORAGE_FAULTS.inc()
                logger.error("The database cannot be written (%s). Updates will wait.", error)
                self._retry_at = time.monotonic() + RETRY_SECONDS
