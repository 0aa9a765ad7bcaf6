import asyncio
import io
import os
import subprocess

import pytest

from bot.terminal import USER_ID, Terminal
from handlers.replies import Reply
from handlers.wording import Refusal
from tests.conversation.models import recording
from tests.runtime.running import LUGAS


@pytest.fixture
def type_in(world, tmp_path):
    screen = io.StringIO()
    terminal = Terminal(screen, lambda: world.conversation.words(USER_ID), tmp_path)

    def type_in(*lines):
        """What the last line brought onto the screen."""
        for line in lines:
            start = screen.tell()
            asyncio.run(world.conversation.handle(terminal.event(line), terminal))
        return screen.getvalue()[start:]

    return type_in


@pytest.mark.parametrize("typed", ["koreksi", "[Koreksi]", "3"])
def test_a_button_is_pressed_by_name_or_position(type_in, typed):
    assert "[Potong 1] [Gabung 1+2]" in type_in("Satu ya. Dua ya.", typed)


def test_only_brackets_reach_an_earlier_messages_button(type_in):
    type_in("Satu ya. Dua ya.", "Koreksi")
    assert "ditandai benar" in type_in("[Benar]")
    assert "satu kalimat" in type_in("Benar")


def test_the_line_after_a_prompt_is_its_reply(type_in):
    assert type_in("kapan ya", "/pisah", "Benar").startswith("1 kalimat\n1. Benar")
    assert "Kata tanya" in type_in("/transkrip", "kapan ya")


@pytest.mark.parametrize("shape", ["/berkas {}", "/file '{}'", "/transkrip {}", "{}"])
def test_a_file_is_sent_by_its_path(type_in, tmp_path, shape):
    path = tmp_path / "pesan suara.ogg"
    path.write_bytes(recording("Halo semua."))
    assert "0:00  Halo semua." in type_in(shape.format(path))


def test_a_missing_file_is_named_and_odd_text_is_no_path(type_in):
    with pytest.raises(Refusal, match="no_file"):
        type_in("/berkas hilang.ogg")
    assert "satu kalimat" in type_in("~siapa" + "a" * 5000 + ".x")


def test_saving_never_overwrites(type_in, tmp_path):
    (tmp_path / "dataku.json").write_text("mine")
    assert "dataku-2.json" in type_in("kapan ya", "/dataku")
    assert (tmp_path / "dataku.json").read_text() == "mine"


def test_text_cannot_drive_the_terminal(tmp_path):
    screen = io.StringIO()
    asyncio.run(Terminal(screen, None, tmp_path).send(Reply("a\x1b[2Jb")))
    assert "\x1b" not in screen.getvalue()


def test_piped_lines_get_answers_on_every_route_from_the_light_tier(tmp_path, voice_note):
    (tmp_path / "pesan.wav").write_bytes(voice_note)
    lines = [
        "Dr. Wati tiba pukul 08.15. Kapan rapatnya mulai?",
        "Benar",
        "Berapa harga tiketnya?",
        "Apabila hujan, warga melakukan pembayaran di aula.",
        "/bandingkan Harga beras naik.\\\r\nHarga beras turun.",
        "/berkas pesan.wav",
        "Subtitel SRT",
        "/statistik",
    ]
    environment = {name: value for name, value in os.environ.items() if "LUGAS_" not in name}
    # Nothing can be made under this cache, so no download starts.
    environment |= {"LUGAS_HOME": str(tmp_path / "home"), "LUGAS_CACHE": f"{os.devnull}/cache"}
    chat = subprocess.run(
        [*LUGAS, "chat"],
        input="\r\n".join(lines).encode("utf-8-sig"),
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        check=True,
    )
    screen = chat.stdout.decode()
    assert screen.startswith(
        "2 kalimat\n1. Dr. Wati tiba pukul 08.15.\n2. Kapan rapatnya mulai?  (pertanyaan: waktu)\n"
    )
    expected = (
        "ditandai benar",
        "pertanyaan: jumlah",
        "membayar",
        "Kedekatan",
        "0:00–",
        "untuk admin",
    )
    assert [words for words in expected if words not in screen] == []
    assert " --> " in (tmp_path / "transkrip.srt").read_text()
