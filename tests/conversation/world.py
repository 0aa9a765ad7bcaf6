"""A conversation with a real store, jobs run in this process, and people who talk to it."""

import asyncio
import itertools
import json
from dataclasses import dataclass

from bot.store.database import open_database
from bot.store.store import SqliteStore
from handlers.conversation import Conversation
from handlers.events import Attachment, ButtonPress, Media, Message, Quoted
from handlers.learner import ModelVersion, Outcome, RetrainReport
from handlers.ports import ActiveModel
from handlers.replies import (
    MAX_BUTTON_DATA_BYTES,
    MAX_CAPTION_UTF16,
    MAX_SPANS,
    MAX_TEXT_UTF16,
    Reply,
)
from handlers.text import utf16_length
from handlers.work import perform
from tests.conversation.models import MODELS, recording

ADMIN = 900_900_900


def through_json(value):
    return json.loads(json.dumps(value))


class Jobs:
    """Also the worker. While `gate` is set, a job waits on it after its reports."""

    def __init__(self):
        self.models = dict(MODELS)
        self.engine = None
        self.gate = None
        self.jobs = []
        self._reports = []

    def model(self, task):
        return ActiveModel(self.models[task], "v7", self.engine)

    def report(self, progress):
        self._reports.append(through_json(progress))

    async def run(self, job, on_report=None):
        self.jobs.append(job)
        self._reports = reports = []
        result = perform(job.name, through_json(job.arguments), job.attachment, self)
        for report in reports:
            await on_report(report)
        if self.gate:
            await self.gate.wait()
        return through_json(result)


class Learner:
    def __init__(self):
        self.report = RetrainReport(Outcome.NO_EXAMPLES)
        self.retrained = []
        self.history = {}
        self.running = False

    async def retrain(self, task, on_progress):
        self.retrained.append(task)
        await on_progress(0.5)
        return self.report

    def cancel(self):
        return self.running

    def versions(self, task):
        names = self.history.get(task, [])
        retrained = [ModelVersion(name, name == names[-1], 1.7e9, 12) for name in names]
        return [ModelVersion("shipped", not names), *retrained]

    def rollback(self, task):
        if not self.history.get(task):
            return None
        self.history[task].pop()
        return self.versions(task)[-1].name

    def export(self, file_format):
        return file_format.encode()


@dataclass
class Shown:
    chat_id: int
    id: int
    reply: Reply

    @property
    def text(self):
        return self.reply.text

    @property
    def buttons(self):
        return {button.label: button.data for row in self.reply.buttons for button in row}

    def styled(self, style):
        return [self.text[s.start : s.end] for s in self.reply.spans if s.style is style]


class Channel:
    """Holds what one event brought about, and checks Telegram's limits."""

    def __init__(self, world, chat_id, user_id):
        self._world, self._chat_id, self._user_id = world, chat_id, user_id
        self.messages, self.history, self.toasts, self.activities = [], [], [], []
        self.inline = None

    @property
    def last(self):
        return self.messages[-1]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    async def send(self, reply):
        message_id = next(self._world.ids)
        await self.edit(message_id, reply)
        return message_id

    async def edit(self, message_id, reply):
        assert 0 < utf16_length(reply.text) <= (MAX_CAPTION_UTF16 if reply.file else MAX_TEXT_UTF16)
        assert len(reply.spans) <= MAX_SPANS
        assert all(0 <= span.start < span.end <= len(reply.text) for span in reply.spans)
        assert all(reply.buttons) and not (reply.buttons and reply.asks_for_reply)
        shown = Shown(self._chat_id, message_id, reply)
        assert all(len(data.encode()) <= MAX_BUTTON_DATA_BYTES for data in shown.buttons.values())
        self.history.append(shown)
        latest = {one.id: one for one in self.history}
        self.messages = [latest[key] for key in sorted(latest)]

    async def answer_press(self, text=""):
        assert len(text) <= 200
        self.toasts.append(text)

    async def answer_inline(self, results):
        self.inline = results

    async def show(self, activity):
        self.activities.append(activity)

    async def download(self, attachment):
        return self._world.files[attachment.file_id]

    async def sender_is_chat_admin(self):
        return self._user_id in self._world.group_admins


class World:
    def __init__(self, home):
        self.home = home
        self.db = open_database(home, durable=False)
        self.store = SqliteStore(self.db)
        self.jobs, self.learner = Jobs(), Learner()
        self.ids = itertools.count(1)
        self.files, self.group_admins = {}, set()
        self.restart()

    def restart(self, admins=(ADMIN,)):
        self.conversation = Conversation(
            store=self.store,
            jobs=self.jobs,
            learner=self.learner,
            admins=frozenset(admins),
            bot_username="LugasBot",
            queue_depth=lambda: 3,
        )

    def person(self, user_id, group=None):
        return Person(self, user_id, group or user_id)

    def rows(self, table):
        return list(self.db[table].rows)

    def approved(self):
        return [(task, one.text, one.label) for task, one in self.store.examples.approved()]

    def file(self, content, kind=Media.NOTE, name="", **claims):
        file_id = f"file{len(self.files)}"
        self.files[file_id] = content
        return Attachment(kind, file_id, name, **claims)


class Person:
    def __init__(self, world, user_id, chat_id):
        self.world, self.id, self.chat_id = world, user_id, chat_id
        self.private = chat_id == user_id

    def message(self, text="", **fields):
        return Message(self.chat_id, self.id, self.private, next(self.world.ids), text, **fields)

    def button_press(self, data, message_id=None):
        return ButtonPress(self.chat_id, self.id, self.private, message_id, data)

    def channel(self):
        return Channel(self.world, self.chat_id, self.id)

    def deliver(self, event):
        channel = self.channel()
        if self.world.conversation.lane(event):
            asyncio.run(self.world.conversation.handle(event, channel))
        assert len(channel.toasts) == isinstance(event, ButtonPress)
        return channel

    def says(self, text="", **fields):
        return self.deliver(self.message(text, **fields))

    def speaks(self, text="", **options):
        return self.says(attachment=self.world.file(recording(text, **options)))

    def replies(self, channel, text):
        return self.says(text, reply_to=Quoted(channel.last.id, channel.last.text, from_bot=True))

    def presses(self, channel, *labels):
        """Press each button in turn, on the message that the one before brought."""
        for label in labels:
            channel = self.deliver(self.button_press(channel.last.buttons[label], channel.last.id))
        return channel
