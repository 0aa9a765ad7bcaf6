import asyncio
import json

import pytest

from bot.store.inbox import Inbox, Letter
from bot.store.interactions import DAY_SECONDS
from handlers import logbook
from handlers.events import Quoted

SECRET = "kapan rahasiaku terbongkar"


def on_disk(world):
    return b"".join(path.read_bytes() for path in world.home.iterdir())


def stop_logging(person):
    person.presses(person.says("/pengaturan"), "Matikan pencatatan")


@pytest.mark.parametrize("command", ["/start", "/privasi"])
def test_people_are_told_what_is_kept(sari, command):
    text = sari.says(command).text
    assert "90 hari" in text
    assert "Admin bot bisa membacanya" in text


def test_with_logging_off_nothing_is_stored_and_buttons_work_for_a_while(sari, world, monkeypatch):
    stop_logging(sari)
    said = sari.says(SECRET)
    assert "1 kalimat" in sari.presses(said, "Pisah kalimat").text
    sari.presses(said, "Benar")
    assert b"rahasiaku" not in on_disk(world)
    monkeypatch.setattr(logbook, "UNLOGGED_SECONDS", -1)
    assert "tidak berlaku" in sari.presses(said, "Pisah kalimat").toasts[0]


def test_with_logging_off_a_correction_is_kept_only_after_saying_so(sari, world):
    stop_logging(sari)
    picker = sari.presses(sari.says(SECRET), "Koreksi")
    assert "disimpan dan bisa dibaca admin" in picker.text
    sari.presses(picker, "Cara")
    assert [row["label"] for row in world.rows("examples")] == ["method"]


def test_quoted_words_follow_their_authors_wishes(sari, budi, world):
    asker, quoted = world.person(budi.id, group=-5), Quoted(1, SECRET, user_id=sari.id)
    asker.presses(asker.says("/tanya", reply_to=quoted), "Pisah kalimat")
    assert str(budi.id) not in sari.says("/dataku").last.reply.file.content.decode()
    stop_logging(sari)
    sari.says("/lupakan")
    said = asker.says("/tanya", reply_to=quoted)
    assert "orang lain" in asker.presses(said, "Koreksi").toasts[0]
    assert b"rahasiaku" not in on_disk(world)


def test_a_person_gets_their_own_data_and_no_one_elses(sari, budi):
    assert "tidak menyimpan data" in sari.says("/dataku").text
    sari.presses(sari.says(SECRET), "Koreksi", "Cara")
    budi.says("kapan gajian")
    data = json.loads(sari.says("/dataku").last.reply.file.content)
    assert [row["text"] for row in data["interactions"]] == [SECRET]
    assert data["interactions"][0]["result"]["type"] == "date"
    assert [row["label"] for row in data["examples"]] == ["method"]


def test_forgetting_leaves_no_byte_in_any_file(sari, budi, admin, world):
    for number in range(40):
        sari.says(f"{SECRET} {number} {'panjang ' * number * 20}")
        budi.says(f"kapan gajian {number}")
    said = sari.says(SECRET)
    sari.presses(said, "Koreksi", "Cara")
    admin.presses(admin.says("/tinjau"), "Setujui")
    sari.says("/pisah")
    sari.presses(sari.says("/pengaturan"), "English")
    Inbox(world.db).add([Letter(1, sari.id, {"text": SECRET, "from": sari.id})])
    assert b"rahasiaku" in on_disk(world)

    assert "erased" in sari.says("/lupakan").text

    for trace in (b"rahasiaku", str(sari.id).encode(), sari.id.to_bytes(4)):
        assert trace not in on_disk(world)
    assert world.approved() == []
    assert len(world.rows("interactions")) == 40
    assert "tidak berlaku" in sari.presses(said, "Pisah kalimat").toasts[0]


def test_forgetting_does_not_turn_logging_back_on(sari, world):
    stop_logging(sari)
    said = sari.says(SECRET)
    assert "tetap mati" in sari.says("/lupakan").text
    assert "tidak berlaku" in sari.presses(said, "Pisah kalimat").toasts[0]
    sari.says(SECRET)
    assert world.rows("interactions") == []


def test_work_in_hand_is_not_logged_after_forgetting(sari, world):
    async def forget_midway():
        world.jobs.gate = asyncio.Event()
        slow = asyncio.create_task(world.conversation.handle(sari.message(SECRET), sari.channel()))
        await asyncio.sleep(0.02)
        await world.conversation.handle(sari.message("/lupakan"), sari.channel())
        world.jobs.gate.set()
        await slow

    asyncio.run(forget_midway())
    assert world.rows("interactions") == []


def test_an_approved_word_does_not_keep_the_sentence_that_it_came_from(sari, admin, world):
    sari.replies(sari.presses(sari.says("Apabila rahasiaku bocor."), "Koreksi"), "bocor = tersebar")
    admin.presses(admin.says("/tinjau"), "Setujui")
    assert world.approved() == [("simplify", "bocor", "tersebar")]
    assert "rahasiaku" not in str(world.rows("examples"))


def test_only_approved_examples_outlive_ninety_days(sari, admin, world):
    def age(days):
        for table in ("interactions", "examples", "prompts"):
            world.db.execute(f"UPDATE {table} SET created_at = created_at - {days * DAY_SECONDS}")
        world.store.expire()

    for text in (SECRET, "kapan libur"):
        sari.presses(sari.says(text), "Koreksi", "Cara")
    sari.says("/pisah")
    admin.presses(admin.says("/tinjau"), "Setujui")
    age(89)
    assert len(world.rows("interactions")) == len(world.rows("examples")) == 2
    age(2)
    assert world.rows("interactions") == world.rows("prompts") == []
    assert [row["text"] for row in world.rows("examples")] == [SECRET]


def test_only_what_was_sent_after_forgetting_is_logged_when_its_turn_comes(sari, world):
    queued, forget, later = map(sari.message, (SECRET, "/lupakan", "kapan libur"))
    for message in (forget, later, queued):
        sari.deliver(message)
    assert [row["text"] for row in world.rows("interactions")] == ["kapan libur"]


def test_expired_and_answered_text_leaves_the_files(sari, world):
    sari.says(SECRET)
    inbox = Inbox(world.db)
    inbox.add([Letter(1, sari.id, {"text": SECRET})])
    inbox.finish(1)
    world.db.execute(f"UPDATE interactions SET created_at = created_at - {91 * DAY_SECONDS}")
    world.store.expire()
    assert b"rahasiaku" not in on_disk(world)
