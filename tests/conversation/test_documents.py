import pytest

from handlers import live
from handlers.events import Lane, Media, Quoted
from handlers.work import documents
from nlp.tasks import TASKS

TEXT = "Pasal 1 tentang obligasi. Apabila hujan, kami pulang.\r\n\r\nSudah selesai.\r\n"


def document(world, text=TEXT, name="aturan.txt"):
    return world.file(text.encode("utf-16"), Media.DOCUMENT, name)


def content(said):
    return said.last.reply.file.content.decode()


def test_a_document_is_split_into_a_file_and_its_text_is_not_logged(sari, world):
    said = sari.says(attachment=document(world, name="../x/aturan.txt"))
    assert (said.text, said.last.reply.file.name) == (
        "3 kalimat, satu per baris",
        "aturan-kalimat.txt",
    )
    assert content(said) == (
        "Pasal 1 tentang obligasi.\nApabila hujan, kami pulang.\n\nSudah selesai.\n"
    )
    assert world.jobs.jobs[0].lane is Lane.VOICE
    assert "hujan" not in str(world.rows("interactions"))


def test_a_button_a_caption_or_a_reply_simplifies_it(sari, world):
    file = document(world)
    for said in (
        sari.presses(sari.says(attachment=file), "Sederhanakan"),
        sari.says("/sederhanakan", attachment=file),
        sari.says("/sederhanakan", reply_to=Quoted(1, attachment=file)),
    ):
        assert "Jika hujan, kami pulang.\n\nSudah selesai.\n" in content(said)
        assert "obligasi: surat utang" in content(said)
        assert "teks aslinya" in content(said)
        assert "teks aslinya" in said.text


def test_a_hard_wrapped_sentence_is_simplified_whole(sari, world):
    world.jobs.models["split"], world.jobs.engine = TASKS["split"].load(), "light"
    shape = "{} hujan turun deras pada sore hari, kami{}pulang ke rumah.\nBawa:\n- Foto\n- Kartu\n"
    text, whole = shape.format("Apabila", "\n"), shape.format("Jika", " ")
    assert content(sari.says("/sederhanakan", attachment=document(world, text))) == whole
    assert whole in sari.says(f"/sederhanakan {text}").text


@pytest.mark.parametrize("command", ["/pisah", "/sederhanakan"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_long_document_shows_progress_and_keeps_its_shape(sari, world, monkeypatch, command, gap):
    monkeypatch.setattr(documents, "_REPORT_SECONDS", -1)
    monkeypatch.setattr(live, "UPDATE_SECONDS", 0)
    text = gap.join(f"Ini baris ke-{number} saja." for number in range(500)) + "\n"
    said = sari.says(command, attachment=document(world, text))
    assert content(said) == text
    assert sum("Batal" in shown.buttons for shown in said.history) > 2
    assert said.messages[0].text == "Selesai."


@pytest.mark.parametrize(
    ("command", "text", "name", "shown"),
    [
        ("", TEXT, "tabel.xlsx", ".docx"),
        ("", " \n", "kosong.txt", "tidak menemukan teks"),
        ("/sederhanakan", "Ya. " * 30_000, "buku.txt", "100 ribu"),
        ("/tanya", TEXT, "aturan.txt", "/pisah"),
    ],
    ids=["format", "empty", "long", "task"],
)
def test_a_document_that_cannot_be_used_gets_the_reason(sari, world, command, text, name, shown):
    assert shown in sari.says(command, attachment=document(world, text, name)).text
