"""The same jobs on `lugas worker`, against a real redis-server."""

import shutil
from types import SimpleNamespace

import pytest
from redis import Redis

from tests.fake_telegram.people import FakeTelegram
from tests.runtime.running import Bot, Process, eventually, free_port, promote, two_sentences

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("farm"), free_port()
    url = f"redis://127.0.0.1:{port}/0"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]

    def worker(queue):
        return Bot(folder / queue, telegram, "worker", "--queue", queue, redis_url=url, token="")

    with (
        FakeTelegram() as telegram,
        Process(folder / "redis", command) as server,
        Bot(folder / "bot", telegram, redis_url=url) as bot,
        worker("text") as text,
        worker("voice") as voice,
    ):
        bot.wait_until_healthy()
        redis = Redis.from_url(url)
        yield SimpleNamespace(
            telegram=telegram, server=server, redis=redis, bot=bot, text=text, voice=voice
        )
    assert telegram.violations == []


def test_text_does_not_wait_for_voice_and_nothing_stays_behind(farm, chat, voice_note):
    telegram = farm.telegram
    with farm.voice.stalled("voice"):
        note = telegram.speak(chat, voice_note)
        assert "nomor 1" in telegram.reply(telegram.say(chat, two_sentences(1))).text
    assert "0:0" in telegram.reply(note).text
    assert len(farm.bot.family()) == 1
    assert not farm.text.home.exists()
    assert farm.redis.keys("lugas-job:*") == farm.redis.keys("lugas-answers:*") == []


def test_a_killed_workers_job_goes_to_the_next(farm, chat):
    with farm.text.stalled("text"):
        message = farm.telegram.say(chat, two_sentences(1))
        eventually(lambda: farm.redis.keys("lugas-tries:*"))
        for process in farm.text.family():
            process.kill()
    farm.text.popen.wait()
    farm.text.start()
    assert "nomor 1" in farm.telegram.reply(message).text


def test_jobs_outlive_a_restart_of_redis(farm, chat):
    telegram = farm.telegram
    with farm.text.stalled("text"):
        asked = [telegram.say(chat, two_sentences(1))]
        eventually(lambda: farm.redis.keys("lugas-tries:*"))
        farm.server.kill()
        asked.append(telegram.say(chat, two_sentences(2)))
        eventually(lambda: not farm.bot.get("/health").json()["workers"])
    farm.server.start()
    farm.bot.settle(telegram)
    assert [sent.reply_to for sent in telegram.sent(chat)] == [m["message_id"] for m in asked]
    assert all("nomor" in sent.text for sent in telegram.sent(chat))
    assert "nomor" not in farm.bot.log + farm.text.log


def test_a_worker_follows_a_promotion_and_a_rollback(farm, chat):
    promote(farm.bot.home, "split", "newer")
    farm.telegram.reply(farm.telegram.say(chat, two_sentences(1)))
    (farm.bot.home / "models/split/active").unlink()
    farm.telegram.reply(farm.telegram.say(chat, two_sentences(2)))
    assert farm.bot.versions_logged()[-2:] == ["newer", "shipped"]


def test_a_worker_that_is_stopped_hands_its_job_back(farm, chat):
    with farm.text.stalled("text"):
        message = farm.telegram.say(chat, two_sentences(1))
        eventually(lambda: farm.redis.keys("lugas-tries:*"))
        assert farm.text.stop() == 0
    farm.text.start()
    assert "nomor 1" in farm.telegram.reply(message).text
