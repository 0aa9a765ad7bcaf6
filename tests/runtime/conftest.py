import itertools
import subprocess

import pytest

from tests.fake_telegram.people import FakeTelegram
from tests.runtime.running import Bot

_chat_ids = itertools.count(100)


@pytest.fixture
def telegram():
    with FakeTelegram() as fake:
        yield fake
    assert fake.violations == []


@pytest.fixture
def chat():
    """A private chat that no other test has used."""
    return next(_chat_ids)


@pytest.fixture(scope="package")
def _shared(tmp_path_factory):
    with FakeTelegram() as fake, Bot(tmp_path_factory.mktemp("bot"), fake, admins=7) as bot:
        bot.wait_until_healthy()
        yield fake, bot


@pytest.fixture
def live(_shared):
    """One fake Telegram and one running bot, on the light tier, for tests that can share them."""
    fake, bot = _shared
    yield fake, bot
    fake.fault = lambda method, params: None
    bot.settle(fake)
    violations, fake.violations = fake.violations, []
    assert violations == []


@pytest.fixture(scope="session")
def voice_note(tmp_path_factory):
    path = tmp_path_factory.mktemp("speech") / "note.wav"
    words = "Selamat pagi semuanya. Rapat dimulai jam delapan."
    subprocess.run(["espeak-ng", "-v", "id", "-w", path, words], check=True)
    return path.read_bytes()
