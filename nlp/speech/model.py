"""Finds the timed sentences of a recording."""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from nlp.speech.acoustic import ACOUSTIC_FILE, acoustic_scores
from nlp.speech.audio import RATE, blocks, excerpts
from nlp.speech.chunks import plan_chunks
from nlp.speech.containers import Source, read_recording
from nlp.speech.drafting import Draft, Judges
from nlp.speech.frames import FRAME_SECONDS, Frames, analyse
from nlp.speech.fusion import Cues, Fusion, cue_table
from nlp.speech.inventions import is_believable
from nlp.speech.prosody import median_pause
from nlp.speech.published import (
    PUBLISHED_FILE,
    published_frames,
    published_scores,
    published_stretches,
)
from nlp.speech.results import Pause, SpokenSentence, Transcript, Word
from nlp.speech.stretches import Stretches, pause_frames, speech_stretches
from nlp.speech.writing import sentences_of
from nlp.tasks import LIGHT, TASKS, ModelFiles
from nlp.weights import Floats, load_arrays, sigmoid
from nlp.words.vectors import shared_vectors

if TYPE_CHECKING:
    from nlp.questions.model import QuestionClassifier
    from nlp.sentences.model import Splitter

PUBLISHED = "published"
# A question mark that Whisper did not hear is added only when the words leave little doubt.
SURE_QUESTION = 0.8


def load(files: ModelFiles) -> "Listener":
    return Listener(files)


class Listener:
    """`fusion` and `published` write the words out; `light` needs no download, and cannot."""

    def __init__(self, files: ModelFiles) -> None:
        self._files = files

    def with_text_models(self, splitter: "Splitter", questions: "QuestionClassifier") -> "Listener":
        """A listener that reads the words with these models in place of the shipped ones."""
        listener = Listener(self._files)
        vars(listener).update(vars(self), _splitter=splitter, _questions=questions)
        return listener

    def warm_up(self, engine: str | None = None) -> None:
        """Load what the engine needs, so that the first recording does not wait for it."""
        engine = TASKS["voice"].engine(engine)
        analysed([np.zeros(RATE, np.float32)], engine)
        if engine != LIGHT:
            from nlp.speech.whisper import shared_transcriber

            shared_transcriber()
            self._splitter.word_boundaries(["halo", "apa", "kabar"])
            self._is_question("apa kabar")
            shared_vectors()

    def predict(
        self, source: Source, transcribe: bool = True, engine: str | None = None
    ) -> list[SpokenSentence]:
        return list(self.transcript(source, transcribe, engine).sentences)

    def transcript(
        self, source: Source, transcribe: bool = True, engine: str | None = None
    ) -> Transcript:
        return deque(self.listen(source, transcribe, engine), maxlen=1)[0]

    def listen(
        self, source: Source, transcribe: bool = True, engine: str | None = None
    ) -> Generator[Transcript, None, None]:
        """Ever fuller transcripts, the last with progress 1. Close the generator to cancel."""
        engine = TASKS["voice"].engine(engine)
        data = read_recording(source)
        frames, stretches = analysed(blocks(data), engine)
        if not len(stretches):
            yield Transcript((), frames.duration)
            return
        pauses = self._pauses(frames, stretches, engine)
        times = np.minimum(stretches * FRAME_SECONDS, frames.duration).round(2).tolist()
        if transcribe and engine != LIGHT:
            draft = Draft(
                pauses,
                median_pause(stretches),
                (times[0][0], times[-1][1]),
                self._judges(engine),
            )
            yield from _transcribed(data, frames, pauses, draft)
        else:
            sentences = sentences_of([Word("", start, end) for start, end in times], pauses)
            yield Transcript(sentences, frames.duration, pauses=tuple(pauses))

    @cached_property
    def fusion(self) -> Fusion:
        return Fusion.read(self._files)

    @cached_property
    def _acoustic(self) -> dict[str, Floats]:
        return load_arrays(self._files / ACOUSTIC_FILE)

    @cached_property
    def _trees(self) -> dict[str, Floats]:
        return load_arrays(self._files / PUBLISHED_FILE)

    @cached_property
    def _splitter(self) -> "Splitter":
        splitter: Splitter = TASKS["split"].load()
        return splitter

    @cached_property
    def _questions(self) -> "QuestionClassifier":
        questions: QuestionClassifier = TASKS["question"].load()
        return questions

    def _pauses(self, frames: Frames, stretches: Stretches, engine: str) -> list[Pause]:
        """Each pause, judged by its sound alone."""
        if len(stretches) < 2:
            return []
        if engine == PUBLISHED:
            scores = published_scores(self._trees, frames, stretches)
        else:
            scores = acoustic_scores(self._acoustic, frames, stretches)
        usual = median_pause(stretches)
        spans = (pause_frames(stretches) * FRAME_SECONDS).round(2).tolist()
        cues = [
            Cues(round(score, 2), round(end - start, 2), usual)
            for score, (start, end) in zip(scores.tolist(), spans, strict=True)
        ]
        chances = self._judges(engine).chances(cue_table(cues)).tolist()
        return [
            Pause(start, end, tuple(cues[index]), index + 1, chances[index])
            for index, (start, end) in enumerate(spans)
        ]

    def _judges(self, engine: str) -> Judges:
        chances = (
            (lambda table: sigmoid(table[:, 0])) if engine == PUBLISHED else self.fusion.chances
        )
        return Judges(
            lambda words: self._splitter.word_boundaries(words), self._is_question, chances
        )

    def _is_question(self, text: str) -> bool:
        question = self._questions.predict(text)
        return question.type is not None and question.confidence >= SURE_QUESTION


def analysed(samples: Iterable[Floats], engine: str) -> tuple[Frames, Stretches]:
    """The frames and stretches of speech, as this engine finds them."""
    if engine == PUBLISHED:
        return (frames := published_frames(samples)), published_stretches(frames)
    return (frames := analyse(samples)), speech_stretches(frames)


def _transcribed(
    data: bytes, frames: Frames, pauses: list[Pause], draft: Draft
) -> Iterator[Transcript]:
    from nlp.speech.whisper import shared_transcriber

    chunks = list(plan_chunks(frames, pauses))
    samples = excerpts(data, (span for chunk in chunks for span in chunk.spans))
    languages: Counter[str] = Counter()

    def so_far(progress: float) -> Transcript:
        commonest = max(languages, key=languages.__getitem__, default="id")
        foreign = None if commonest == "id" else commonest
        return Transcript(
            tuple(draft.sentences),
            frames.duration,
            progress,
            foreign,
            tuple(draft.pauses),
            tuple(draft.words),
        )

    for done, chunk in enumerate(chunks):
        if len(chunks) > 1:
            draft.settle(finished=False)
            yield so_far(done / len(chunks))
        heard = shared_transcriber().transcribe(
            np.concatenate([*islice(samples, len(chunk.spans))])
        )
        if not is_believable(heard.words, chunk.speech_chance):
            continue
        languages.update([heard.language] * len(heard.words))
        words = [
            replace(
                word, start=chunk.recording_time(word.start), end=chunk.recording_time(word.end)
            )
            for word in heard.words
        ]
        draft.add(words, chunk.spans[0][0], chunk.spans[-1][1], foreign=heard.language != "id")
    draft.settle(finished=True)
    yield so_far(1.0)
