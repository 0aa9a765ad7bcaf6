import asyncio

import pytest

from handlers.commands import COMMANDS
from handlers.events import Attachment, InlineQuery, Lane, Media, Quoted
from handlers.replies import Activity, Notice, Style
from nlp import InputError, ModelUnavailableError

TWO = "Wati sudah tiba. kapan rapatnya mulai"
HARD = "Apabila hujan, kami pulang, lalu kami tidur."


def test_several_sentences_are_numbered_and_questions_tagged(sari, world):
    said = sari.says(TWO)
    assert said.text == (
        "2 kalimat\n1. Wati sudah tiba.\n2. kapan rapatnya mulai  (pertanyaan: waktu)"
    )
    assert list(said.last.buttons) == ["Sederhanakan", "Benar", "Koreksi"]
    assert (len(world.jobs.jobs), len(said.history), said.activities) == (1, 1, [])


@pytest.mark.parametrize(
    ("text", "route", "shown"),
    [
        ("halo kak", "greeting", "/bantuan"),
        ("kapan rapatnya mulai", "question", "Kata tanya: kapan\nKata benda utama: rapat"),
        ("pilih yang mana", "question", "Jenis pertanyaan: tempat atau nama"),
        (
            HARD,
            "simplify",
            "Jika hujan, kami pulang.\nLalu kami tidur.\n\nKata per kalimat: 12 → 6",
        ),
        ("Saya suka kopi.", "statement", "satu kalimat"),
        ("Ini kalimat rumit.", "simplify", "tanpa mengubah artinya"),
        ("/tanya Saya suka kopi.", "question", "bukan pertanyaan"),
        ("/SIMPLIFY@lugasbot\nSaya suka kopi.", "simplify", "Tidak ada yang saya ubah"),
        ("/pisah halo", "split", "1 kalimat"),
    ],
)
def test_the_routing_table(sari, world, text, route, shown):
    assert shown in sari.says(text).text
    assert [row["route"] for row in world.rows("interactions")] == [route]


def test_the_log_holds_the_whole_interaction_once_even_after_a_replay(sari, world):
    message = sari.message("kapan rapatnya mulai")
    assert sari.deliver(message).last.buttons == sari.deliver(message).last.buttons
    [row] = world.rows("interactions")
    assert (row["text"], row["task"]) == ("kapan rapatnya mulai", "question")
    assert (row["confidence"], row["model_version"]) == (0.95, "v7")
    assert '"type":"date"' in row["result"]
    assert row["seconds"] > 0


def test_markup_and_sql_stay_text(sari, world):
    text = "<b>*a*</b> {count} '); DROP TABLE interactions; -- ya. Lalu [x](y) 😀"
    said = sari.says(text)
    assert "1. <b>*a*</b> {count} '); DROP TABLE interactions; -- ya." in said.text
    assert world.rows("interactions")[0]["text"] == text


def test_a_lone_surrogate_is_answered(sari):
    assert "2 kalimat" in sari.says("Satu \ud83d dua. Tiga empat.").text


def test_a_long_reply_keeps_every_sentence(sari):
    said = sari.says("Kapan ya? " * 400)
    assert len(said.messages) > 3
    assert said.text.count("Kapan ya?  (pertanyaan: waktu)") == 400
    assert [bool(message.buttons) for message in said.messages][-2:] == [False, True]


def test_our_numbers_differ_from_those_of_a_list(sari):
    assert "[2] 1. Foto" in sari.says("Bawa ini:\n1. Foto\n2. Kartu").text


def test_simplifying_keeps_shape_and_adds_terms_and_cautions(sari):
    said = sari.says(f"/sederhanakan Pasal 5 obligasi rumit:\n- {HARD}\n- domisili")
    assert "rumit:\n\n- Jika hujan, kami pulang.\nLalu kami tidur.\n\n- alamat\n" in said.text
    assert "• obligasi: surat utang" in said.text
    assert "Ada bagian sulit" in said.text
    assert "teks aslinya" in said.text


def test_a_deletion_is_shown_between_its_neighbours(sari):
    changes = sari.presses(sari.says("Jembatan itu, yang dibangun dulu."), "Lihat perubahan")
    assert "1. itu, yang dibangun → itu dibangun\n" in changes.text


def test_changes_and_levels(sari):
    said = sari.says(HARD)
    assert sari.presses(said, "Lihat perubahan").text == (
        "2 perubahan\n\n1. Apabila → Jika\nKata sulit diganti kata sehari-hari.\n\n"
        "2. pulang, lalu kami → pulang. Lalu kami\nKalimat panjang dipecah."
    )
    light = sari.presses(said, "Ganti kata saja")
    assert "Jika hujan, kami pulang, lalu kami tidur." in light.text
    assert sari.presses(light, "Sederhanakan penuh").text == said.text


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("/bandingkan Rina naik kereta.\n\nRina naik kereta pagi.", None),
        ("/compare Rina naik kereta. Rina naik kereta pagi.", None),
        ("/bandingkan Rina naik kereta pagi.", Quoted(1, "Rina naik kereta.")),
        ("/bandingkan", Quoted(1, "Rina naik kereta.\nRina naik kereta pagi.")),
    ],
)
def test_comparing(sari, text, quoted):
    said = sari.says(text, reply_to=quoted)
    assert "Kalimat 2 memberi keterangan lebih banyak.\nKedekatan: 72 dari 100" in said.text
    assert "Hanya di kalimat 2: pagi" in said.text
    assert said.last.styled(Style.BOLD)[1:] == ["pagi"]


