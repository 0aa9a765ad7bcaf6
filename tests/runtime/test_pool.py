import asyncio
import os

import pytest

from bot.jobs.pool import LocalJobs
from bot.jobs.protocol import JobFailedError
from handlers.events import Lane
from handlers.ports import Job


def test_a_failed_or_withdrawn_job_leaves_the_next_its_own_answer(tmp_path, monkeypatch):
    monkeypatch.setenv("LUGAS_CACHE", f"{os.devnull}/cache")
    # A folder that happens to hold a `bot.py` must not confuse the workers.
    (tmp_path / "bot.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)

    def split(text):
        return Job("inline", {"text": text}, Lane.TEXT, 1)

    async def scenario():
        async with LocalJobs(tmp_path, voice_workers=0) as jobs:
            with pytest.raises(JobFailedError, match="KeyError"):
                await jobs.run(Job("no such job", {}, Lane.TEXT, 1))
            running, queued = (asyncio.create_task(jobs.run(split("Batal."))) for _ in range(2))
            await asyncio.sleep(0.001)
            running.cancel()
            queued.cancel()
            return await jobs.run(split("Jadi.")), jobs.depth()

    answer, depth = asyncio.run(asyncio.wait_for(scenario(), 180))
    assert (answer["sentences"], depth) == (["Jadi."], 0)
