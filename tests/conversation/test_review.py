from handlers.replies import Style
from nlp.tasks import Example

ASKED = "kapan rapat mulai"


def correct(person, label, text=ASKED):
    return person.presses(person.says(text), "Koreksi", label)


def test_corrections_come_first_and_then_the_least_sure(sari, admin, world):
    sari.says("Saya suka kopi.")
    sari.says("pilih yang mana")
    sari.says("halo")
    sari.speaks("")
    correct(sari, "Cara")
    card = admin.says("/tinjau")
    assert card.text.endswith(f"{ASKED}\n\nJawaban model\nwaktu\n\nUsulan\ncara")
    card = admin.presses(card, "Setujui")
    assert "yakin 45%\n\npilih yang mana" in card.text
    card = admin.presses(card, "Tolak")
    assert "Saya suka kopi." in card.text
    assert "Tidak ada lagi" in admin.presses(card, "Setujui").text
    assert world.approved() == [
        ("question", ASKED, "method"),
        ("question", "Saya suka kopi.", "statement"),
    ]


def test_duplicates_are_merged_and_conflicts_shown(sari, budi, admin, world):
    correct(sari, "Cara")
    correct(sari, "Cara")
    correct(budi, "Cara", "Kapan  rapat mulai")
    correct(world.person(3), "Alasan")
    card = admin.says("/tinjau")
    assert "Usulan 1 (2 orang)\ncara\n\nUsulan 2\nalasan" in card.text
    assert "bertentangan" in card.text
    assert "Tidak ada lagi" in admin.presses(card, "Setujui 2").text
    assert world.approved() == [("question", ASKED, "reason")]


def test_a_new_approval_replaces_an_old_one_but_a_rejection_does_not(sari, admin, world):
    world.store.examples.add_approved([("question", Example(ASKED, "name"))])
    for decision, label in (("Tolak", "name"), ("Setujui", "method")):
        correct(sari, "Cara")
        card = admin.says("/tinjau")
        assert "Pernah disetujui\nnama" in card.text
        admin.presses(card, decision)
        assert world.approved() == [("question", ASKED, label)]


def test_a_logged_answer_is_shown_once_however_often_it_was_given(sari, budi, admin):
    for person in (sari, budi, sari):
        person.says(ASKED)
    assert "Tidak ada lagi" in admin.presses(admin.says("/tinjau"), "Tolak").text
    sari.says(ASKED)
    assert "Tidak ada lagi" in admin.says("/tinjau").text


def test_a_card_of_sentences_points_at_those_that_changed(sari, admin):
    sari.presses(sari.says("Satu ya. Dua ya. Tiga ya."), "Koreksi", "Gabung 2+3")
    card = admin.says("/tinjau").last
    assert "model\n• Dua ya.\n• Tiga ya.\n\nUsulan\n• Satu ya.\n• Dua ya. Tiga ya." in card.text
    assert card.styled(Style.BOLD)[-2:] == ["Usulan", "• Dua ya. Tiga ya."]


def test_a_skipped_item_comes_back_next_time(sari, admin):
    correct(sari, "Cara")
    correct(sari, "Cara", "kapan libur")
    card = admin.presses(admin.says("/tinjau"), "Lewati")
    assert "kapan libur" in card.text
    admin.presses(card, "Lewati")
    assert ASKED in admin.says("/tinjau").text


def test_a_label_changed_after_it_was_shown_is_not_approved(sari, admin, world):
    said = sari.says(ASKED)
    sari.presses(said, "Koreksi", "Cara")
    card = admin.says("/tinjau")
    sari.presses(said, "Koreksi", "Orang")
    assert "sudah ditinjau" in admin.presses(card, "Setujui").toasts[0]
    assert world.approved() == []


def test_an_admin_mends_every_kind_of_answer(sari, admin, world):
    def mend(*labels):
        admin.presses(admin.says("/tinjau"), "Perbaiki", *labels, "Setujui")

    correct(sari, "Cara")
    mend("Alasan")
    sari.says("Satu ya. Dua ya.")
    mend("Gabung 1+2", "Selesai")
    sari.says("/bandingkan Naik\nTurun")
    mend("Berlawanan")
    sari.speaks("Kami pulang besok rapat.")
    mend("Potong 1", "besok", "Selesai")
    sari.says("Apabila hujan, kami pulang.")
    asked = admin.presses(admin.says("/tinjau"), "Perbaiki")
    admin.presses(admin.replies(asked, "Kalau hujan, kami pulang."), "Setujui")
    assert [label for _, _, label in world.approved()] == [
        "reason",
        "Satu ya. Dua ya.",
        "opposite",
        "Kami pulang.\nBesok rapat.",
        "Kalau hujan, kami pulang.",
    ]
    sari.says("/lupakan")
    assert world.approved() == []


def test_review_buttons_check_rights_on_every_press(sari, admin, world):
    correct(sari, "Cara")
    card = admin.says("/tinjau")
    picker = admin.presses(card, "Perbaiki")
    world.restart(admins=[])
    for person in (sari, admin):
        for shown in (card, picker):
            for label in shown.last.buttons:
                assert "hanya untuk admin" in person.presses(shown, label).toasts[0]
    assert [(row["status"], row["label"]) for row in world.rows("examples")] == [
        ("pending", "method")
    ]


def test_an_old_card_does_not_approve_a_mended_label(sari, admin, world):
    correct(sari, "Cara")
    card = admin.says("/tinjau")
    admin.presses(card, "Perbaiki", "Alasan")
    assert "diubah" in admin.presses(card, "Setujui").toasts[0]
    assert world.approved() == []
