"""The real process with the encoder and Whisper, on the corpus's Opus recordings."""

from contextlib import ExitStack

import pytest
from filelock import FileLock

from nlp.corpus import read_jsonl
from nlp.encoder.files import ENCODER
from nlp.speech.whisper_files import whisper_model
from tests.fake_telegram.people import FakeTelegram
from tests.runtime.running import Bot, two_sentences


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, corpus):
    """A bot that answered one message while its downloads were under way, and now has them."""
    folder, cache = tmp_path_factory.mktemp("bot"), tmp_path_factory.mktemp("cache")
    downloads = {model.name: model.prepare() for model in (ENCODER, whisper_model())}
    with FakeTelegram() as fake, ExitStack() as running:
        with FileLock(cache / f"{ENCODER.name}.lock"):
            bot = running.enter_context(Bot(folder, fake, cache=cache))
            fake.reply(fake.say(1, two_sentences(1)))
            for name, path in downloads.items():
                (cache / name).symlink_to(path)
        bot.wait_for_log("The downloaded models are ready")
        yield fake, bot
    assert fake.violations == []


def recording(corpus, prefix):
    folder = corpus / "speech/dev"
    row = next(r for r in read_jsonl(folder / "manifest.jsonl") if r["file"].startswith(prefix))
    return (folder / row["file"]).read_bytes(), row["sentences"][0]["text"]


def test_the_light_tier_gives_way_to_the_downloads_with_no_restart(prepared, chat):
    telegram, bot = prepared
    telegram.reply(telegram.say(chat, two_sentences(2)))
    with bot.database() as db:
        query = "SELECT stand_in FROM interactions WHERE chat_id IN (1, ?) ORDER BY id"
        assert db.execute(query, [chat]).fetchall() == [(1,), (0,)]


def test_all_four_routes_are_answered_and_logged(prepared, corpus, chat):
    telegram, bot = prepared
    audio, spoken = recording(corpus, "common_voice")
    asked = [
        telegram.say(chat, "Dr. Wati tiba pukul 08.15. Rapat lalu dimulai."),
        telegram.say(chat, "Kapan rapatnya mulai?"),
        telegram.say(chat, "Warga diimbau untuk melakukan pembayaran sebelum Jumat."),
        telegram.speak(chat, audio),
    ]
    bot.settle(telegram)

    split, question, plain, voice = (telegram.reply(message).text for message in asked)
    assert "1. Dr. Wati tiba pukul 08.15.\n2. Rapat lalu dimulai." in split
    assert "waktu" in question.lower()
    assert "membayar" in plain
    assert "0:0" in voice
    assert any(word in voice.lower() for word in spoken.lower().split() if len(word) > 3)
    with bot.database() as db:
        logged = {task for (task,) in db.execute("SELECT task FROM interactions")}
    assert logged == {"split", "question", "simplify", "voice"}
    assert not any(audio[:200] in path.read_bytes() for path in bot.home.glob("lugas.db*"))


def test_a_long_note_shows_progress_and_cancelling_it_frees_the_worker(prepared, corpus, chat):
    telegram, bot = prepared
    worker = bot.worker("voice")
    progress = telegram.reply(telegram.speak(chat, recording(corpus, "mc_persian")[0]))
    assert "%" in progress.text
    telegram.press(progress, "Batal")
    following = telegram.speak(chat, recording(corpus, "common_voice")[0])
    bot.settle(telegram)
    assert "batal" in progress.text.lower()
    assert "0:0" in telegram.reply(following).text
    assert bot.worker("voice") == worker


def test_a_transcripts_buttons_send_a_picture_clips_and_subtitles(prepared, corpus, chat):
    telegram, bot = prepared
    reply = telegram.reply(telegram.speak(chat, recording(corpus, "common_voice")[0]))
    for label in ("Gambar", "per kalimat", "SRT"):
        telegram.press(reply, label)
    bot.settle(telegram)
    uploads = {sent.method: sent.upload for sent in telegram.sent(chat)}
    assert uploads["sendPhoto"].startswith(b"\x89PNG")
    assert uploads["sendVoice"].startswith(b"OggS")
    assert b" --> " in uploads["sendDocument"]
