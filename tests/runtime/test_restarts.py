"""Nothing that was confirmed is lost when the process ends, however it ends."""

import httpx
import psutil
import pytest

from bot.store.database import open_database
from bot.store.inbox import Inbox, Letter
from bot.telegram.dispatcher import MOST_REPLAYS, SUSPECT_REPLAYS
from tests.fake_telegram.rules import Refusal
from tests.runtime.running import Bot, eventually, free_port, two_sentences


def webhook_settings():
    port = free_port()
    return {"webhook_url": f"http://127.0.0.1:{port}/hook", "webhook_port": port}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("source", [dict, webhook_settings], ids=["polling", "webhook"])
def test_sigkill_loses_none_of_thirty_confirmed_updates(tmp_path, telegram, source):
    telegram.fault = lambda method, _: Refusal(502, "") if method == "sendMessage" else None
    asked = [telegram.say(1 + n % 3, two_sentences(n)) for n in range(30)]
    with Bot(tmp_path, telegram, **source()) as bot:
        eventually(lambda: not telegram.unconfirmed and telegram.statuses("sendMessage"))
        family = bot.family()
        bot.kill()
        eventually(lambda: all(map(has_ended, family)))
        assert bot.unanswered() == 30
        telegram.fail(None)
        bot.start().settle(telegram)
        with bot.database() as db:
            assert db.execute("SELECT count(*) FROM interactions").fetchone() == (30,)
    for chat in (1, 2, 3):
        wanted = [message["message_id"] for message in asked if message["chat"]["id"] == chat]
        assert [sent.reply_to for sent in telegram.sent(chat)] == wanted


def test_sigterm_finishes_the_work_in_hand_and_keeps_the_rest(tmp_path, telegram, voice_note):
    with Bot(tmp_path, telegram) as bot:
        bot.wait_until_healthy()
        telegram.reply(telegram.say(2, two_sentences(0)))
        with bot.stalled("voice"):
            with bot.stalled("text"):
                asked = [telegram.say(1, two_sentences(n)) for n in range(3)]
                note = telegram.speak(1, voice_note)
                eventually(lambda: bot.metric("lugas_jobs_waiting") == 2)
                family = bot.family()
                bot.popen.terminate()
                bot.wait_for_log("Stopping")
            assert bot.stop() == 0
            assert all(map(has_ended, family))
        assert [len(telegram.replies(message)) for message in [*asked, note]] == [1, 0, 0, 0]
        bot.start().settle(telegram)
        assert "Traceback" not in bot.log
    assert [len(telegram.replies(message)) for message in [*asked, note]] == [1, 1, 1, 1]


def test_an_update_that_keeps_crashing_the_bot_is_set_aside(tmp_path, telegram):
    bot = Bot(tmp_path, telegram)
    inbox = Inbox(open_database(bot.home))
    poison, suspect, behind = (telegram.message(1, text=two_sentences(n)) for n in range(3))
    counts = [(poison, MOST_REPLAYS - 1), (suspect, SUSPECT_REPLAYS), (behind, 0)]
    for number, (message, replays) in enumerate(counts):
        inbox.add([Letter(number, 1, {"update_id": number, "message": message})])
        inbox.set_replays(number, replays)

    def crash(method, params):
        if "nomor 0" in params.get("text", ""):
            bot.popen.kill()
            return Refusal(502, "")
        return None

    telegram.fault = crash
    with bot:
        bot.popen.wait(180)
        bot.start().settle(telegram)
    assert ["nomor" in sent.text for sent in telegram.sent(1)] == [False, True, True]
    assert telegram.sent(1)[0].reply_to == poison["message_id"]


def test_the_webhook_takes_nothing_without_its_secret(tmp_path, telegram):
    settings = webhook_settings()
    with Bot(tmp_path, telegram, **settings) as bot, httpx.Client(trust_env=False) as client:
        secret = telegram.called("setWebhook")["secret_token"]
        update = {"update_id": 1, "message": telegram.message(1, text=two_sentences(1))}

        def post(given, body):
            headers = {"X-Telegram-Bot-Api-Secret-Token": given} if given else {}
            return client.post(settings["webhook_url"], json=body, headers=headers).status_code

        assert [post("", update), post("wrong", update), post(secret, [])] == [403, 403, 400]
        assert bot.unanswered() == 0
        assert [post(secret, update), post(secret, update)] == [200, 200]
        bot.settle(telegram)
        assert bot.stop() == 0
    assert len(telegram.sent(1)) == 1
