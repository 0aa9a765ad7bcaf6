import asyncio

import pytest

from handlers import live
from handlers.events import Lane, Media, Quoted
from handlers.replies import MAX_DOWNLOAD_BYTES, FileKind, Style
from tests.conversation.models import recording

NOTE = "Apabila hujan kami pulang. Kapan rapat DIMULAI?"
LONG = " ".join(f"Ini kalimat nomor {number} dari rekaman yang panjang." for number in range(200))


def test_a_note_gets_timed_sentences_and_its_audio_is_not_kept(sari, world):
    said = sari.speaks(NOTE)
    assert said.text == (
        "2 kalimat · 0:07\n0:00  Apabila hujan kami pulang.\n"
        "0:04  Kapan rapat DIMULAI(?)?  (pertanyaan: waktu)\n\n"
        "Tanda (?) berarti saya ragu. Kata lain pun bisa salah dengar."
    )
    assert len(said.history) == 1
    assert world.jobs.jobs[0].lane is Lane.VOICE
    [row] = world.rows("interactions")
    assert (row["route"], row["text"], row["file_id"]) == ("voice", NOTE, "file0")


def test_audio_sent_as_a_file_is_heard(sari, world):
    for claims in ({"name": "rapat.MP3"}, {"name": "rapat", "mime_type": "video/mp4"}):
        file = world.file(recording(NOTE), Media.DOCUMENT, **claims)
        assert "0:04" in sari.says(attachment=file).text


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, "tidak mendengar"),
        ({"language": "en"}, "bukan bahasa Indonesia"),
        ({"text": "Good morning.", "language": "en"}, "bukan bahasa Indonesia"),
        ({"error": "too_long"}, "30 menit"),
        ({"error": "truncated"}, "terpotong"),
        ({"error": "empty"}, "kosong"),
        ({"error": "corrupt"}, "rusak"),
    ],
)
def test_a_note_that_cannot_be_written_out_gets_the_reason(sari, options, shown):
    assert shown in sari.speaks(**options).text


def test_a_huge_file_is_refused_without_fetching_it(sari, world):
    file = world.file(b"", size_bytes=MAX_DOWNLOAD_BYTES + 1)
    world.files.clear()
    assert "20 MB" in sari.says(attachment=file).text


def test_without_whisper_the_times_come_with_an_explanation(sari, world):
    world.jobs.engine = "light"
    said = sari.speaks(NOTE)
    assert "0:00–0:03\n0:04–0:06" in said.text
    assert "masih disiapkan" in said.text
    assert "Sederhanakan" not in said.last.buttons
    assert "3. 0:04–0:06" in sari.presses(said, "Koreksi", "Potong 1", "0:02").text


def test_a_long_note_streams_then_folds_with_nothing_lost(sari, monkeypatch):
    monkeypatch.setattr(live, "UPDATE_SECONDS", 0)
    said = sari.speaks(LONG, steps=4)
    halfway = next(shown for shown in said.history if "50%" in shown.text)
    assert "nomor 99 " in halfway.text
    assert list(halfway.buttons) == ["Batal"]
    folded = "\n".join(text for shown in said.messages for text in shown.styled(Style.FOLDED))
    assert [int(line.split()[4]) for line in folded.split("\n")] == list(range(200))
    assert "%" not in said.text
    assert [len(shown.buttons) for shown in said.messages] == [0, 0, 7]


def test_only_the_asker_can_cancel(world):
    sari, budi = world.person(1, group=-5), world.person(2, group=-5)
    message = sari.message("/transkrip", attachment=world.file(recording(LONG, steps=2)))
    channel, budis = sari.channel(), budi.channel()

    async def cancel_midway():
        world.jobs.gate = asyncio.Event()
        listening = asyncio.create_task(world.conversation.handle(message, channel))
        while not channel.messages:
            await asyncio.sleep(0)
        data = channel.last.buttons["Batal"]
        await world.conversation.handle(budi.button_press(data), budis)
        await asyncio.sleep(0)
        assert not listening.done()
        await world.conversation.handle(sari.button_press(data), sari.channel())
        await listening

    asyncio.run(asyncio.wait_for(cancel_midway(), 60))
    assert "bukan Anda" in budis.toasts[0]
    assert "nomor 99 " in channel.text
    assert "Sedang" not in channel.text
    assert channel.text.endswith("Dibatalkan.")
    assert not channel.last.buttons


def test_a_simplified_transcript_keeps_its_times_and_its_doubt(sari):
    plain = sari.presses(sari.speaks(NOTE), "Sederhanakan")
    for said in (plain, sari.presses(plain, "Ganti kata saja")):
        assert "0:00  Jika hujan kami pulang.\n0:04  Kapan rapat DIMULAI(?)?" in said.text
        assert "salah saya dengar" in said.text


def test_subtitles_follow_the_askers_correction(sari):
    said = sari.speaks(NOTE)
    srt = sari.presses(said, "Subtitel SRT").last.reply.file
    assert srt.name == "transkrip.srt"
    assert srt.content.startswith(b"1\n00:00:00,000 --> 00:00:03,800\nApabila hujan kami pulang.")
    sari.presses(said, "Koreksi", "Gabung 1+2")
    vtt = sari.presses(said, "Subtitel VTT").last.reply.file.content
    assert (vtt[:6], vtt.count(b"-->")) == (b"WEBVTT", 1)


def test_clips_come_ten_at_a_time(sari, monkeypatch):
    def clips(audio, sentences):
        return (sentence.text.encode() for sentence in sentences)

    monkeypatch.setattr("nlp.speech.clips.clips", clips)
    first = sari.presses(
        sari.speaks(" ".join(["Ya sudah."] * 11 + ["Habis."])), "Suara per kalimat"
    )
    assert [shown.reply.file.kind for shown in first.messages] == [FileKind.VOICE] * 10
    rest = sari.presses(first, "Lanjut (2 lagi)")
    assert (rest.last.text, rest.last.reply.file.content) == ("12/12 · 0:22  Habis.", b"Habis.")
    assert not rest.last.buttons


@pytest.mark.parametrize("text", ["/transkrip rekaman rapat tadi", "@LugasBot tolong dong"])
def test_words_after_a_request_do_not_hide_the_quoted_note(world, text):
    quoted = Quoted(1, attachment=world.file(recording(NOTE)))
    assert "0:04" in world.person(1, group=-5).says(text, reply_to=quoted).text
