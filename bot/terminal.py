"""The conversation in a terminal: typed lines become events, and replies are printed."""

import itertools
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TextIO

from handlers.events import Attachment, ButtonPress, Media, Message, Quoted
from handlers.replies import Activity, Button, File, InlineResult, Keyboard, Reply, Style
from handlers.wording import Refusal, Words
from nlp.errors import InputError

# No Telegram user has this id, so the terminal shares nobody's log or settings.
USER_ID = 0
_FILE_COMMANDS = ("/berkas", "/file")
_ANSI = {Style.BOLD: (1, 22), Style.ITALIC: (3, 23)}
# Review shows other people's text, which must not drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MOST_UNNUMBERED_BUTTONS = 7


class Terminal:
    """Both ends of one private chat. It is the `Channel` for each event that it makes."""

    def __init__(self, screen: TextIO, words: Callable[[], Words], folder: Path) -> None:
        self._screen = screen
        self._words = words
        self._folder = folder
        # Ids from the clock, so that no message is taken for a replay of an earlier run's.
        self._ids = itertools.count(time.time_ns() // 1000)
        # The bot's messages, the one that was sent or edited last at the end.
        self._shown: dict[int, Reply] = {}
        self._asking: int | None = None

    def event(self, typed: str) -> Message | ButtonPress:
        """Raises Refusal for a file that is not there."""
        asking, self._asking = self._asking, None
        if press := self._press(typed.strip(), latest_too=asking is None):
            return press
        text, attachment = _with_file(typed.strip())
        quoted = Quoted(asking, from_bot=True) if asking and not text.startswith("/") else None
        return Message(USER_ID, USER_ID, True, next(self._ids), text, attachment, quoted)

    def print(self, text: str) -> None:
        print(text, file=self._screen, flush=True)

    async def send(self, reply: Reply) -> int:
        message_id = next(self._ids)
        await self.edit(message_id, reply)
        return message_id

    async def edit(self, message_id: int, reply: Reply) -> None:
        before = self._shown.pop(message_id, None)
        self._shown[message_id] = reply
        self._asking = message_id if reply.asks_for_reply else None
        lines = self._styled(reply).split("\n")
        if before and before.buttons == reply.buttons:
            # Progress: only what is new is worth a line.
            old = set(self._styled(before).split("\n"))
            news = "\n".join(line for line in lines if line not in old)
            self.print(f"{news}\n" if "\n" in news else news)
            return
        if reply.file:
            lines.append(self._words()("terminal.saved", path=self._save(reply.file)))
        self.print("\n".join([*lines, *_button_lines(reply.buttons), ""]))

    async def answer_press(self, text: str = "") -> None:
        if text:
            self.print(f"{text}\n")

    async def answer_inline(self, results: Sequence[InlineResult]) -> None:
        """A terminal makes no inline queries."""

    async def show(self, activity: Activity) -> None:
        if self._screen.isatty():
            print("…\r", end="", file=self._screen, flush=True)

    async def download(self, attachment: Attachment) -> bytes:
        try:
            return Path(attachment.file_id).read_bytes()
        except OSError as error:
            raise InputError(str(error), "unavailable") from error

    async def sender_is_chat_admin(self) -> bool:
        return False

    def _press(self, typed: str, *, latest_too: bool) -> ButtonPress | None:
        """`[Label]` presses any button; a bare label or a position presses one of the latest."""
        label = typed.removeprefix("[").removesuffix("]").casefold()
        is_bracketed = typed.startswith("[") and typed.endswith("]")
        if not (is_bracketed or latest_too):
            return None
        for message_id, reply in reversed(self._shown.items()):
            for position, button in enumerate(_flat(reply.buttons), 1):
                if label in (button.label.casefold(), str(position)):
                    return ButtonPress(USER_ID, USER_ID, True, message_id, button.data)
            if reply.buttons and not is_bracketed:
                break
        return None

    def _styled(self, reply: Reply) -> str:
        characters = [*_CONTROL.sub("\ufffd", reply.text), ""]
        for span in reply.spans if self._screen.isatty() else ():
            if span.style in _ANSI:
                on, off = _ANSI[span.style]
                characters[span.start] = f"\x1b[{on}m{characters[span.start]}"
                characters[span.end - 1] += f"\x1b[{off}m"
        return "".join(characters)

    def _save(self, file: File) -> Path:
        """Under a name that is not yet taken."""
        wanted = path = self._folder / Path(file.name).name
        for number in itertools.count(2):
            if not path.exists():
                break
            path = wanted.with_stem(f"{wanted.stem}-{number}")
        path.write_bytes(file.content)
        return path


def _with_file(typed: str) -> tuple[str, Attachment | None]:
    """A file may follow /berkas or a task's command, or stand alone as when it is dragged in."""
    if attachment := _file(typed):
        return "", attachment
    command, _, argument = typed.partition(" ")
    attachment = _file(argument) if command.startswith("/") else None
    if command.lower() not in _FILE_COMMANDS:
        return (command if attachment else typed), attachment
    if not attachment:
        raise Refusal("terminal.no_file", path=argument.strip() or "…")
    return "", attachment


def _file(name: str) -> Attachment | None:
    try:
        path = Path(name.strip().strip("\"'").replace("\\ ", " ")).expanduser()
        if not (path.suffix and path.is_file()):
            return None
    except (OSError, RuntimeError):  # Ordinary text can be too long for a name, or start with ~.
        return None
    return Attachment(Media.DOCUMENT, str(path.resolve()), path.name, "", path.stat().st_size)


def _flat(buttons: Keyboard) -> list[Button]:
    return [button for row in buttons for button in row]


def _button_lines(buttons: Keyboard) -> list[str]:
    labels = [button.label.casefold() for button in _flat(buttons)]
    needs_numbers = len(labels) > _MOST_UNNUMBERED_BUTTONS or len(set(labels)) < len(labels)
    shape, positions = "{0}[{1}]" if needs_numbers else "[{1}]", itertools.count(1)
    lines = (" ".join(shape.format(next(positions), one.label) for one in row) for row in buttons)
    return [_CONTROL.sub("\ufffd", line) for line in lines]
