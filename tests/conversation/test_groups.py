import pytest

from handlers.events import Attachment, ChatChange, Media, Quoted

GROUP = -100
TWO = "Wati sudah tiba. Kami mulai."


@pytest.fixture
def member(world):
    return world.person(1, GROUP)


@pytest.fixture
def owner(world):
    world.group_admins.add(2)
    return world.person(2, GROUP)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (TWO, {}),
        (f"/pisah@OtherBot {TWO}", {}),
        ("/cuaca", {}),
        (f"@LugasBotPalsu {TWO}", {}),
        (f"tulis ke a@lugasbot {TWO}", {}),
        (f"/pisah {TWO}", {"forwarded": True}),
        (TWO, {"reply_to": Quoted(5, "halo", user_id=7)}),
        ("", {"attachment": Attachment(Media.NOTE, "x")}),
        ("", {"attachment": Attachment(Media.OTHER), "reply_to": Quoted(5, from_bot=True)}),
    ],
)
def test_what_is_not_addressed_to_the_bot_has_no_lane(member, world, text, fields):
    assert world.conversation.lane(member.message(text, **fields)) is None


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (f"/pisah {TWO}", None),
        (f"/split@lugasbot {TWO}", None),
        (f"@lugasbot, {TWO}", None),
        (f"{TWO} @LugasBot", None),
        ("@LugasBot", Quoted(5, TWO, user_id=7)),
        (TWO, Quoted(5, "Halo!", from_bot=True)),
    ],
)
def test_commands_mentions_and_replies_are_answered(member, text, quoted):
    assert member.says(text, reply_to=quoted).text.endswith("1. Wati sudah tiba.\n2. Kami mulai.")


def test_only_a_group_admin_turns_on_automatic_transcription(member, owner, world):
    settings = member.says("/pengaturan")
    assert "admin grup" in member.presses(settings, "Hidupkan transkrip otomatis").toasts[0]
    assert member.speaks("Halo semua.").messages == []
    settings = owner.presses(settings, "Hidupkan transkrip otomatis")
    said = member.speaks("Halo semua.")
    assert "0:00  Halo semua." in said.text
    assert "Tidak ada yang saya ubah" in owner.presses(said, "Sederhanakan").text
    assert member.says(attachment=Attachment(Media.AUDIO, "song")).messages == []
    assert world.rows("interactions") == []
    owner.presses(settings, "Matikan transkrip otomatis")
    assert member.speaks("Halo semua.").messages == []


def test_settings_follow_a_new_id_and_go_when_the_bot_is_removed(owner, world):
    owner.presses(owner.says("/pengaturan"), "English")
    owner.deliver(ChatChange(GROUP, -200))
    assert "2 sentences" in world.person(2, -200).says(f"/pisah {TWO}").text
    owner.deliver(ChatChange(-200))
    assert world.rows("preferences") == []


def test_anyone_may_run_another_task_but_only_the_asker_judges(member, owner):
    said = member.says(f"/pisah {TWO}")
    assert "Tidak ada yang saya ubah" in owner.presses(said, "Sederhanakan").text
    for label in ("Benar", "Koreksi"):
        assert "hanya orang yang meminta" in owner.presses(said, label).toasts[0]


@pytest.mark.parametrize("command", ["/dataku", "/lupakan"])
def test_personal_commands_are_for_private_chats(member, command):
    assert "obrolan pribadi" in member.says(command).text


def test_an_anonymous_sender_is_answered(world):
    assert "2 kalimat" in world.person(None, GROUP).says(f"/pisah {TWO}").text


def test_nobody_else_can_get_an_overheard_note_stored(member, owner, world):
    owner.presses(owner.says("/pengaturan"), "Hidupkan transkrip otomatis")
    said = member.speaks("Apabila hujan kami pulang.")
    assert "orang lain" in owner.presses(said, "Sederhanakan", "Koreksi").toasts[0]
    assert "Jika hujan" in owner.replies(said, "/sederhanakan").text
    assert world.rows("interactions") == world.rows("examples") == []
