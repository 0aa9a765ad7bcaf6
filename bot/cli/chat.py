"""`lugas chat`: the bot in a terminal."""

import asyncio
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path

from bot.assembly import open_conversation
from bot.jobs.pool import LocalJobs
from bot.jobs.protocol import JobFailedError
from bot.settings import Settings
from bot.terminal import USER_ID, Terminal
from handlers.conversation import Conversation
from handlers.events import ButtonPress, Lane, Message
from handlers.replies import Notice
from handlers.wording import Refusal

_QUIT = ("/keluar", "/quit", "/exit")
# After this long, slow work goes on behind the prompt, where it can be cancelled.
_PATIENCE_SECONDS = 3


def add_arguments(parser: ArgumentParser, command: str) -> None:
    parser.add_argument("--admin", action="store_true", help="allow the admin commands")
    parser.epilog = (
        "Each line is a message; end it with \\ to go on. Press a button by typing its name or "
        "position. `/berkas FILE` sends audio or a document. Files are saved in this folder."
    )


def run(arguments: Namespace) -> int:
    admins = frozenset([USER_ID] if arguments.admin else [])
    asyncio.run(_chat(replace(Settings.load(), admins=admins)))
    return 0


async def _chat(settings: Settings) -> None:
    is_live = sys.stdin.isatty()
    async with (
        LocalJobs(settings.home) as jobs,
        open_conversation(settings, jobs, "lugas") as (conversation, _),
    ):
        terminal = Terminal(sys.stdout, lambda: conversation.words(USER_ID), Path())
        if is_live:
            terminal.print(conversation.words(USER_ID)("terminal.welcome") + "\n")
        answers = []
        async for typed in _messages(prompt="> " if is_live else ""):
            if typed.strip().lower() in _QUIT:
                return
            try:
                event = terminal.event(typed)
            except Refusal as refusal:
                terminal.print(conversation.words(USER_ID)(refusal.key, **refusal.values) + "\n")
                continue
            answers.append(asyncio.create_task(_answer(conversation, event, terminal)))
            may_leave = is_live and conversation.lane(event) is not Lane.TEXT
            await asyncio.wait(answers[-1:], timeout=_PATIENCE_SECONDS if may_leave else None)
            if answers[-1].done():
                answers.pop().result()
        await asyncio.gather(*answers)


async def _answer(
    conversation: Conversation, event: Message | ButtonPress, terminal: Terminal
) -> None:
    try:
        await conversation.handle(event, terminal)
    except JobFailedError:
        await conversation.notify(event, terminal, Notice.SET_ASIDE)


async def _messages(prompt: str) -> AsyncIterator[str]:
    """The messages on standard input. A line that ends in a backslash goes on in the next."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        # A file of its own, since Python cannot exit while a thread waits on `sys.stdin`.
        with open(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        ) as file:
            for line in file:
                loop.call_soon_threadsafe(lines.put_nowait, line.rstrip("\n"))
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    message = ""
    while True:
        print(prompt, end="", flush=True)
        line = await lines.get()
        if line is not None and line.endswith("\\"):
            message += f"{line[:-1]}\n"
            continue
        if (message := message + (line or "")).strip():
            yield message
        if line is None:
            return
        message = ""