@pytest.mark.parametrize("text", ["Satu saja.", "Satu\nDua\nTiga"])
def test_comparing_needs_two(sari, text):
    assert "tepat dua kalimat" in sari.says(f"/bandingkan {text}").text


def test_a_command_works_on_the_message_that_it_replies_to(sari):
    assert "2 kalimat" in sari.says("/pisah", reply_to=Quoted(1, TWO)).text


def test_a_bare_command_asks_for_its_text_and_remembers_across_a_restart(sari, world):
    asked = sari.says("/pisah")
    assert asked.last.reply.asks_for_reply
    world.restart()
    assert "1 kalimat" in sari.replies(asked, "kapan rapatnya mulai").text


def test_what_cannot_be_read_gets_a_helpful_answer(sari, world):
    photo = Attachment(Media.OTHER)
    assert "stiker" in sari.says(attachment=photo).text
    assert "tidak menemukan kata" in sari.says("😀👍 !!").text
    assert "/bantuan" in sari.says("/entah").text
    assert world.jobs.jobs == []
    assert "2 kalimat" in sari.says(TWO, attachment=photo).text


def test_a_forwarded_command_does_not_run(sari, world):
    sari.says(TWO)
    sari.says("/lupakan", forwarded=True)
    assert world.rows("interactions")[0]["text"] == TWO


def test_lanes(sari, world):
    note = world.file(b"")
    lanes = [
        (sari.message(TWO), Lane.TEXT),
        (sari.message(attachment=note), Lane.VOICE),
        (sari.message("/transkrip", reply_to=Quoted(1, attachment=note)), Lane.VOICE),
        (sari.message("/batal"), Lane.IMMEDIATE),
        (sari.button_press("right:1:"), Lane.IMMEDIATE),
    ]
    assert [world.conversation.lane(event) for event, _ in lanes] == [lane for _, lane in lanes]


def test_help_lists_the_commands_that_the_reader_may_use(sari, admin):
    assert all(f"/{command.name} " in admin.says("/help").text for command in COMMANDS[1:])
    assert "/latih" not in sari.says("/bantuan").text


def test_english_is_a_choice_of_each_person(sari, budi):
    assert "Language: English" in sari.presses(sari.says("/settings"), "English").text
    assert "(question: time)" in sari.says(TWO).text
    assert "1 sentence\n" in sari.says("/split satu").text
    assert "/simplify" in sari.says("/bantuan").text
    assert "2 kalimat" in budi.says(TWO).text


def test_the_reply_says_when_the_light_tier_stood_in(sari, world):
    assert "model ringan" not in sari.says(TWO).text
    world.jobs.engine = "light"
    assert "model ringan" in sari.says(TWO).text


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (InputError("", "too_long"), "terlalu panjang"),
        (InputError("", "never_heard_of"), "tidak bisa saya olah"),
        (ModelUnavailableError(), "belum siap"),
    ],
)
def test_a_models_refusal_is_worded(sari, world, monkeypatch, error, shown):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(world.jobs.models["split"], "predict", refuse)
    assert shown in sari.says(TWO).text


def test_slow_work_shows_typing(sari, world):
    channel = sari.channel()

    async def wait_for_typing():
        world.jobs.gate = asyncio.Event()
        answering = asyncio.create_task(world.conversation.handle(sari.message(TWO), channel))
        while not channel.activities:
            await asyncio.sleep(0.01)
        world.jobs.gate.set()
        await answering

    asyncio.run(asyncio.wait_for(wait_for_typing(), 60))
    assert channel.activities == [Activity.TYPING]


def test_inline_mode_offers_both_tasks_and_logs_nothing(sari, world):
    plain, split = sari.deliver(InlineQuery(sari.id, f"{HARD} Sudah.")).inline
    assert plain.text == "Jika hujan, kami pulang.\nLalu kami tidur.\nSudah."
    assert split.text == f"1. {HARD}\n2. Sudah."
    assert "teks aslinya" in sari.deliver(InlineQuery(sari.id, f"Pasal 1: {HARD}")).inline[0].text
    assert sari.deliver(InlineQuery(sari.id, " ")).inline == []
    assert world.rows("interactions") == []


def test_a_notice_says_when_to_come_back(sari, world):
    channel = sari.channel()
    for event in (sari.message(TWO), sari.button_press("x")):
        asyncio.run(world.conversation.notify(event, channel, Notice.OVER_QUOTA, 130))
    assert "3 menit" in channel.text
    assert channel.toasts == [channel.text]


@pytest.mark.parametrize("command", ["/pisah.", "/pisah!", "/pisah dong kak", "/pisah, tolong ya"])
def test_a_polite_or_punctuated_command_works_on_the_quoted_message(sari, command):
    assert "2. kapan" in sari.says(command, reply_to=Quoted(1, TWO)).text


def test_an_argument_wins_over_the_quoted_message(sari):
    assert "1. apa kabar" in sari.says("/pisah,apa kabar", reply_to=Quoted(1, TWO)).text


def test_each_of_several_questions_gets_its_type(sari):
    said = sari.says("/tanya Kapan mulai? Di mana?")
    assert "(pertanyaan: waktu)\n2. Di mana?  (pertanyaan: tempat)" in said.text
