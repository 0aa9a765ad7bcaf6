"""The timed sentences of a recording."""

from handlers.buttons import Action, Tap
from handlers.paging import View
from handlers.ports import Json
from handlers.records import Answer, Route
from handlers.replies import Button
from handlers.text import Piece, bold, italic, join
from handlers.views.common import run_button, tagged, verdict_buttons
from handlers.wording import Words
from nlp.speech.results import SpokenSentence, Transcript
from nlp.speech.subtitles import clock, marked_text

_FOLD_PAST_SENTENCES = 12
_FOLD_PAST_CHARACTERS = 900


def timed_line(sentence: SpokenSentence) -> str:
    if sentence.text is None:
        return f"{clock(sentence.start)}–{clock(sentence.end)}"
    return f"{clock(sentence.start)}  {marked_text(sentence)}"


def transcript_view(words: Words, answer: Answer, interaction_id: int) -> View:
    transcript = Transcript.from_dict(answer.result)
    count = len(transcript.sentences)
    if not count:
        return View([words("note.foreign" if transcript.foreign_language else "voice.silence")])
    heading = join(bold(words("split.count", count=count)), f" · {clock(transcript.duration)}")
    is_long = count > _FOLD_PAST_SENTENCES or len(answer.text) > _FOLD_PAST_CHARACTERS

    def tool(action: Action, label: str, detail: str = "") -> Button:
        return Tap(action, interaction_id, detail).button(words(f"button.{label}"))

    simplify = (run_button(words, interaction_id, Route.SIMPLIFY),) if answer.text else ()
    buttons = (
        (*simplify, *verdict_buttons(words, interaction_id)),
        (tool(Action.PICTURE, "picture"), tool(Action.CLIPS, "clips", "0")),
        (tool(Action.SUBTITLES, "srt", "srt"), tool(Action.SUBTITLES, "vtt", "vtt")),
    )
    lines = [heading, *timed_lines(words, answer.result)]
    return View(lines, buttons, range(1, count + 1) if is_long else range(0))


def timed_lines(words: Words, result: Json) -> list[Piece]:
    """The sentences heard so far, and how far to trust them."""
    transcript = Transcript.from_dict(result)
    if not transcript.sentences:
        return []
    pairs = zip(map(timed_line, transcript.sentences), result["types"], strict=True)
    return [*(tagged(words, *pair) for pair in pairs), "", italic(_caution(words, transcript))]


def _caution(words: Words, transcript: Transcript) -> str:
    if transcript.sentences[0].text is None:
        return words("voice.no_words_yet")
    if transcript.foreign_language:
        return words("note.foreign")
    has_marks = any(sentence.doubtful for sentence in transcript.sentences)
    return words("voice.doubtful" if has_marks else "voice.fallible")
