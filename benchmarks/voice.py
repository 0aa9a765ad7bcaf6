"""Voice notes, beside stock faster-whisper (the same model, int8, greedy, one thread).

Needs LUGAS_CORPUS. Times are CPU seconds.
"""

import io
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import TypeVar

import numpy as np
from faster_whisper import WhisperModel

from benchmarks.corpora import corpus_folder
from nlp.speech.audio import RATE
from nlp.speech.clips import to_opus
from nlp.speech.containers import read_recording
from nlp.speech.learning import Correction, guard_examples
from nlp.speech.model import Listener
from nlp.speech.recordings import Recording, read_recordings
from nlp.speech.scoring import word_error_rate
from nlp.speech.whisper_files import whisper_model
from nlp.tasks import TASKS
from tests.speech.sounds import samples_of, wordless

Result = TypeVar("Result")


def run(quick: bool) -> dict[str, float]:
    dev = read_recordings(corpus_folder(), "dev")
    clips = [recording for recording in dev if recording.group == "id-cv"]
    listener: Listener = TASKS["voice"].load()
    listener.warm_up()
    whisper = WhisperModel(
        str(whisper_model().prepare()), "cpu", compute_type="int8", cpu_threads=1
    )

    def ours(data: bytes) -> str:
        return " ".join(sentence.text or "" for sentence in listener.predict(data))

    def stock(data: bytes, word_times: bool = False) -> str:
        parts, _ = whisper.transcribe(
            io.BytesIO(data), language="id", beam_size=1, word_timestamps=word_times
        )
        return " ".join(part.text for part in parts)

    figures = _compare("short", clips[:3] if quick else clips, ours, stock)
    if not quick:
        figures |= _compare("long", [_joined(clips[:18])], ours, lambda data: stock(data, True))
    noises = [to_opus(samples.astype(np.float32), RATE) for samples in wordless().values()]
    figures["words_on_noise"] = sum(len(ours(noise).split()) for noise in noises)
    spontaneous = [one.source for one in dev if not one.is_indonesian][: 2 if quick else None]
    heard, seconds = _timed(lambda: [listener.transcript(one, False) for one in spontaneous])
    figures["acoustic_times_real_time"] = sum(one.duration for one in heard) / seconds
    return figures | synthetic_scores(listener)


def synthetic_scores(listener: Listener) -> dict[str, float]:
    """Boundary F1 among the pauses of the guard set's transcribed recordings, for each signal."""
    read = [one for one in map(Correction.of, guard_examples()) if one.cues[:, 3].any()]
    cues = np.concatenate([one.cues for one in read])
    truth = np.concatenate([one.labels for one in read]) > 0
    acoustic, _, _, _, final_mark, _, text = cues.T
    answers = {
        "fusion": listener.fusion.scores(cues) >= 0,
        "sound": acoustic >= 0,
        "whisper_marks": final_mark > 0,
        "text": text >= 0,
    }
    return {
        f"synthetic_f1_{name}": float(200 * (answer & truth).sum() / (answer.sum() + truth.sum()))
        for name, answer in answers.items()
    }


def _compare(
    name: str,
    recordings: Sequence[Recording],
    ours: Callable[[bytes], str],
    stock: Callable[[bytes], str],
) -> dict[str, float]:
    figures = {}
    for system, transcribe in (("lugas", ours), ("stock", stock)):
        runs = [_timed(partial(transcribe, read_recording(one.source))) for one in recordings]
        pairs = [(one.text, text) for one, (text, _) in zip(recordings, runs, strict=True)]
        figures[f"{name}_wer_{system}"] = word_error_rate(pairs)
        figures[f"{name}_cpu_s_{system}"] = fmean(seconds for _, seconds in runs)
    speedup = figures[f"{name}_cpu_s_stock"] / figures[f"{name}_cpu_s_lugas"]
    return figures | {f"{name}_speedup": speedup}


def _joined(clips: Sequence[Recording]) -> Recording:
    """A note of over a minute. Its seams give boundaries away, so it serves for time and WER."""
    samples = np.concatenate([samples_of(clip.source) for clip in clips])
    return Recording(to_opus(samples, RATE), "id-cv", " ".join(clip.text for clip in clips), ())


def _timed(work: Callable[[], Result]) -> tuple[Result, float]:
    began = time.process_time()
    return work(), time.process_time() - began
