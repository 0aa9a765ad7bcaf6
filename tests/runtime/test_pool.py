"""The local pool's reports and cancelling, on a real voice worker."""

import asyncio
import io
import os
import wave

import pytest

from bot.jobs.pool import LocalJobs
from bot.jobs.protocol import JobFailedError
from handlers.events import Lane
from handlers.ports import Job


def repeated(recording, times):
    buffer = io.BytesIO()
    with wave.open(io.BytesIO(recording)) as source, wave.open(buffer, "wb") as target:
        target.setparams(source.getparams())
        target.writeframes((source.readframes(source.getnframes()) + bytes(30_000)) * times)
    return buffer.getvalue()


def test_a_job_reports_can_be_cancelled_and_may_fail(tmp_path, monkeypatch, voice_note):
    monkeypatch.setenv("LUGAS_CACHE", f"{os.devnull}/cache")
    long_note = Job("listen", {}, Lane.VOICE, 1, repeated(voice_note, 30))

    async def scenario():
        reports = asyncio.Queue()
        async with LocalJobs(tmp_path, text_workers=0) as jobs:
            cancelled = asyncio.create_task(jobs.run(long_note, reports.put))
            await reports.get()
            cancelled.cancel()
            with pytest.raises(JobFailedError, match="KeyError"):
                await jobs.run(Job("no such job", {}, Lane.VOICE, 1))
            assert jobs.depth() == 0
            reports = asyncio.Queue()
            answer = await jobs.run(long_note, reports.put)
        return answer, [reports.get_nowait()["progress"] for _ in range(reports.qsize())]

    answer, progress = asyncio.run(asyncio.wait_for(scenario(), 300))
    assert len(answer["result"]["sentences"]) > 10
    assert progress
    assert progress == sorted(progress)
