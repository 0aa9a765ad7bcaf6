"""The entry point that Telegram and the terminal share."""

from collections.abc import Callable

from handlers.events import ButtonPress, ChatChange, Event, InlineQuery, Lane, Message
from handlers.inline import answer_inline
from handlers.learner import Learner
from handlers.logbook import Logbook
from handlers.ports import Channel, Jobs
from handlers.presses import press
from handlers.records import Store
from handlers.replies import Notice, Reply
from handlers.routing import Router
from handlers.turn import Services, Turn
from handlers.wording import Refusal, Words, words_in


class Conversation:
    def __init__(
        self,
        *,
        store: Store,
        jobs: Jobs,
        learner: Learner,
        admins: frozenset[int],
        bot_username: str,
        queue_depth: Callable[[], int],
    ) -> None:
        self._store = store
        self._services = Services(store, Logbook(store), jobs, learner, admins, queue_depth)
        self._router = Router(store, bot_username)

    def words(self, chat_id: int) -> Words:
        """The wording in the language that a chat has chosen."""
        return words_in(self._store.preferences(chat_id).language)

    def lane(self, event: Event) -> Lane | None:
        """Where the event waits its turn. None if it is not for the bot, and must not be stored."""
        if not isinstance(event, Message):
            return Lane.IMMEDIATE
        plan = self._router.plan(event)
        return plan.lane if plan else None

    async def handle(self, event: Event, channel: Channel) -> None:
        """Answer the event. Faults that the sender cannot mend are raised."""
        if isinstance(event, InlineQuery):
            await answer_inline(self._services, event, channel)
        elif isinstance(event, ChatChange):
            if event.new_id is None:
                self._store.leave_chat(event.chat_id)
            else:
                self._store.move_chat(event.chat_id, event.new_id)
        else:
            await self._take_turn(event, channel)

    async def notify(
        self, event: Event, channel: Channel, notice: Notice, wait_seconds: float = 0
    ) -> None:
        """Tell the sender why the event goes unanswered."""
        if isinstance(event, InlineQuery):
            await channel.answer_inline([])
        elif not isinstance(event, ChatChange):
            words = self.words(event.chat_id)
            text = words(f"notice.{notice}", wait=words.wait(wait_seconds), user_id=event.user_id)
            # A press that is set aside has long since had its toast.
            if isinstance(event, ButtonPress) and notice is not Notice.SET_ASIDE:
                await channel.answer_press(text)
            else:
                await channel.send(Reply(text))

    async def _take_turn(self, event: Message | ButtonPress, channel: Channel) -> None:
        turn = Turn(self._services, event, channel)
        try:
            if isinstance(event, ButtonPress):
                await press(turn, event.data)
            elif plan := self._router.plan(event):
                await plan.run(turn)
        except Refusal as refusal:
            await turn.refuse(refusal)
        await turn.acknowledge()
