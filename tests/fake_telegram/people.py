"""The people's side of the fake: what they send, and what they then see."""

import itertools
import re
import time

from tests.fake_telegram.methods import chat, person
from tests.fake_telegram.rules import utf16_length
from tests.fake_telegram.server import Server


def entities_of(text):
    return [
        {
            "type": "bot_command" if found[0].startswith("/") else "mention",
            "offset": utf16_length(text[: found.start()]),
            "length": utf16_length(found[0]),
        }
        for found in re.finditer(r"(?<!\S)(/\w+(@\w+)?|@\w+)", text)
    ]


class FakeTelegram(Server):
    def __init__(self, **options):
        super().__init__(**options)
        self._update_ids = itertools.count(1000)

    def push(self, **content):
        update = {"update_id": next(self._update_ids), **content}
        self.queue(update)
        return update

    def message(self, chat_id, user=None, language="id", **content):
        """A message that has not been delivered to the bot."""
        for name, entities in (("text", "entities"), ("caption", "caption_entities")):
            if found := entities_of(content.get(name, "")):
                content[entities] = found
        return {
            "message_id": next(self.methods.message_ids),
            "date": int(time.time()),
            "chat": chat(chat_id),
            "from": person(user or abs(chat_id), language),
            **content,
        }

    def send(self, chat_id, **content):
        return self.push(message=self.message(chat_id, **content))["message"]

    def say(self, chat_id, text, **content):
        return self.send(chat_id, text=text, **content)

    def upload(self, data, **fields):
        file_id = f"file{len(self.methods.files)}"
        self.methods.files[file_id] = data
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(data), **fields}

    def speak(self, chat_id, audio, **content):
        voice = self.upload(audio, duration=5, mime_type="audio/ogg")
        return self.send(chat_id, voice=voice, **content)

    def press(self, sent, label, user=None):
        query = {
            "id": str(next(self.methods.message_ids)),
            "from": person(user or abs(sent.chat_id)),
            "chat_instance": "1",
            "message": sent.as_message(),
            "data": next(data for text, data in sent.buttons.items() if label in text),
        }
        return self.push(callback_query=query)["callback_query"]

    def sent(self, chat_id):
        return self.methods.sent[chat_id]

    def replies(self, message):
        asked = message["message_id"]
        return [sent for sent in self.sent(message["chat"]["id"]) if sent.reply_to == asked]

    def reply(self, message):
        """Wait for the first reply to a message."""
        return self.wait_for(lambda: self.replies(message))[0]

    def seen(self, chat_id, words=""):
        """Wait for a message in the chat that holds these words."""
        return self.wait_for(lambda: next((s for s in self.sent(chat_id) if words in s.text), None))

    def called(self, method):
        """Wait for a successful call of the method, and give its parameters."""
        calls = self.wait_for(
            lambda: [call for call in self.calls if (call.method, call.status) == (method, 200)]
        )
        return calls[-1].params
