"""The Bot API's methods, over chats that are kept in memory."""

import itertools
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

from tests.fake_telegram import rules
from tests.fake_telegram.rules import Refusal, require

ME = {"id": 424242, "is_bot": True, "first_name": "Lugas", "username": "lugas_bot"}
DOWNLOAD_LIMIT_BYTES = 20 * 2**20
UPLOADS = {"sendDocument": "document", "sendPhoto": "photo", "sendVoice": "voice"}
ACCEPTED = {"deleteMyCommands", "setMyDescription", "setMyShortDescription", "sendChatAction"}


def person(user_id, language="id"):
    return {"id": user_id, "is_bot": False, "first_name": "Wati", "language_code": language}


def chat(chat_id):
    if chat_id > 0:
        return {"id": chat_id, "type": "private"}
    return {"id": chat_id, "type": "supergroup", "title": "Warga"}


@dataclass
class Sent:
    """A message from the bot, as it now stands."""

    chat_id: int
    message_id: int
    method: str
    text: str
    reply_to: int | None
    topic: int | None
    markup: dict | None
    upload: bytes | None = None
    upload_name: str | None = None
    time: float = field(default_factory=time.perf_counter)
    earlier_texts: list = field(default_factory=list)

    @property
    def buttons(self):
        rows = (self.markup or {}).get("inline_keyboard", ())
        return {button["text"]: button.get("callback_data") for row in rows for button in row}

    def as_message(self):
        message = {"message_id": self.message_id, "date": int(time.time()), "from": ME}
        message |= {"chat": chat(self.chat_id), "caption" if self.upload else "text": self.text}
        if self.topic:
            message |= {"message_thread_id": self.topic, "is_topic_message": True}
        return message | ({"reply_markup": self.markup} if self.buttons else {})


class Methods:
    def __init__(self, flood_limits):
        self.sent = defaultdict(list)
        self.files = {}
        self.upload_names = []
        self.message_ids = itertools.count(1)
        self.blocked = set()
        self.deleted = set()
        self.migrated = {}
        self.group_admins = set()
        self._flood = rules.FloodLimits() if flood_limits else None

    def call(self, method, params):
        chat_id = params.get("chat_id")
        if chat_id in self.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        if chat_id in self.migrated:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refusal(
                400, description, migrate_to_chat_id=self.migrated[chat_id], blameless=True
            )
        rules.check_keyboard(params.get("reply_markup"))
        if method == "sendMessage" or method in UPLOADS:
            return self._send(method, params)
        if method in ACCEPTED:
            return True
        handler = getattr(self, re.sub("[A-Z]", lambda big: f"_{big[0].lower()}", method), None)
        require(handler, f"this server has no {method}")
        return handler(params)

    def _send(self, method, params):
        chat_id, upload = params["chat_id"], params.get(UPLOADS.get(method))
        if upload is None:
            text = rules.shown_text(
                params.get("text", ""), params.get("parse_mode"), params.get("entities", ())
            )
        else:
            require(0 < len(upload) <= 50 * 2**20, "file must be non-empty and under 50 MB")
            text = params.get("caption", "") and rules.shown_text(
                params["caption"],
                params.get("parse_mode"),
                params.get("caption_entities", ()),
                1024,
            )
        reply = params.get("reply_parameters", {})
        reply_to = reply.get("message_id")
        if reply_to in self.deleted:
            require(reply.get("allow_sending_without_reply"), "message to be replied not found")
            reply_to = None
        if self._flood:
            self._flood.count(chat_id, time.monotonic())
        topic, markup = params.get("message_thread_id"), params.get("reply_markup")
        sent = Sent(chat_id, next(self.message_ids), method, text, reply_to, topic, markup, upload)
        sent.upload_name = next(iter(self.upload_names), None)
        self.sent[chat_id].append(sent)
        return sent.as_message()

    def _find(self, params):
        for sent in self.sent[params["chat_id"]]:
            if sent.message_id == params["message_id"] and sent.message_id not in self.deleted:
                return sent
        raise Refusal(400, "Bad Request: message to edit not found", blameless=True)

    def _edit(self, sent, text, markup):
        if (text, markup) == (sent.text, sent.markup):
            raise Refusal(400, "Bad Request: message is not modified", blameless=True)
        sent.earlier_texts.append(sent.text)
        sent.text, sent.markup = text, markup
        return sent.as_message()

    def edit_message_text(self, params):
        sent = self._find(params)
        require(not sent.upload, "there is no text in the message to edit")
        text = rules.shown_text(
            params["text"], params.get("parse_mode"), params.get("entities", ())
        )
        return self._edit(sent, text, params.get("reply_markup"))

    def get_me(self, _):
        return ME | {"can_read_all_group_messages": False, "supports_inline_queries": True}

    def get_file(self, params):
        file_id = params["file_id"]
        require(file_id in self.files, "invalid file_id")
        if len(self.files[file_id]) > DOWNLOAD_LIMIT_BYTES:
            raise Refusal(400, "Bad Request: file is too big", blameless=True)
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}

    def get_chat_member(self, params):
        member = {"status": "member", "user": person(params["user_id"])}
        if params["user_id"] in self.group_admins:
            member |= {"status": "creator", "is_anonymous": False}
        return member

    def set_my_commands(self, params):
        require(len(params["commands"]) <= 100, "too many commands")
        for command in params["commands"]:
            require(re.fullmatch("[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(command["description"]) <= 256, "bad command description")
        return True

    def answer_callback_query(self, params):
        require(len(params.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        return True

    def answer_inline_query(self, params):
        require(len(params["results"]) <= 50, "RESULTS_TOO_MUCH")
        for result in params["results"]:
            require(1 <= len(result["id"].encode()) <= 64, "RESULT_ID_INVALID")
            content = result["input_message_content"]
            rules.shown_text(
                content["message_text"], content.get("parse_mode"), content.get("entities", ())
            )
        return True
