"""The HTTP side of the fake: requests in, faults injected, updates out."""

import asyncio
import contextlib
import json
import threading
import time
from collections import Counter, deque
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from tests.fake_telegram import rules
from tests.fake_telegram.methods import Methods
from tests.fake_telegram.rules import Refusal

TOKEN = "424242:fake-Token_for-tests"
# Form fields are JSON, except for those that the spec calls strings.
STRING_FIELDS = {
    *("text", "caption", "callback_query_id", "inline_query_id", "file_id", "secret_token"),
    *("url", "parse_mode", "action", "language_code", "description", "short_description"),
    *("next_offset", "inline_message_id"),
}
# In place of a status: close the connection without an answer.
HANG_UP = 0


@dataclass
class Call:
    method: str
    params: dict
    status: int
    time: float


class Server:
    """Serves from a thread of its own. `fault(method, params)` may return a Refusal to inject."""

    def __init__(self, flood_limits=False, check_spec=True):
        self.methods = Methods(flood_limits)
        self.calls = []
        self.violations = []
        self.unconfirmed = deque()
        self.fault = lambda method, params: None
        self.webhook = None
        self.changed = threading.Condition()
        self.check_spec = check_spec
        self._allowed_updates = None
        self._sockets = bind_sockets(0, "127.0.0.1", backlog=1024)
        self.url = f"http://127.0.0.1:{self._sockets[0].getsockname()[1]}"

    def __enter__(self):
        started = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(started)])
        self._thread.start()
        started.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def queue(self, update):
        if self.check_spec:
            rules.check_type(update, "Update")
        self.unconfirmed.append(update)
        self._loop.call_soon_threadsafe(self._arrived.set)

    def fail(self, method, *refusals):
        """Answer the next calls of `method` with these."""
        waiting = deque(refusals)
        self.fault = lambda name, _: waiting.popleft() if name == method and waiting else None

    def statuses(self, method):
        return Counter(call.status for call in self.calls if call.method == method)

    def wait_for(self, find, seconds=120):
        """The first true value of `find()`."""
        deadline = time.monotonic() + seconds
        with self.changed:
            while not (found := find()):
                assert time.monotonic() < deadline, f"timed out; last calls: {self.calls[-5:]}"
                self.changed.wait(0.1)
        return found

    async def _serve(self, started):
        self._loop = asyncio.get_running_loop()
        self._stop, self._arrived = asyncio.Event(), asyncio.Event()
        routes = [
            (r"/bot([^/]+)/(\w+)", _CallHandler, {"server": self}),
            (rf"/file/bot{TOKEN.replace(':', '(?::|%3A)')}/(.+)", _FileHandler, {"server": self}),
        ]
        http = HTTPServer(Application(routes, log_function=lambda _: None))
        http.add_sockets(self._sockets)
        posting = asyncio.create_task(self._post_to_webhook())
        started.set()
        await self._stop.wait()
        posting.cancel()
        self._arrived.set()
        http.stop()
        await http.close_all_connections()

    async def answer(self, token, method, params):
        status = 200
        try:
            if token != TOKEN:
                raise Refusal(401, "Unauthorized")
            if refusal := self.fault(method, params):
                raise refusal
            return await self._checked_answer(method, params)
        except Refusal as refusal:
            status = refusal.status
            raise
        finally:
            with self.changed:
                self.calls.append(Call(method, params, status, time.perf_counter()))
                self.changed.notify_all()

    async def _checked_answer(self, method, params):
        try:
            if self.check_spec:
                rules.check_request(method, params)
            if method == "getUpdates":
                return await self._get_updates(**params)
            if method in ("setWebhook", "deleteWebhook"):
                self._allowed_updates = params.get("allowed_updates", self._allowed_updates)
                self.webhook = params if params.get("url") else None
                return True
            if method == "getWebhookInfo":
                return {
                    "url": (self.webhook or {}).get("url", ""),
                    "has_custom_certificate": False,
                    "pending_update_count": len(self.unconfirmed),
                }
            result = self.methods.call(method, params)
        except Refusal as refusal:
            if refusal.status in (400, 429) and not refusal.parameters.pop("blameless", False):
                self.violations.append(f"{method}: {refusal}: {str(params)[:300]}")
            raise
        if self.check_spec:
            rules.check_result(method, result)
        return result

    async def _get_updates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self._allowed_updates = allowed_updates or self._allowed_updates
        while self.unconfirmed and self.unconfirmed[0]["update_id"] < offset:
            self.unconfirmed.popleft()
        self._arrived.clear()
        if timeout and not self.unconfirmed:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), timeout)
        batch = [self.unconfirmed[index] for index in range(min(limit, len(self.unconfirmed)))]
        for update in batch:
            self._check_subscribed(update)
        return batch

    def _check_subscribed(self, update):
        if self._allowed_updates and not update.keys() & set(self._allowed_updates):
            self.violations.append(f"Telegram would not have sent {list(update)}")

    async def _post_to_webhook(self):
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as client:
            while True:
                if not (self.webhook and self.unconfirmed and await self._post(client)):
                    await asyncio.sleep(0.05)

    async def _post(self, client):
        assert urlsplit(self.webhook["url"]).hostname == "127.0.0.1"
        headers = {"X-Telegram-Bot-Api-Secret-Token": self.webhook.get("secret_token", "")}
        with contextlib.suppress(httpx.HTTPError):
            reply = await client.post(
                self.webhook["url"], json=self.unconfirmed[0], headers=headers
            )
            if reply.is_success:
                self._check_subscribed(self.unconfirmed.popleft())
                return True
        return False


class _Handler(RequestHandler):
    def initialize(self, server):
        self.server = server


class _CallHandler(_Handler):
    async def post(self, token, method):
        params = {name: files[0].body for name, files in self.request.files.items()}
        for name, values in self.request.body_arguments.items():
            text = values[0].decode()
            params[name] = text if name in STRING_FIELDS else json.loads(text)
        self.server.methods.upload_names = [
            each[0].filename for each in self.request.files.values()
        ]
        try:
            self.finish({"ok": True, "result": await self.server.answer(token, method, params)})
        except Refusal as refusal:
            if refusal.status == HANG_UP:
                self.detach().close()
                return
            self.set_status(refusal.status)
            body = {"ok": False, "error_code": refusal.status, "description": str(refusal)}
            if refusal.parameters:
                body["parameters"] = refusal.parameters
            # A gateway's error is a web page, not JSON.
            self.finish("<h1>Bad Gateway</h1>" if refusal.status == 502 else body)


class _FileHandler(_Handler):
    def get(self, file_id):
        if refusal := self.server.fault("download", {"file_id": file_id}):
            raise HTTPError(refusal.status)
        self.finish(self.server.methods.files[file_id])
