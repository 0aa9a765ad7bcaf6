"""Answering a source: route, job, result, log, reply."""

import mimetypes
from dataclasses import replace

from handlers import documents, voice
from handlers.buttons import Tap, stale
from handlers.events import Attachment, Lane, Media
from handlers.ports import Json
from handlers.records import Answer, Route
from handlers.replies import MAX_TEXT_UTF16
from handlers.smalltalk import small_talk
from handlers.turn import Source, Turn
from handlers.views.plain import changes_view, simplify_view
from handlers.views.sentences import compare_view, question_view, split_view
from handlers.wording import Refusal
from nlp.speech.results import Transcript
from nlp.speech.subtitles import clock

_VIEWS = {
    Route.SPLIT: split_view,
    Route.QUESTION: question_view,
    Route.STATEMENT: question_view,
    Route.SIMPLIFY: simplify_view,
    Route.PLAIN_WORDS: simplify_view,
    Route.COMPARE: compare_view,
}
_BUTTON_ROUTES = (Route.SPLIT, Route.SIMPLIFY, Route.PLAIN_WORDS)
# What a transcript passes on to its simplifications.
_FROM_TRANSCRIPT = ("times", "misheard", "foreign")


def is_recording(attachment: Attachment) -> bool:
    if attachment.kind is not Media.DOCUMENT:
        return attachment.kind is not Media.OTHER
    claims = (attachment.mime_type, mimetypes.guess_type(attachment.name)[0] or "")
    return any(claim.startswith(("audio/", "video/", "application/ogg")) for claim in claims)


async def answer(turn: Turn, source: Source, route: Route | None = None) -> None:
    """Answer on `route` or, with None, on the route that suits the source."""
    if source.attachment and is_recording(source.attachment):
        await voice.transcribe(turn, source, source.attachment)
    elif source.attachment:
        await documents.convert(turn, source, source.attachment, route)
    elif not any(map(str.isalnum, source.text)):
        raise Refusal("refusal.no_words")
    elif route is None and (kind := small_talk(source.text)):
        turn.record(Answer(Route.GREETING, "", source.text, {}), source)
        await turn.say(f"greeting.{kind}")
    else:
        await _answer_text(turn, source, route, {})


async def run_another(turn: Turn, tap: Tap) -> None:
    """A button that runs another task on the same input."""
    interaction = turn.recall(tap.id)
    earlier = interaction.answer
    if tap.detail not in _BUTTON_ROUTES or not earlier.text:
        raise stale()
    route = Route(tap.detail)
    author = interaction.author_id if interaction.author_id is not None else interaction.user_id
    source = Source(earlier.text, author_id=author, may_log=tap.id > 0)
    if earlier.route in (Route.SPLIT_FILE, Route.SIMPLIFY_FILE):
        file = Attachment(Media.DOCUMENT, interaction.file_id, earlier.text)
        await documents.convert(turn, replace(source, attachment=file), file, route)
        return
    extras = {key: earlier.result[key] for key in _FROM_TRANSCRIPT if key in earlier.result}
    if earlier.route is Route.VOICE:
        transcript = Transcript.from_dict(interaction.correction or earlier.result)
        sentences = transcript.sentences
        source = replace(source, text="\n".join(one.text or "" for one in sentences))
        doubts = [[(one.text or "")[a:b] for a, b in one.doubtful] for one in sentences]
        extras = {
            "times": [clock(sentence.start) for sentence in sentences],
            "misheard": doubts,
            "foreign": transcript.foreign_language,
        }
    await _answer_text(turn, source, route, extras)


async def show_changes(turn: Turn, tap: Tap) -> None:
    simplified = turn.recall(tap.id).answer
    if not simplified.result.get("edits"):
        raise stale()
    await turn.send(changes_view(turn.words, simplified))


async def _answer_text(turn: Turn, source: Source, route: Route | None, extras: Json) -> None:
    # Only a transcript can be longer than a message, and it must not hold up other people's text.
    lane = Lane.TEXT if len(source.text) <= MAX_TEXT_UTF16 else Lane.VOICE
    arguments = {"route": route, "text": source.text, "other": source.other}
    with turn.busy():
        result = Answer.from_dict(await turn.work("answer", arguments, lane))
    result.result.update(extras)
    await turn.send(_VIEWS[result.route](turn.words, result, turn.record(result, source)))
