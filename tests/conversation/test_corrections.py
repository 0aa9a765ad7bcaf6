import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from handlers.buttons import Action

TWO = "Wati sudah tiba. kapan rapat mulai"
HARD = "Apabila hujan turun, acara dilangsungkan di aula."
STALE = "tidak berlaku"


def proposals(world):
    return [(row["task"], row["text"], row["label"]) for row in world.rows("examples")]


def test_picking_a_type_survives_a_restart_and_awaits_approval(sari, world):
    said = sari.says("kapan rapat mulai")
    world.restart()
    assert "Terima kasih" in sari.presses(said, "Koreksi", "Cara").text
    assert proposals(world) == [("question", "kapan rapat mulai", "method")]
    assert world.approved() == []


def test_a_second_thought_replaces_the_first_and_right_withdraws_it(sari, world):
    said = sari.says("kapan rapat mulai")
    sari.presses(said, "Koreksi", "Cara")
    sari.presses(said, "Koreksi", "Bukan pertanyaan")
    assert proposals(world) == [("question", "kapan rapat mulai", "statement")]
    assert "ditandai benar" in sari.presses(said, "Benar").toasts[0]
    assert proposals(world) == []
    assert world.rows("interactions")[0]["verdict"] == "right"


def test_picking_a_relation(sari, world):
    sari.presses(sari.says("/bandingkan Harga naik.\nHarga turun."), "Koreksi", "Berlawanan")
    [row] = world.rows("examples")
    assert (row["text"], row["other"], row["label"]) == ("Harga naik.", "Harga turun.", "opposite")


def test_joining_and_cutting_text(sari, world):
    editor = sari.presses(sari.says(TWO), "Koreksi", "Gabung 1+2", "Potong 1", "mulai")
    assert proposals(world) == [("split", TWO, "Wati sudah tiba. kapan rapat\nmulai")]
    assert "2. mulai\n\nTerima kasih" in sari.presses(editor, "Selesai").text


def test_undoing_every_change_leaves_no_correction(sari, world):
    said = sari.presses(sari.says(TWO), "Koreksi", "Gabung 1+2", "Potong 1", "kapan", "Selesai")
    assert "tidak ada yang dikoreksi" in said.text
    assert proposals(world) == []


def test_a_cut_may_follow_a_stop_that_has_no_space(sari, world):
    sari.presses(sari.says("/pisah Sudah tiba.Mari mulai"), "Koreksi", "Potong 1", "Mari")
    assert proposals(world)[0][2] == "Sudah tiba.\nMari mulai"


def test_a_double_tap_does_not_join_twice(sari, world):
    editor = sari.presses(sari.says("Satu ya. Dua ya. Tiga ya."), "Koreksi")
    sari.presses(editor, "Gabung 1+2")
    assert STALE in sari.presses(editor, "Gabung 1+2").toasts[0]
    assert proposals(world)[0][2] == "Satu ya. Dua ya.\nTiga ya."


def test_every_sentence_and_word_of_a_long_text_can_be_reached(sari, world):
    text = "Satu ya. " * 11 + " ".join(f"k{number}" for number in range(60))
    later = "Berikutnya ›"
    editor = sari.presses(sari.says(text), "Koreksi", later, "Gabung 10+11")
    assert later not in editor.last.buttons
    sari.presses(editor, "Potong 11", later, later, "k59")
    lines = proposals(world)[0][2].split("\n")
    assert (lines[9], lines[-1]) == ("Satu ya. Satu ya.", "k59")


def test_cutting_a_voice_note_keeps_words_and_pauses(sari, world):
    editor = sari.presses(sari.speaks("Kami pulang besok kita rapat."), "Koreksi", "Potong 1")
    assert "2. 0:02 Besok kita rapat." in sari.presses(editor, "besok").text
    [row] = world.rows("examples")
    assert row["label"] == "Kami pulang.\nBesok kita rapat."
    assert len(json.loads(row["other"])) == 4


def test_a_better_simplification_and_a_plainer_word(sari, world):
    asked = sari.presses(sari.says(HARD), "Koreksi")
    world.restart()
    assert "Terima kasih" in sari.replies(asked, "Jika hujan turun, acara diadakan di aula.").text
    sari.replies(asked, "“dilangsungkan” -> diadakan")
    assert "tidak menemukan kata" in sari.replies(asked, "obligasi = surat utang").text
    assert proposals(world) == [
        ("simplify", HARD, "Jika hujan turun, acara diadakan di aula."),
        ("simplify", "dilangsungkan", "diadakan"),
    ]


def test_someone_elses_reply_to_the_prompt_is_no_correction(world):
    sari, budi = world.person(1, -5), world.person(2, -5)
    budi.replies(sari.presses(sari.says(f"/sederhanakan {HARD}"), "Koreksi"), "Acara batal.")
    assert proposals(world) == []


@pytest.mark.parametrize("label", ["Sederhanakan", "Benar", "Koreksi"])
def test_another_chats_button_data_reveals_nothing(sari, budi, label):
    refused = budi.presses(sari.says(TWO), label)
    assert STALE in refused.toasts[0]
    assert refused.messages == []


@pytest.mark.parametrize(
    "data", ["", "right", "x:1:", "right:٣:", f"right:{'9' * 30}:", "run:1:voice"]
)
def test_malformed_button_data_is_refused_politely(sari, data):
    sari.says(TWO)
    assert STALE in sari.deliver(sari.button_press(data)).toasts[0]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["", "!"]),
    st.sampled_from([action for action in Action if action not in (Action.PICTURE, Action.CLIPS)]),
    st.integers(-1, 8),
    st.sampled_from(
        ["", "0", "1.0.0", "99", "simplify", "split", "date", "opposite", "srt", "a.b"]
    ),
)
def test_forged_button_data_never_crashes_or_approves(world, sari, flag, action, number, detail):
    if not world.rows("interactions"):
        for text in ("halo", TWO, "kapan ya", HARD, "/bandingkan Aa\nBb"):
            sari.says(text)
        sari.speaks("Satu dua. Tiga.")
        sari.speaks("")
    assert len(sari.deliver(sari.button_press(f"{flag}{action}:{number}:{detail}", 1)).toasts) == 1
    assert world.approved() == []
