"""Recordings: the transcript, and the picture, clips and subtitles made from it."""

from base64 import b64decode
from functools import partial

from handlers.buttons import Action, Tap, stale
from handlers.events import Attachment, Lane, Media
from handlers.live import LiveReply
from handlers.ports import Json
from handlers.records import Answer, Route
from handlers.replies import MAX_CAPTION_UTF16, Activity, File, FileKind, Keyboard, Reply
from handlers.text import shortened
from handlers.turn import Source, Turn
from handlers.views.transcript import timed_line, timed_lines, transcript_view
from nlp.speech.results import Transcript
from nlp.speech.subtitles import to_srt, to_vtt

CLIPS_AT_A_TIME = 10
_SUBTITLES = {"srt": to_srt, "vtt": to_vtt}


async def transcribe(turn: Turn, source: Source, recording: Attachment) -> None:
    live = LiveReply(turn)
    with turn.busy(delay=0):
        audio = await turn.download(recording)
        outcome = await live.follow("listen", {}, audio, partial(timed_lines, turn.words))
    if outcome is not None:
        answer = Answer.from_dict(outcome)
        await live.show(transcript_view(turn.words, answer, turn.record(answer, source)))


async def send_picture(turn: Turn, tap: Tap) -> None:
    transcript, recording = _recall(turn, tap)
    labels = [turn.words(f"voice.legend_{part}") for part in ("pitch", "pause", "boundary")]
    with turn.busy(Activity.PHOTO):
        audio = await turn.download(recording)
        arguments = {"transcript": transcript, "labels": labels}
        drawn = await turn.work("picture", arguments, Lane.VOICE, audio)
    picture = File(FileKind.PHOTO, "waveform.png", b64decode(drawn["png"]))
    await turn.channel.send(Reply(turn.words("voice.picture"), file=picture))


async def send_clips(turn: Turn, tap: Tap) -> None:
    transcript, recording = _recall(turn, tap)
    sentences = Transcript.from_dict(transcript).sentences
    [start] = tap.numbers(1)
    if start >= len(sentences):
        raise stale()
    end = min(start + CLIPS_AT_A_TIME, len(sentences))
    with turn.busy(Activity.VOICE):
        audio = await turn.download(recording)
        arguments = {"transcript": transcript, "start": start, "end": end}
        made = await turn.work("clips", arguments, Lane.VOICE, audio)
    for index, clip in enumerate(made["clips"], start):
        more: Keyboard = ()
        if index + 1 == end < len(sentences):
            label = turn.words("button.more_clips", count=len(sentences) - end)
            more = ((tap.then(Action.CLIPS, end).button(label),),)
        caption = f"{index + 1}/{len(sentences)} · {timed_line(sentences[index])}"
        if len(caption) > MAX_CAPTION_UTF16 // 2:
            caption = shortened(caption, MAX_CAPTION_UTF16 // 2 - 3)
        file = File(FileKind.VOICE, f"{index + 1}.ogg", b64decode(clip))
        await turn.channel.send(Reply(caption, buttons=more, file=file))


async def send_subtitles(turn: Turn, tap: Tap) -> None:
    transcript, _ = _recall(turn, tap)
    if tap.detail not in _SUBTITLES:
        raise stale()
    text = _SUBTITLES[tap.detail](Transcript.from_dict(transcript).sentences)
    file = File(FileKind.DOCUMENT, f"{turn.words('file.subtitles')}.{tap.detail}", text.encode())
    await turn.channel.send(Reply(turn.words("voice.subtitles"), file=file))


def _recall(turn: Turn, tap: Tap) -> tuple[Json, Attachment]:
    """The transcript, with the asker's corrections, and where its audio can be fetched again."""
    interaction = turn.recall(tap.id)
    if interaction.answer.route is not Route.VOICE or not interaction.answer.result["sentences"]:
        raise stale()
    transcript = interaction.correction or interaction.answer.result
    return transcript, Attachment(Media.AUDIO, interaction.file_id)
