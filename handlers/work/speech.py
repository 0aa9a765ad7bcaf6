"""Jobs on recordings. Their libraries are slow to import, so a text worker never does."""

from base64 import b64encode
from contextlib import closing
from dataclasses import asdict, replace
from typing import Any

from handlers.ports import Json
from handlers.records import Route
from handlers.work.bench import Bench
from handlers.work.text import question_in
from nlp.speech.results import Transcript


def listener(bench: Bench) -> tuple[Any, str | None]:
    """The voice model, joined to the active text models, and the engine to ask it for."""
    voice = bench.model("voice")
    text_models = bench.model("split").model, bench.model("question").model
    return voice.model.with_text_models(*text_models), voice.engine


def listen(bench: Bench) -> Json:
    model, engine = listener(bench)
    transcript = Transcript((), 0.0)
    types: list[str | None] = []
    with closing(model.listen(bench.attachment, engine=engine)) as snapshots:
        for transcript in snapshots:
            types += (_question_type(bench, one.text) for one in transcript.sentences[len(types) :])
            if transcript.progress < 1:
                heard = replace(transcript, pauses=(), words=())
                bench.report({**asdict(heard), "types": list(types)})
    text = " ".join(sentence.text for sentence in transcript.sentences if sentence.text)
    confidence = min((sentence.confidence for sentence in transcript.sentences), default=1.0)
    result = {**asdict(transcript), "types": types}
    return bench.answer(Route.VOICE, "voice", text, result, confidence)


def picture(bench: Bench, transcript: Json, labels: list[str]) -> Json:
    from nlp.speech.picture import draw

    pitch, pause, boundary = labels
    png = draw(bench.attachment, Transcript.from_dict(transcript), (pitch, pause, boundary))
    return {"png": b64encode(png).decode()}


def clips(bench: Bench, transcript: Json, start: int, end: int) -> Json:
    from nlp.speech.clips import clips as cut_clips

    sentences = Transcript.from_dict(transcript).sentences[start:end]
    return {"clips": [b64encode(clip).decode() for clip in cut_clips(bench.attachment, sentences)]}


def _question_type(bench: Bench, sentence: str | None) -> str | None:
    return question_in(bench, sentence).type if sentence and sentence.endswith("?") else None
