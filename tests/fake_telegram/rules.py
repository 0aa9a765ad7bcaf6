"""What Telegram refuses: requests outside its spec, its sizes and its flood limits."""

import json
import os
from collections import defaultdict, deque
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

PLAIN_TYPES = {"Integer": int, "String": str, "Boolean": bool, "Float": int | float}
TAGS = {"a", "b", "blockquote", "code", "i", "pre", "s", "tg-spoiler", "u"}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status = status
        self.parameters = parameters


def require(condition, description):
    if not condition:
        raise Refusal(400, f"Bad Request: {description}")


@cache
def spec():
    """The machine-readable Bot API, or None without the corpora."""
    folder = os.environ.get("LUGAS_CORPUS")
    return json.loads((Path(folder) / "telegram/bot-api.json").read_bytes()) if folder else None


def check_request(method, params):
    if spec():
        require(method in spec()["methods"], f"there is no method {method}")
        require(_has_fields(params, spec()["methods"][method]), f"{method} is outside the spec")


def check_type(value, *names):
    """Holds the fake's own updates and answers to the spec too."""
    assert not spec() or any(_is(value, name) for name in names), f"not {names}: {value}"


def check_result(method, result):
    if spec():
        check_type(result, *spec()["methods"][method]["returns"])


def _is(value, name):
    if name.startswith("Array of "):
        item = name.removeprefix("Array of ")
        return isinstance(value, list) and all(_is(each, item) for each in value)
    if name in PLAIN_TYPES:
        return isinstance(value, PLAIN_TYPES[name])
    if name == "InputFile":
        return isinstance(value, bytes)
    kind = spec()["types"][name]
    if "subtypes" in kind:
        return any(_is(value, subtype) for subtype in kind["subtypes"])
    return isinstance(value, dict) and _has_fields(value, kind)


def _has_fields(value, kind):
    fields = {field["name"]: field for field in kind.get("fields", ())}
    return all(name in value for name in fields if fields[name]["required"]) and all(
        name in fields and any(_is(item, each) for each in fields[name]["types"])
        for name, item in value.items()
    )


class _Markup(HTMLParser):
    def __init__(self):
        super().__init__()
        self.text, self.open, self.count = "", [], 0

    def handle_starttag(self, tag, attrs):
        require(tag in TAGS, f"can't parse entities: unsupported start tag {tag}")
        self.open.append(tag)
        self.count += 1

    def handle_endtag(self, tag):
        require(self.open and self.open.pop() == tag, "can't parse entities: unmatched end tag")

    def handle_data(self, data):
        self.text += data


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def shown_text(raw, parse_mode=None, entities=(), limit=4096):
    """The text as its reader sees it."""
    require(len(raw.encode()) <= 32768, "text is too long")
    text, count = raw, len(entities)
    if parse_mode:
        require(parse_mode == "HTML", "this server reads HTML only")
        markup = _Markup()
        markup.feed(raw)
        markup.close()
        require(not markup.open, "can't parse entities: can't find end tag")
        text, count = markup.text, markup.count
    length = utf16_length(text)
    require(text.strip(), "message text is empty")
    require(length <= limit, "message is too long")
    require(count <= 100, "entities past the 100th are lost")
    for entity in entities:
        require(0 <= entity["offset"] < entity["offset"] + entity["length"] <= length, "bad entity")
    return text


def check_keyboard(markup):
    for row in (markup or {}).get("inline_keyboard", ()):
        require(len(row) <= 8, "too many buttons in a row")
        for button in row:
            require(button["text"].strip(), "button text is empty")
            require(
                1 <= len(button.get("callback_data", "-").encode()) <= 64, "BUTTON_DATA_INVALID"
            )


class FloodLimits:
    """About one message a second in a chat, 20 a minute in a group, and 30 a second overall."""

    def __init__(self):
        self._sent = defaultdict(deque)

    def count(self, chat_id, now):
        # Telegram lets a short burst through in one chat.
        windows = [((chat_id, "chat"), 8, 4), ("overall", 30, 1)]
        if chat_id < 0:
            windows.append(((chat_id, "group"), 20, 60))
        for key, most, seconds in windows:
            sent = self._sent[key]
            while sent and sent[0] <= now - seconds:
                sent.popleft()
            if len(sent) >= most:
                raise Refusal(429, "Too Many Requests: retry after 1", retry_after=1)
        for key, _, _ in windows:
            self._sent[key].append(now)
