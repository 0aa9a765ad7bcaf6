"""Documents in, text files out."""

from pathlib import PurePath

from handlers.events import Attachment
from handlers.live import LiveReply
from handlers.paging import View, pages
from handlers.records import Answer, Route
from handlers.replies import MAX_CAPTION_UTF16, Activity, File, FileKind, Reply
from handlers.text import bold, join
from handlers.turn import Source, Turn
from handlers.views.common import cautions, footnotes, run_button, verdict_buttons
from handlers.views.plain import glossary, laid_out
from handlers.wording import Refusal

_FILE_ROUTES = {
    None: Route.SPLIT_FILE,
    Route.SPLIT: Route.SPLIT_FILE,
    Route.SIMPLIFY: Route.SIMPLIFY_FILE,
}
_MAX_STEM_CHARACTERS = 40


async def convert(turn: Turn, source: Source, document: Attachment, task: Route | None) -> None:
    if task not in _FILE_ROUTES:
        raise Refusal("refusal.not_for_documents")
    words, route = turn.words, _FILE_ROUTES[task]
    live = LiveReply(turn)
    with turn.busy(Activity.DOCUMENT):
        content = await turn.download(document)
        arguments = {"route": route, "name": document.name}
        outcome = await live.follow("document", arguments, content)
    if outcome is None:
        return
    if live.has_begun:
        await live.show(View([words("progress.done")]))
    answer = Answer.from_dict(outcome["answer"])
    interaction_id = turn.record(answer, source)
    notes = cautions(words, answer.result)
    body = [*laid_out(outcome["lines"]), *glossary(words, outcome["glossary"]), "", *notes]
    text = join(*body, separator="\n").plain.strip() + "\n"
    stem = PurePath(document.name).stem[:_MAX_STEM_CHARACTERS]
    file = File(FileKind.DOCUMENT, words(f"file.{route}_name", stem=stem), text.encode())
    summary = bold(words(f"file.{route}", count=answer.result["count"]))
    [caption] = pages(View([summary, *footnotes(words, answer, *notes)]), MAX_CAPTION_UTF16)
    other_task = Route.SIMPLIFY if route is Route.SPLIT_FILE else Route.SPLIT
    buttons = (
        run_button(words, interaction_id, other_task),
        *verdict_buttons(words, interaction_id),
    )
    await turn.channel.send(Reply(caption.text, caption.spans, (buttons,), file))
