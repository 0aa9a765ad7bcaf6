"""What is kept about a person, and their say over it."""

import json
from dataclasses import replace

from handlers.buttons import Action, Tap, stale
from handlers.paging import View
from handlers.records import RETENTION_DAYS
from handlers.replies import File, FileKind, Reply
from handlers.text import Piece, bold
from handlers.turn import Source, Turn
from handlers.wording import LANGUAGES, Refusal, words_in


async def welcome(turn: Turn, source: Source) -> None:
    await turn.say("start.private" if turn.private else "start.group", days=RETENTION_DAYS)


async def explain(turn: Turn, source: Source) -> None:
    policy = turn.words("privacy.policy", days=RETENTION_DAYS)
    await turn.send(View([bold(turn.words("privacy.title")), policy]))


async def send_data(turn: Turn, source: Source) -> None:
    data = turn.store.personal_data(turn.person)
    if not any(data.values()):
        raise Refusal("privacy.no_data")
    content = json.dumps(data, ensure_ascii=False, indent=1).encode()
    file = File(FileKind.DOCUMENT, f"{turn.words('file.my_data')}.json", content)
    await turn.channel.send(Reply(turn.words("privacy.your_data"), file=file))


async def forget(turn: Turn, source: Source) -> None:
    turn.services.logbook.forget(turn.person, turn.received)
    is_logged = turn.store.preferences(turn.person).logging
    next_step = turn.words("privacy.still_logging" if is_logged else "privacy.still_not_logging")
    await turn.send(View([turn.words("privacy.forgotten"), next_step]))


async def show_settings(turn: Turn, source: Source) -> None:
    await turn.send(_settings_view(turn))


async def change_setting(turn: Turn, tap: Tap) -> None:
    if not turn.private and not await turn.channel.sender_is_chat_admin():
        raise Refusal("settings.group_admins_only")
    preferences = turn.store.preferences(turn.chat_id)
    if tap.detail in LANGUAGES:
        preferences = replace(preferences, language=tap.detail)
    elif tap.detail == "logging" and turn.private:
        preferences = replace(preferences, logging=bool(tap.id))
    elif tap.detail == "auto_transcribe" and not turn.private:
        preferences = replace(preferences, auto_transcribe=bool(tap.id))
    else:
        raise stale()
    turn.store.set_preferences(turn.chat_id, preferences)
    turn.words = words_in(preferences.language)
    await turn.replace(_settings_view(turn))


def _settings_view(turn: Turn) -> View:
    """A person's settings or, in a group, the group's."""
    words, preferences = turn.words, turn.store.preferences(turn.chat_id)
    switch = "logging" if turn.private else "auto_transcribe"
    is_on = preferences.logging if turn.private else preferences.auto_transcribe
    state = f"{switch}_{'on' if is_on else 'off'}"
    lines: list[Piece] = [
        bold(words("settings.title" if turn.private else "settings.group_title")),
        words("settings.language", language=words("format.language")),
        words(f"settings.{state}", days=RETENTION_DAYS),
    ]
    languages = tuple(
        Tap(Action.SET, 0, language).button(words_in(language)("format.language"))
        for language in LANGUAGES
        if language != preferences.language
    )
    toggle = Tap(Action.SET, int(not is_on), switch).button(words(f"settings.undo_{state}"))
    return View(lines, (languages, (toggle,)))
