"""Keeping interactions: in the store where people allow it, and otherwise briefly in memory."""

import secrets
import time
from dataclasses import replace

from handlers.ports import Json
from handlers.records import Interaction, Store

MAX_UNLOGGED = 500
UNLOGGED_SECONDS = 60 * 60


class Logbook:
    """Buttons need their input. Ids of unlogged interactions are negative, and die with the bot."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unlogged: dict[int, tuple[float, Interaction]] = {}
        # When each person asked to be forgotten, and when it was done.
        self._forgotten: dict[int, tuple[float, float]] = {}

    def add(self, interaction: Interaction, received: float, began: float, *, may_log: bool) -> int:
        """Its message was `received`, and work on it `began`, by the monotonic clock."""
        people = [one for one in (interaction.user_id, interaction.author_id) if one is not None]
        # A voice note that was sent before /lupakan may well be answered after it.
        erasures = [self._forgotten[person] for person in people if person in self._forgotten]
        if any(received < asked or began < done for asked, done in erasures):
            return 0
        if may_log and all(self._store.preferences(person).logging for person in people):
            return self._store.log.add(interaction)
        unlogged_id = -1 - secrets.randbits(56)
        self._unlogged[unlogged_id] = (time.monotonic(), interaction)
        self._drop_old()
        return unlogged_id

    def get(self, interaction_id: int) -> Interaction | None:
        self._drop_old()
        if interaction_id in self._unlogged:
            return self._unlogged[interaction_id][1]
        return self._store.log.get(interaction_id)

    def set_verdict(self, interaction_id: int, correction: Json | None) -> None:
        if interaction_id in self._unlogged:
            added, interaction = self._unlogged[interaction_id]
            self._unlogged[interaction_id] = (added, replace(interaction, correction=correction))
        else:
            self._store.log.set_verdict(interaction_id, correction)

    def forget(self, user_id: int, asked: float) -> None:
        self._forgotten[user_id] = (asked, time.monotonic())
        self._unlogged = {
            key: (added, interaction)
            for key, (added, interaction) in self._unlogged.items()
            if user_id not in (interaction.user_id, interaction.author_id)
        }
        self._store.forget(user_id)

    def _drop_old(self) -> None:
        cutoff = time.monotonic() - UNLOGGED_SECONDS
        while self._unlogged:
            key, (added, _) = next(iter(self._unlogged.items()))
            if added > cutoff and len(self._unlogged) <= MAX_UNLOGGED:
                return
            del self._unlogged[key]
