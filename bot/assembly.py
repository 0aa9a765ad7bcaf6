"""The conversation with its store and its learner, as Telegram and the terminal both use it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.concurrency import in_background
from bot.jobs.protocol import ObservableJobs
from bot.learning.learner import LocalLearner
from bot.settings import Settings, SettingsError
from bot.store.database import open_database
from bot.store.examples import Examples
from bot.store.inbox import Inbox
from bot.store.store import SqliteStore
from handlers.conversation import Conversation

EXPIRE_EVERY_SECONDS = 3600
# The store is used on the event loop, which stands still while it waits for a lock.
LOCK_PATIENCE_MILLISECONDS = 1000

logger = logging.getLogger(__name__)


@asynccontextmanager
async def open_conversation(
    settings: Settings, jobs: ObservableJobs, bot_username: str
) -> AsyncIterator[tuple[Conversation, Inbox]]:
    try:
        db = open_database(settings.home, durable=False)
    except (OSError, sqlite3.Error) as error:
        raise SettingsError(
            f"The database in {settings.home} cannot be opened ({error}). Set LUGAS_HOME to a "
            "folder that you may write to and that has free space, or restore a backup."
        ) from error
    db.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE_MILLISECONDS}")
    store, inbox = SqliteStore(db), Inbox(db)
    conversation = Conversation(
        store=store,
        jobs=jobs,
        learner=LocalLearner(settings.home, Examples(db)),
        admins=settings.admins,
        bot_username=bot_username,
        queue_depth=jobs.depth,
    )
    try:
        async with in_background(_keep_expiring(store, inbox)):
            yield conversation, inbox
    finally:
        db.close()


async def _keep_expiring(store: SqliteStore, inbox: Inbox) -> None:
    while True:
        try:
            store.expire()
            inbox.expire()
        except sqlite3.OperationalError as error:
            logger.warning("Old rows could not be expired this hour: %s", error)
        await asyncio.sleep(EXPIRE_EVERY_SECONDS)
