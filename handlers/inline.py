"""Inline mode: split or simplify while typing in any chat. Nothing of it is logged."""

from handlers.events import InlineQuery, Lane
from handlers.ports import Channel, Job, Json
from handlers.replies import InlineResult
from handlers.text import one_line
from handlers.turn import Services
from handlers.views.common import cautions
from handlers.views.sentences import numbered
from handlers.wording import Words, words_in


async def answer_inline(services: Services, query: InlineQuery, channel: Channel) -> None:
    results = []
    if any(map(str.isalnum, query.text)):
        job = Job("inline", {"text": query.text}, Lane.TEXT, query.user_id)
        outcome = await services.jobs.run(job)
        if "error" not in outcome:
            results = _offers(words_in(services.store.preferences(query.user_id).language), outcome)
    await channel.answer_inline(results)


def _offers(words: Words, outcome: Json) -> list[InlineResult]:
    sentences = [one_line(sentence) for sentence in outcome["sentences"]]
    split = "\n".join(numbered(sentences) if len(sentences) > 1 else sentences)
    plain = "\n\n".join([outcome["plain"], *cautions(words, outcome)])
    offers = (
        ("simplify", words("inline.simplify"), plain),
        ("split", words("inline.split", count=len(sentences)), split),
    )
    return [InlineResult(key, title, one_line(text), text) for key, title, text in offers]
