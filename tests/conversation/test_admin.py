from io import BytesIO

import pytest
from PIL import Image

from handlers.commands import COMMANDS, Audience
from handlers.learner import ChangedAnswer, Outcome, RetrainReport, Score
from nlp.tasks import Example
from tests.conversation.world import ADMIN

ADMIN_COMMANDS = [command for command in COMMANDS if command.audience is Audience.ADMIN]


def approve(world, *tasks):
    world.store.examples.add_approved((task, Example("teks", "label")) for task in tasks)


@pytest.mark.parametrize("command", ADMIN_COMMANDS, ids=lambda command: command.name)
def test_admin_commands_need_an_admin_in_private(command, world, sari, admin):
    for person in (sari, world.person(ADMIN, group=-5), world.person(None, group=-5)):
        assert "hanya untuk admin" in person.says(f"/{command.alias}").text
    assert world.rows("audit") == []
    assert "hanya untuk admin" not in admin.says(f"/{command.name}").text
    assert [(row["admin_id"], row["action"]) for row in world.rows("audit")] == [
        (ADMIN, f"/{command.name}")
    ]
    world.restart(admins=[])
    assert "hanya untuk admin" in admin.says(f"/{command.name}").text


def test_statistics(sari, budi, admin, world):
    for _ in range(3):
        budi.says("kapan libur")
    sari.presses(sari.says("kapan rapat"), "Koreksi", "Cara")
    world.db.execute("UPDATE interactions SET seconds = id / 100.0")
    summary, chart = admin.says("/statistik").messages
    assert "4 jawaban tercatat, untuk 2 orang" in summary.text
    assert "4 jawaban, 25% dikoreksi\nWaktu: median 20 ms, p95 40 ms" in summary.text
    assert "Antrean sekarang: 3\nMenunggu ditinjau: 1" in summary.text
    assert [count for _, count in world.jobs.jobs[-1].arguments["bars"]][-2:] in ([0, 4], [4, 0])
    assert Image.open(BytesIO(chart.reply.file.content)).format == "PNG"


def test_retraining_shows_progress_then_before_and_after(admin, world):
    scores = (Score("guard", 91.25, 92.0, 91.0), Score("held_out", 0, 100))
    changed = (ChangedAnswer("piro regane", "statement", "quantity"),)
    world.learner.report = RetrainReport(Outcome.PROMOTED, "v2", 10, scores, changed)
    said = admin.says("/latih Tanya")
    assert "0%" in said.history[0].text
    assert "/batal" in said.history[0].text
    [report] = said.messages
    assert "Versi v2 sekarang dipakai" in report.text
    assert "Contoh uji bawaan: 91,2 → 92,0 (model bawaan: 91,0)" in report.text
    assert "piro regane\n  Sebelum: bukan pertanyaan\n  Sesudah: jumlah" in report.text
    assert world.rows("audit")[-1]["action"] == "retrain question: promoted v2"


def test_retraining_with_no_name_takes_each_task_that_has_examples(admin, world):
    assert "/tinjau" in admin.says("/latih").text
    assert "tidak kenal tugas" in admin.says("/latih semua-orang").text
    approve(world, "voice", "split")
    world.learner.report = RetrainReport(Outcome.HARMS_GUARD_SET)
    assert admin.says("/latih").text.count("Ditolak") == 2
    world.learner.report = RetrainReport(Outcome.CANCELLED)
    admin.says("/latih")
    assert world.learner.retrained == ["split", "voice", "split"]


def test_cancelling(admin, world):
    assert "Tidak ada pelatihan" in admin.says("/batal").text
    world.learner.running = True
    assert "dihentikan" in admin.says("/batal").text


def test_versions_and_going_back(admin, sari, world):
    world.learner.history = {"question": ["v1", "v2"], "split": ["v1"]}
    assert "12 contoh (aktif)" in admin.says("/model").text
    choice = admin.says("/kembalikan")
    assert "hanya untuk admin" in sari.presses(choice, "Jenis pertanyaan").toasts[0]
    assert "versi v1" in admin.presses(choice, "Jenis pertanyaan").text
    assert "tidak berlaku" in admin.presses(choice, "Jenis pertanyaan").toasts[0]
    assert "versi bawaan" in admin.says("/rollback split").text
    assert "Tidak ada versi sebelumnya" in admin.says("/rollback split").text
    assert "Jenis pertanyaan: sekarang memakai versi bawaan" in admin.says("/kembalikan").text


def test_export(admin, world):
    approve(world, "question")
    files = [admin.says(text).last.reply.file for text in ("/ekspor", "/ekspor CSV")]
    assert [(file.name, file.content) for file in files] == [
        ("lugas-contoh.jsonl", b"jsonl"),
        ("lugas-contoh.csv", b"csv"),
    ]
    assert "/ekspor csv" in admin.says("/ekspor xls").text


@pytest.mark.parametrize("command", ["/kembalikan", "/kembalikan tanya"])
def test_a_replayed_rollback_goes_back_once(admin, world, command):
    world.learner.history = {"question": ["v1", "v2"]}
    message = admin.message(command)
    for _ in range(2):
        assert "versi v1" in admin.deliver(message).text
        world.restart()
    assert world.learner.history == {"question": ["v1"]}
