"""The data that a button carries. It names a stored row, so buttons survive a restart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from handlers.replies import Button, Keyboard
from handlers.wording import Refusal

_DATA = re.compile(r"(!?)([a-z]+):(-?[0-9]{1,18}):([\w.-]{0,40})", re.ASCII)


class Action(StrEnum):
    RUN = "run"
    CHANGES = "changes"
    PICTURE = "picture"
    CLIPS = "clips"
    SUBTITLES = "subtitles"
    CANCEL = "cancel"
    RIGHT = "right"
    CORRECT = "correct"
    PICK = "pick"
    SHOW = "show"
    JOIN = "join"
    WHERE = "where"
    CUT = "cut"
    FINISH = "finish"
    SET = "set"
    APPROVE = "approve"
    REJECT = "reject"
    SKIP = "skip"
    ROLLBACK = "rollback"


@dataclass(frozen=True, slots=True)
class Tap:
    """`id` is an interaction's or, with `in_review`, a proposal's. Anyone can forge one."""

    action: Action
    id: int = 0
    detail: str = ""
    in_review: bool = False

    @classmethod
    def parse(cls, data: str) -> "Tap":
        match = _DATA.fullmatch(data)
        if not match or match[2] not in set(Action):
            raise stale()
        return cls(Action(match[2]), int(match[3]), match[4], bool(match[1]))

    @property
    def data(self) -> str:
        return f"{'!' * self.in_review}{self.action}:{self.id}:{self.detail}"

    def button(self, label: str) -> Button:
        return Button(label, self.data)

    def then(self, action: Action, *details: object) -> "Tap":
        """Another action on the same row."""
        return Tap(action, self.id, ".".join(map(str, details)), self.in_review)

    def numbers(self, count: int) -> list[int]:
        parts = self.detail.split(".")
        if len(parts) != count or not all(part.isdigit() for part in parts):
            raise stale()
        return [int(part) for part in parts]


def stale() -> Refusal:
    return Refusal("button.stale")


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return tuple(tuple(buttons[at : at + width]) for at in range(0, len(buttons), width))
