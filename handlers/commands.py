"""The one table of commands, which drives routing, the menus and the help."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from handlers import answers, privacy, review, statistics, training
from handlers.events import Lane
from handlers.paging import View
from handlers.records import Route
from handlers.text import Piece, bold
from handlers.turn import Source, Turn
from handlers.wording import Refusal, words_in


class Audience(Enum):
    """Where a command works. Each audience may also use the commands of those before it."""

    GROUP = auto()
    PRIVATE = auto()
    ADMIN = auto()


@dataclass(frozen=True, slots=True)
class Command:
    """`alias` is the English name, and the key of the command's wording."""

    name: str
    alias: str
    run: Callable[[Turn, Source], Awaitable[None]]
    audience: Audience = Audience.GROUP
    # It works on a text or file: its argument, or else the message that it replies to.
    is_task: bool = False
    lane: Lane = Lane.TEXT

    def name_in(self, language: str) -> str:
        return self.alias if language == "en" else self.name


async def _help(turn: Turn, source: Source) -> None:
    words = turn.words

    def listed(*audiences: Audience) -> list[str]:
        return [
            f"/{command.name_in(words.language)} – {words(f'command.{command.alias}')}"
            for command in COMMANDS
            if command.audience in audiences and command.alias != "start"
        ]

    lines: list[Piece] = [words("help.private" if turn.private else "help.group"), ""]
    audiences = (Audience.GROUP, Audience.PRIVATE) if turn.private else (Audience.GROUP,)
    lines += [bold(words("help.commands")), *listed(*audiences), "", words("help.how")]
    if turn.is_admin:
        lines += ["", bold(words("help.admin")), *listed(Audience.ADMIN)]
    await turn.send(View(lines))


async def _run_task(route: Route, alias: str, turn: Turn, source: Source) -> None:
    has_recording = source.attachment is not None and answers.is_recording(source.attachment)
    if has_recording or (route is not Route.VOICE and (source.text or source.attachment)):
        await answers.answer(turn, source, route)
    else:
        # A command that is tapped in the menu arrives with nothing after it.
        await turn.ask(View([turn.words(f"ask.{alias}")]), f"/{alias}")


def _task(name: str, alias: str, route: Route) -> Command:
    return Command(name, alias, partial(_run_task, route, alias), is_task=True)


COMMANDS = (
    Command("start", "start", privacy.welcome),
    _task("sederhanakan", "simplify", Route.SIMPLIFY),
    _task("pisah", "split", Route.SPLIT),
    _task("tanya", "question", Route.QUESTION),
    _task("bandingkan", "compare", Route.COMPARE),
    _task("transkrip", "transcribe", Route.VOICE),
    Command("bantuan", "help", _help),
    Command("pengaturan", "settings", privacy.show_settings),
    Command("privasi", "privacy", privacy.explain),
    Command("dataku", "mydata", privacy.send_data, Audience.PRIVATE),
    Command("lupakan", "forget", privacy.forget, Audience.PRIVATE),
    Command("statistik", "stats", statistics.show, Audience.ADMIN),
    Command("tinjau", "review", review.start, Audience.ADMIN),
    Command("latih", "retrain", training.retrain, Audience.ADMIN, lane=Lane.IMMEDIATE),
    Command("batal", "cancel", training.cancel, Audience.ADMIN, lane=Lane.IMMEDIATE),
    Command("model", "models", training.list_versions, Audience.ADMIN),
    Command("kembalikan", "rollback", training.roll_back, Audience.ADMIN),
    Command("ekspor", "export", training.export, Audience.ADMIN),
)
BY_NAME = {name: command for command in COMMANDS for name in (command.name, command.alias)}


def menu(audience: Audience, language: str) -> list[tuple[str, str]]:
    """(name, description) of each command on offer. A menu grants no rights."""
    return [
        (command.name_in(language), words_in(language)(f"command.{command.alias}"))
        for command in COMMANDS
        if command.audience.value <= audience.value
    ]


async def run(command: Command, turn: Turn, source: Source) -> None:
    if command.audience is Audience.ADMIN:
        turn.require_admin()
        turn.audit(f"/{command.name}")
    elif command.audience is Audience.PRIVATE and not turn.private:
        raise Refusal("refusal.private_only")
    await command.run(turn, source)
