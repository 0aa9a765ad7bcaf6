"""The table of what each button does."""

from collections.abc import Awaitable, Callable

from handlers import answers, corrections, live, privacy, review, training, voice
from handlers.buttons import Action, Tap
from handlers.corrections import boundaries, choices
from handlers.turn import Turn

_Handler = Callable[[Turn, Tap], Awaitable[None]]

_FOR_EVERYONE: dict[Action, _Handler] = {
    Action.RUN: answers.run_another,
    Action.CHANGES: answers.show_changes,
    Action.PICTURE: voice.send_picture,
    Action.CLIPS: voice.send_clips,
    Action.SUBTITLES: voice.send_subtitles,
    Action.CANCEL: live.cancel,
    Action.RIGHT: corrections.confirm,
    Action.CORRECT: corrections.begin,
    Action.PICK: choices.pick,
    Action.SHOW: boundaries.edit,
    Action.JOIN: boundaries.edit,
    Action.WHERE: boundaries.edit,
    Action.CUT: boundaries.edit,
    Action.FINISH: boundaries.finish,
    Action.SET: privacy.change_setting,
}
_FOR_ADMINS: dict[Action, _Handler] = {
    Action.APPROVE: review.decide,
    Action.REJECT: review.decide,
    Action.SKIP: review.decide,
    Action.ROLLBACK: training.roll_back_chosen,
}


async def press(turn: Turn, data: str) -> None:
    tap = Tap.parse(data)
    if tap.action in _FOR_EVERYONE:
        await _FOR_EVERYONE[tap.action](turn, tap)
    else:
        turn.require_admin()
        await _FOR_ADMINS[tap.action](turn, tap)
