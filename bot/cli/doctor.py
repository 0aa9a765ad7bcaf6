"""`lugas doctor`: what would stop the bot from working, and how to mend it. Changes nothing."""

import asyncio
import json
import os
import shutil
import sqlite3
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from telegram.error import InvalidToken, TelegramError

from bot.jobs.choice import require_redis_extra
from bot.jobs.downloads import missing_downloads
from bot.logs import redact
from bot.models import ActiveModels
from bot.settings import Settings
from bot.store.database import DATABASE_NAME
from bot.telegram.api import make_bot, rejected_token
from nlp.errors import LugasError
from nlp.tasks import TASKS

LEAST_FREE_MEGABYTES = 200


class Advice(Exception):
    """Worth knowing, though the bot works."""


def add_arguments(parser: ArgumentParser, command: str) -> None:
    parser.epilog = "Exits with 1 if any check fails."


def run(arguments: Namespace) -> int:
    settings = Settings.load()
    checks: dict[str, Callable[[Settings], str]] = {
        "home": _home,
        "database": _database,
        "downloads": _downloads,
        "models": _models,
        "admins": _admins,
        "telegram": lambda settings: asyncio.run(_telegram(settings)),
        **({"redis": lambda settings: asyncio.run(_redis(settings))} if settings.redis_url else {}),
        "bot": _running_bot,
    }
    failed = False
    for name, check in checks.items():
        try:
            mark, finding = "ok", check(settings)
        except Advice as advice:
            mark, finding = "note", str(advice)
        except (LugasError, OSError) as error:
            mark, finding, failed = "FAIL", str(error), True
        print(f"{mark:<5}{name:<10}{redact(finding, settings.token)}", flush=True)
    return int(failed)


def _home(settings: Settings) -> str:
    nearest = next(path for path in (settings.home, *settings.home.parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise LugasError(f"{nearest} cannot be written. Set LUGAS_HOME to a folder of your own.")
    free = shutil.disk_usage(nearest).free // 2**20
    if free < LEAST_FREE_MEGABYTES:
        raise LugasError(f"Only {free} MB are free for {settings.home}. Free some space.")
    return f"{settings.home}, {free:,} MB free"


def _database(settings: Settings) -> str:
    path = settings.home / DATABASE_NAME
    if not path.exists():
        return "none yet; the first start makes it"
    try:
        with closing(sqlite3.connect(path)) as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            (waiting,) = db.execute("SELECT count(payload) FROM inbox").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise LugasError(f"{path} cannot be used ({' '.join(verdict.split())}). Restore a backup.")
    return f"sound; {waiting} updates wait for an answer"


def _downloads(settings: Settings) -> str:
    if missing := ", ".join(model.name for model in missing_downloads(voice=True)):
        raise Advice(f"Not prepared: {missing}. Run `lugas prepare`, or let the bot do it.")
    return "the encoder and Whisper are prepared"


def _models(settings: Settings) -> str:
    models = ActiveModels(settings.home)
    versions = {task: models.version(task) for task in TASKS}
    for task, version in versions.items():
        if (folder := models.folder(task, version)) and not folder.is_dir():
            raise LugasError(f"{folder} is missing. Run `lugas rollback {task}`.")
    return ", ".join(f"{task} {version}" for task, version in versions.items())


def _admins(settings: Settings) -> str:
    if not settings.admins:
        raise Advice("Nobody can review or retrain in the chat. Set LUGAS_ADMINS to user ids.")
    return str(len(settings.admins))


async def _telegram(settings: Settings) -> str:
    try:
        async with make_bot(settings) as bot:
            me, webhook = bot.bot, await bot.get_webhook_info()
    except InvalidToken:
        raise rejected_token() from None
    except TelegramError as error:
        raise LugasError(
            f"{settings.api_url} does not answer ({error}). Check the network and LUGAS_API_URL."
        ) from None
    if webhook.url and webhook.pending_update_count and webhook.last_error_message:
        raise LugasError(f"The webhook fails ({webhook.last_error_message}). Check its proxy.")
    advice = [
        *([] if me.supports_inline_queries else ["/setinline turns on inline mode"]),
        *(
            []
            if me.can_read_all_group_messages
            else ["/setprivacy lets it hear groups' voice notes"]
        ),
    ]
    if advice:
        raise Advice(f"@{me.username} works. At @BotFather, {' and '.join(advice)}.")
    return f"@{me.username}"


async def _redis(settings: Settings) -> str:
    require_redis_extra()
    from bot.jobs.redis_common import find_trouble, make_client

    async with make_client(settings.require_redis_url()) as redis:
        if trouble := await find_trouble(redis):
            raise LugasError(trouble)
    return "has workers for text and for voice"


def _running_bot(settings: Settings) -> str:
    if not settings.health_port:
        raise Advice("Not asked, since LUGAS_HEALTH_PORT is off.")
    try:
        with closing(HTTPConnection("127.0.0.1", settings.health_port, timeout=10)) as connection:
            connection.request("GET", "/health")
            checks = json.load(connection.getresponse())
    except (OSError, HTTPException, ValueError):
        raise Advice(f"None answers on port {settings.health_port}. Run `lugas serve`.") from None
    if unwell := ", ".join(name for name, well in checks.items() if not well):
        raise LugasError(f"It runs, but has trouble with: {unwell}. Read its log.")
    return "running and healthy"
