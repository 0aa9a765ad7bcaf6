"""Each kind of reply, from the real process to a fake Telegram that enforces the API's rules."""

from tests.fake_telegram.people import FakeTelegram
from tests.runtime.running import Bot

ADMIN, SARI = 7, 8


def test_corrections_files_and_erasure_keep_telegrams_rules(tmp_path, voice_note):
    with FakeTelegram() as telegram, Bot(tmp_path, telegram, admins=ADMIN) as bot:
        heard = telegram.reply(telegram.speak(SARI, voice_note))
        for label, method in (
            ("Gambar", "sendPhoto"),
            ("per kalimat", "sendVoice"),
            ("SRT", "sendDocument"),
        ):
            telegram.press(heard, label)
            assert int(telegram.called(method)["chat_id"]) == SARI

        plain = telegram.reply(
            telegram.say(SARI, "/sederhanakan Apabila 😀 hujan, rahasiaku bocor.")
        )
        telegram.press(plain, "Koreksi")
        prompt = telegram.seen(SARI, "Balas pesan ini")
        bot.settle(telegram)
        telegram.say(SARI, "bocor = tersebar", reply_to_message=prompt.as_message())
        telegram.seen(SARI, "Admin akan meninjau")

        telegram.say(ADMIN, "/tinjau")
        telegram.press(telegram.seen(ADMIN, "tersebar"), "Setujui")
        bot.settle(telegram)
        telegram.say(ADMIN, "/statistik")
        telegram.seen(ADMIN, "Contoh yang disetujui: 1")

        telegram.say(SARI, "/lupakan")
        telegram.seen(SARI, "sudah dihapus")
        bot.settle(telegram)
        kept = b"".join(path.read_bytes() for path in bot.home.glob("lugas.db*"))

    assert b"rahasiaku" not in kept
    assert b"tersebar" not in kept
    assert telegram.violations == []
