"""The real process, in each kind of chat that Telegram has."""

import re

import pytest

from tests.fake_telegram.methods import ME, person
from tests.fake_telegram.methods import chat as chat_json
from tests.runtime.running import two_sentences


def test_the_light_tier_answers_while_downloads_are_missing(live, chat, voice_note):
    telegram, bot = live
    assert "0:0" in telegram.reply(telegram.speak(chat, voice_note)).text
    assert "could not be prepared" in bot.log


def test_menus_are_published_for_each_audience_and_language(live):
    telegram, _ = live

    def menus():
        calls = [call.params for call in telegram.calls if call.method == "setMyCommands"]
        return len(calls) == 6 and calls

    names = {
        (menu["scope"]["type"], menu.get("language_code")): [c["command"] for c in menu["commands"]]
        for menu in telegram.wait_for(menus)
    }
    assert "pisah" in names["default", None]
    assert "split" in names["all_group_chats", "en"]
    assert "latih" in names["chat", None]
    assert "latih" not in names["default", None]


def test_a_long_reply_with_emoji_and_markup_arrives_whole(live, chat):
    telegram, bot = live
    telegram.say(chat, " ".join(f"Ada 😀 <b>{n}</b> ekor." for n in range(180)))
    bot.settle(telegram)
    assert len(telegram.sent(chat)) > 1
    whole = "\n".join(sent.text for sent in telegram.sent(chat))
    assert re.findall(r"<b>(\d+)</b>", whole) == [str(n) for n in range(180)]
    assert whole.count("😀") == 180


def test_a_button_is_acknowledged_and_answered(live, chat):
    telegram, bot = live
    reply = telegram.reply(telegram.say(chat, two_sentences(1)))
    press = telegram.press(reply, "Sederhanakan")
    bot.settle(telegram)
    assert telegram.called("answerCallbackQuery")["callback_query_id"] == press["id"]
    assert len(telegram.sent(chat)) == 2


def test_inline_results_are_personal(live, chat):
    telegram, _ = live
    query = {"id": "9", "from": person(chat), "query": two_sentences(1), "offset": ""}
    telegram.push(inline_query=query)
    answer = telegram.called("answerInlineQuery")
    assert answer["is_personal"]
    assert "nomor 1" in answer["results"][0]["input_message_content"]["message_text"]


def test_a_document_comes_back_as_a_file(live, chat):
    telegram, bot = live
    document = telegram.upload(two_sentences(3).encode("utf-16"), file_name='surat "é"\n.txt')
    telegram.send(chat, document=document, caption="/pisah")
    bot.settle(telegram)
    (upload,) = (sent.upload for sent in telegram.sent(chat) if sent.upload)
    assert "Ini pesan nomor 3.\n" in upload.decode().replace("\r", "")


@pytest.mark.parametrize("audio", [b"", b"not audio at all", bytes(20 * 2**20 + 1)], ids=len)
def test_unusable_audio_gets_a_reason(live, chat, audio):
    telegram, bot = live
    voice = telegram.upload(audio, duration=1)
    del voice["file_size"]
    text = telegram.reply(telegram.send(chat, voice=voice)).text
    assert ("20 MB" in text) == (len(audio) > 2**20)
    assert "set aside" not in bot.log


def test_a_group_is_answered_only_when_it_asks_and_the_rest_is_never_stored(live, chat):
    telegram, bot = live
    ignored = [
        telegram.push(message=telegram.message(-chat, text=text))["update_id"]
        for text in (two_sentences(1), f"/pisah@other_bot {two_sentences(2)}")
    ]
    command = telegram.say(-chat, f"/pisah@lugas_bot {two_sentences(3)}")
    mention = telegram.say(-chat, f"@lugas_bot {two_sentences(4)}")
    bot.settle(telegram)
    replied_to = [sent.reply_to for sent in telegram.sent(-chat)]
    assert replied_to == [command["message_id"], mention["message_id"]]
    with bot.database() as db:
        assert not db.execute("SELECT 1 FROM inbox WHERE update_id IN (?, ?)", ignored).fetchall()


def test_a_reply_stays_in_its_topic_and_the_topics_opening_is_no_quote(live, chat):
    telegram, bot = live
    opening = telegram.message(-chat, forum_topic_created={"name": "Rapat", "icon_color": 1})
    topic = {"message_thread_id": 55, "is_topic_message": True}
    topic["reply_to_message"] = opening | {"from": ME}
    telegram.say(-chat, two_sentences(1), **topic)
    telegram.say(-chat, f"/pisah {two_sentences(2)}", **topic)
    bot.settle(telegram)
    assert [sent.topic for sent in telegram.sent(-chat)] == [55]


def test_a_reply_follows_a_group_to_its_new_id(live, chat):
    telegram, _ = live
    telegram.methods.migrated[-chat] = new_id = -chat - 10**12
    telegram.say(-chat, f"/pisah {two_sentences(1)}")
    assert telegram.seen(new_id, "nomor 1").reply_to is None


def test_a_deleted_original_still_gets_its_answer(live, chat):
    telegram, _ = live
    message = telegram.message(chat, text=two_sentences(1))
    telegram.methods.deleted.add(message["message_id"])
    telegram.push(message=message)
    assert telegram.seen(chat, "nomor 1").reply_to is None


def test_edits_channel_posts_and_service_messages_get_no_answer(live, chat):
    telegram, bot = live
    telegram.push(edited_message=telegram.message(chat, text="/start", edit_date=1))
    telegram.push(channel_post=telegram.message(chat, text="/start"))
    telegram.send(chat, pinned_message=telegram.message(chat, text="a"))
    telegram.say(chat, two_sentences(1), via_bot=ME)
    change = {"chat": chat_json(chat), "from": person(chat), "date": 1}
    change["old_chat_member"] = {"status": "member", "user": ME}
    change["new_chat_member"] = {"status": "kicked", "user": ME, "until_date": 0}
    telegram.push(my_chat_member=change)
    bot.settle(telegram)
    assert telegram.sent(chat) == []
    # The bot does not even subscribe to the first two.
    assert all("would not have sent" in violation for violation in telegram.violations)
    telegram.violations.clear()


def test_a_photo_gets_a_short_answer(live, chat):
    telegram, _ = live
    photo = telegram.upload(b"jpeg", width=1, height=1)
    assert 0 < len(telegram.reply(telegram.send(chat, photo=[photo])).text) < 400


def test_half_an_emoji_does_not_block_the_chat(live, chat):
    telegram, _ = live
    telegram.say(chat, "Ini rusak \ud83d sekali. Kami tiba besok.")
    assert "nomor 2" in telegram.reply(telegram.say(chat, two_sentences(2))).text
    assert "rusak" in telegram.sent(chat)[0].text


def test_only_a_groups_admin_turns_automatic_transcription_on(live, chat, voice_note):
    telegram, bot = live
    admin, member = chat + 10_000, chat + 20_000
    telegram.methods.group_admins.add(admin)
    menu = telegram.reply(telegram.say(-chat, "/pengaturan", user=member))
    answered = []
    for user in (member, admin):
        telegram.press(menu, "Hidupkan", user=user)
        bot.settle(telegram)
        note = telegram.speak(-chat, voice_note, user=member)
        bot.settle(telegram)
        answered.append(bool(telegram.replies(note)))
    assert answered == [False, True]
