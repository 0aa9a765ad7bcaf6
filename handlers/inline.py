"""Inline mode: split or simplify while typing in any chat. Nothing of it is logged."""

from handlers.events import InlineQuery, Lane
from handlers.ports import Channel, Job
from handlers.replies import InlineResult
from handlers.text import one_line
from handlers.turn import Services
from handlers.views.sentences import numbered
from handlers.wording import words_in


async def answer_inline(services: Services, query: InlineQuery, channel: Channel) -> None:
    words = words_in(services.store.preferences(query.user_id).language)
    results = []
    if any(map(str.isalnum, query.text)):
        job = Job("inline", {"text": query.text}, Lane.TEXT, query.user_id)
        outcome = await services.jobs.run(job)
        if "error" not in outcome:
            sentences = [one_line(sentence) for sentence in outcome["sentences"]]
            split = "\n".join(numbered(sentences) if len(sentences) > 1 else sentences)
            offers = (
                ("simplify", words("inline.simplify"), outcome["plain"]),
                ("split", words("inline.split", count=len(sentences)), split),
            )
            results = [
                InlineResult(key, title, one_line(text), text) for key, title, text in offers
            ]
    await channel.answer_inline(results)
