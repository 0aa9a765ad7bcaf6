"""One running bot, under faults from Telegram, its workers and its database."""

import contextlib
import resource

import psutil
import pytest

from tests.fake_telegram.rules import Refusal
from tests.fake_telegram.server import HANG_UP, TOKEN
from tests.runtime.running import eventually, promote, two_sentences

TOO_MANY = Refusal(429, "Too Many Requests: retry after 1", retry_after=1)
BAD_GATEWAY = Refusal(502, "Bad Gateway")


def sends_to(telegram, chat):
    return [c for c in telegram.calls if c.method == "sendMessage" and c.params["chat_id"] == chat]


def test_passing_faults_are_retried_and_order_is_kept(live, chat):
    telegram, bot = live
    telegram.fail("sendMessage", TOO_MANY, BAD_GATEWAY, Refusal(HANG_UP, ""), Refusal(500, "Oops"))
    asked = [telegram.say(chat, two_sentences(n))["message_id"] for n in range(5)]
    bot.settle(telegram)
    assert [sent.reply_to for sent in telegram.sent(chat)] == asked
    first, second, *_ = sends_to(telegram, chat)
    assert second.time - first.time >= TOO_MANY.parameters["retry_after"]


@pytest.mark.parametrize("method", ["getUpdates", "getFile", "download"])
def test_fetching_is_retried(live, chat, voice_note, method):
    telegram, bot = live
    telegram.fail(method, BAD_GATEWAY, BAD_GATEWAY)
    message = telegram.speak(chat, voice_note)
    bot.settle(telegram)
    assert "0:0" in telegram.reply(message).text


def test_a_403_is_not_retried(live, chat):
    telegram, bot = live
    telegram.methods.blocked.add(chat)
    telegram.say(chat, two_sentences(1))
    bot.settle(telegram)
    assert [call.status for call in sends_to(telegram, chat)] == [403]


def test_a_400_is_not_retried_and_the_sender_is_told(live, chat):
    telegram, bot = live
    telegram.fail("sendMessage", Refusal(400, "Bad Request: no"))
    telegram.say(chat, two_sentences(1))
    bot.settle(telegram)
    assert ["nomor" in call.params["text"] for call in sends_to(telegram, chat)] == [True, False]


def test_a_chat_that_must_wait_holds_up_no_other(live, chat):
    telegram, _ = live
    telegram.fault = lambda method, params: TOO_MANY if params.get("chat_id") == chat else None
    held = [telegram.say(chat, two_sentences(n)) for n in range(30)]
    telegram.reply(telegram.say(chat + 10_000, two_sentences(1)))
    assert not any(map(telegram.replies, held))


def test_an_update_that_comes_twice_or_cannot_be_read_harms_nothing(live, chat):
    telegram, bot = live
    update = telegram.push(message=telegram.message(chat, text=two_sentences(1)))
    bot.settle(telegram)
    telegram.check_spec = False
    broken = telegram.push(message={"text": "no chat", "date": "never"})
    telegram.check_spec = True
    bot.wait_for_log(f"Update {broken['update_id']} cannot be read")
    bot.settle(telegram)
    bot.stop()
    telegram.queue(update)
    twice = telegram.push(message=telegram.message(chat, text=two_sentences(2)))
    telegram.queue(twice)
    bot.start().wait_until_healthy()
    bot.settle(telegram)
    assert len(telegram.sent(chat)) == 2


def test_slow_voice_holds_up_neither_text_nor_buttons_and_chats_take_turns(live, chat, voice_note):
    telegram, bot = live
    other = chat + 10_000
    with bot.stalled("voice"):
        notes = [telegram.speak(chat, voice_note) for _ in range(6)]
        single = telegram.speak(other, voice_note)
        reply = telegram.reply(telegram.say(chat, two_sentences(1)))
        telegram.press(reply, "Sederhanakan")
        telegram.wait_for(lambda: len(telegram.sent(chat)) == 2)
        eventually(lambda: bot.metric("lugas_jobs_waiting") == 2)
    bot.settle(telegram)
    order = [telegram.reply(note).message_id for note in notes]
    assert order == sorted(order)
    assert telegram.reply(single).message_id < order[2]


