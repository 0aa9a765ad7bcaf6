"""The timed sentences of a recording."""

from handlers.buttons import Action, Tap
from handlers.paging import View
from handlers.ports import Json
from handlers.records import Answer, Route
from handlers.replies import Button
from handlers.text import Piece, bold, join
from handlers.views.common import footnotes, run_button, tagged, verdict_buttons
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
    foreign = words("voice.foreign") if transcript.foreign_language else ""
    if not count:
        return View([foreign or words("voice.silence")])
    doubts = any(sentence.doubtful for sentence in transcript.sentences)
    notes = (
        footnotes(words, answer, foreign, words("voice.doubtful") if doubts else "")
        if answer.text
        else ["", words("voice.no_words_yet")]
    )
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
    lines = [heading, *timed_lines(words, answer.result), *notes]
    return View(lines, buttons, range(1, count + 1) if is_long else range(0))


def timed_lines(words: Words, result: Json) -> list[Piece]:
    lines = map(timed_line, Transcript.from_dict(result).sentences)
    return [tagged(words, *pair) for pair in zip(lines, result["types"], strict=True)]
