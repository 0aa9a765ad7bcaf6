import time

from hypothesis import given
from hypothesis import strategies as st

from bot.settings import Settings
from bot.telegram import admission
from bot.telegram.admission import Admission, Refusal
from bot.telegram.limits import Window
from bot.telegram.updates import Origin
from handlers.events import Lane, Message
from handlers.replies import Notice
from tests.fake_telegram.people import FakeTelegram
from tests.runtime.running import Bot, two_sentences


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 6))))
def test_a_window_admits_exactly_what_its_rule_allows(steps):
    window, admitted, now = Window(3, 10), [], 0
    for key, pause in steps:
        now += pause
        recent = [when for who, when in admitted if who == key and when > now - 10]
        assert window.take(key, now) == (recent[0] + 10 - now if len(recent) == 3 else 0)
        if len(recent) < 3:
            admitted.append((key, now))


def refusal(gate, chat_id, lane):
    origin = Origin(chat_id, chat_id)
    return gate.refusal(Message(chat_id, chat_id, True, 1), origin, lane)


def test_a_full_queue_still_takes_a_newcomers_first_note():
    gate = Admission(Settings.load({}))
    for chat_id in range(1, admission.MOST_WAITING_IN_A_LANE + 1):
        gate.count_waiting(Lane.VOICE, chat_id, +1)
    assert refusal(gate, 1, Lane.VOICE) == Refusal(Notice.BUSY, 600)
    assert refusal(gate, 1, Lane.TEXT) is None
    assert refusal(gate, 9999, Lane.VOICE) is None


def test_one_chat_cannot_fill_the_queue():
    gate = Admission(Settings.load({}))
    gate.count_waiting(Lane.TEXT, 1, admission.MOST_WAITING_IN_A_CHAT)
    assert refusal(gate, 1, Lane.TEXT).notice is Notice.BUSY
    gate.count_waiting(Lane.TEXT, 1, -1)
    assert refusal(gate, 1, Lane.TEXT) is None


def test_send_limits_quotas_and_the_allow_list(tmp_path):
    crowd, flooder, slow, stranger, group = range(1, 71), 100, 101, 200, -300
    allowed = ",".join(map(str, [*crowd, flooder, slow, group]))
    settings = {"send_limits": "on", "messages_per_minute": 10, "allowed": allowed}
    with FakeTelegram(flood_limits=True) as telegram:
        for chat_id in crowd:
            telegram.say(chat_id, two_sentences(chat_id))
        flood = [telegram.say(flooder, two_sentences(n)) for n in range(20)]
        # These piled up while the bot was down, a minute apart.
        start = int(time.time()) - 3600
        backlog = [telegram.say(slow, two_sentences(n), date=start + 60 * n) for n in range(11)]
        outsider = telegram.say(stranger, two_sentences(1))
        member = telegram.say(group, f"/pisah {two_sentences(2)}", user=stranger)
        with Bot(tmp_path, telegram, **settings) as bot:
            bot.wait_until_healthy()
            bot.settle(telegram)

    assert telegram.violations == []
    assert all(len(telegram.sent(chat_id)) == 1 for chat_id in crowd)
    assert [len(telegram.replies(message)) for message in flood] == [1] * 11 + [0] * 9
    notice = telegram.reply(flood[10]).text
    assert "nomor" not in notice
    assert "menit" in notice or "detik" in notice
    assert all("nomor" in telegram.reply(message).text for message in [*backlog, member])
    assert "nomor" not in telegram.reply(outsider).text
