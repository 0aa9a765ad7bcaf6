"""What an operator runs beside the bot, and what they are told when it cannot start."""

import sqlite3
from pathlib import Path

import pytest

from tests.fake_telegram.server import TOKEN
from tests.runtime.running import Bot, free_port, two_sentences


@pytest.mark.parametrize(
    ("command", "settings", "advice"),
    [
        ("serve", {"token": ""}, "@BotFather"),
        ("serve", {"token": "1:not-the-right-one"}, "rejected LUGAS_TOKEN"),
        ("serve", {"home": "/dev/null/home"}, "LUGAS_HOME"),
        ("worker", {}, "LUGAS_REDIS_URL"),
        ("backup", {}, "no database"),
    ],
)
def test_a_command_that_cannot_start_says_why(tmp_path, telegram, command, settings, advice):
    ended = Bot(tmp_path, telegram, log_level="error", **settings).run(command)
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert advice in line
    assert "not-the-right-one" not in line


def test_a_second_bot_on_the_same_home_is_refused(live):
    _, bot = live
    assert "Another `lugas serve`" in bot.run("serve").stderr


def test_a_backup_of_a_running_bot_is_a_whole_private_home(live, chat, tmp_path):
    telegram, bot = live
    telegram.reply(telegram.say(chat, two_sentences(chat)))
    version = bot.home / "models/compare/kept"
    version.mkdir(parents=True)
    (version / "head.npz").write_bytes(b"weights")
    for number in range(50):
        telegram.say(chat, two_sentences(number))
    copy = Path(bot.run("backup", str(tmp_path)).stdout.strip())
    assert list(tmp_path.iterdir()) == [copy]
    assert copy.stat().st_mode & 0o077 == 0
    assert (copy / "models/compare/kept/head.npz").read_bytes() == b"weights"
    db = sqlite3.connect(copy / "lugas.db")
    assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert two_sentences(chat) in "".join(db.iterdump())
    assert "exists already" in bot.run("backup", str(copy / "lugas.db")).stderr


def test_doctor_passes_a_healthy_bot(live):
    _, bot = live
    bot.wait_until_healthy()
    report = bot.run("doctor")
    assert report.returncode == 0, report.stdout
    assert "@lugas_bot" in report.stdout
    assert "running and healthy" in report.stdout


def test_doctor_names_each_fault_and_keeps_the_secrets(tmp_path, telegram):
    nobody = f"127.0.0.1:{free_port()}"
    bot = Bot(tmp_path, telegram, api_url=f"http://{nobody}", redis_url=f"redis://:sesame@{nobody}")
    bot.home.mkdir()
    (bot.home / "lugas.db").write_text("This is no database. " * 50)
    report = bot.run("doctor")
    failed = [line.split()[1] for line in report.stdout.splitlines() if line.startswith("FAIL")]
    assert (report.returncode, failed) == (1, ["database", "telegram", "redis"])
    assert not any(secret in report.stdout + report.stderr for secret in (TOKEN, "sesame"))


def test_health_and_metrics_are_served_on_loopback_only(live, chat):
    telegram, bot = live
    answered = 'lugas_updates_total{lane="text",outcome="answered"}'
    before = bot.metric(answered)
    telegram.say(chat, two_sentences(1))
    bot.settle(telegram)
    assert bot.metric(answered) == before + 1
    listening = [c.laddr for c in bot.family()[0].net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", bot.health_port)]
