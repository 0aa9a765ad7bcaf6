"""Starting this program's own modules as child processes."""

import asyncio
import contextlib
import os
import signal
import sys
from asyncio.subprocess import Process
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

_SECRETS = ("LUGAS_TOKEN", "LUGAS_WEBHOOK_SECRET", "LUGAS_REDIS_URL")


@contextlib.asynccontextmanager
async def child(module: str, *arguments: str, **streams: Any) -> AsyncIterator[Process]:
    """`python -m module`, without the secrets. It and its own children end with the block."""
    environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ}
    for name in _SECRETS:
        environment.pop(name, None)
    # With -P, a stray `bot.py` or `nlp/` in the working folder cannot stand in for ours.
    roots = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, roots))
    command = [sys.executable, "-P", "-m", module, *arguments]
    process = await asyncio.create_subprocess_exec(
        *command, env=environment, process_group=0, **streams
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