def test_a_job_survives_its_workers_death(live, chat):
    telegram, bot = live
    with bot.stalled("text") as worker:
        message = telegram.say(chat, two_sentences(1))
        eventually(lambda: bot.metric("lugas_jobs_waiting") == 1)
        worker.kill()
    assert "nomor 1" in telegram.reply(message).text


def test_a_job_that_keeps_killing_its_worker_is_set_aside(live, chat, voice_note):
    telegram, bot = live
    with bot.stalled("voice") as worker:
        message = telegram.speak(chat, voice_note)
        eventually(lambda: bot.metric("lugas_jobs_waiting") == 1)
        worker.kill()

    def answered_or_kill_again():
        # A new worker gets the job at once, and needs a good while to load what the job needs.
        if bot.get("/health").json()["workers"] and not telegram.replies(message):
            with contextlib.suppress(psutil.NoSuchProcess):
                bot.worker("voice").kill()
        return telegram.replies(message)

    eventually(answered_or_kill_again)
    assert "0:0" not in telegram.reply(message).text
    assert "0:0" in telegram.reply(telegram.speak(chat, voice_note)).text


def test_a_locked_database_confirms_nothing_and_loses_nothing(live, chat):
    telegram, bot = live
    with bot.database() as db:
        db.execute("BEGIN IMMEDIATE")
        message = telegram.say(chat, two_sentences(1))
        eventually(lambda: not bot.get("/health").json()["database"])
        assert bot.get("/health").status_code == 503
        assert len(telegram.unconfirmed) == 1
    assert "nomor 1" in telegram.reply(message).text


def test_a_disk_that_fills_in_mid_job_loses_nothing(live, chat):
    telegram, bot = live
    process, faults = bot.family()[0], bot.metric("lugas_storage_faults_total")
    unlimited = process.rlimit(resource.RLIMIT_FSIZE)
    with bot.stalled("text"):
        asked = [telegram.say(chat, two_sentences(1))]
        eventually(lambda: not telegram.unconfirmed)
        process.rlimit(resource.RLIMIT_FSIZE, (0, unlimited[1]))
    try:
        asked.append(telegram.say(chat, two_sentences(2)))
        eventually(lambda: bot.metric("lugas_storage_faults_total") > faults + 1)
        assert len(telegram.unconfirmed) == 1
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, unlimited)
    bot.settle(telegram)
    assert [sent.reply_to for sent in telegram.sent(chat)] == [m["message_id"] for m in asked]


def test_neither_the_token_nor_a_users_words_are_logged(live, chat, voice_note):
    telegram, bot = live
    telegram.fail("download", Refusal(404, "Not Found"))
    telegram.say(chat, "Kata sandi saya kuda nil. Jangan bilang.")
    telegram.speak(chat, voice_note)
    bot.settle(telegram)
    secret = TOKEN.partition(":")[2]
    assert not any(words in bot.log + bot.get("/metrics").text for words in (secret, "kuda nil"))
    assert not any(secret.encode() in path.read_bytes() for path in bot.home.glob("lugas.db*"))
    assert secret not in str(bot.worker("text").environ())


def test_a_model_is_swapped_under_load_with_no_restart(live, chat):
    telegram, bot = live
    worker = bot.worker("text")
    asked = [telegram.say(chat, two_sentences(n)) for n in range(40)]
    telegram.reply(asked[0])
    promote(bot.home, "split", "swapped")
    asked.append(telegram.say(chat, two_sentences(40)))
    bot.settle(telegram)
    assert [sent.reply_to for sent in telegram.sent(chat)] == [m["message_id"] for m in asked]
    assert bot.versions_logged()[-1] == "swapped"
    assert bot.worker("text") == worker
