"""Fits the fusion weights and records the guard set. Both need Whisper and espeak-ng."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from nlp.speech.corrections import to_example
from nlp.speech.fusion import FUSION_FILE, Fusion, cue_table, terms
from nlp.speech.learning import GUARD_FILE, fit_logistic
from nlp.speech.model import Listener
from nlp.speech.recordings import Recording, read_recordings
from nlp.speech.synthetic import synthetic_recordings
from nlp.tasks import TASKS, Example, ModelFiles
from nlp.weights import save_arrays

# Four real boundaries cannot settle six weights, so the fit stays near these, in `terms` order.
PRIOR = np.array([-3.0, 0.3, 1.0, 2.5, 0.0, 0.6], np.float32)
PRIOR_STRENGTH = np.array([0.5, 20, 5, 2, 2, 20], np.float32)
# Nearly all real clips hold one sentence, which makes the fitted weights too slow to cut.
READINESS = np.array([0.8, 0, 0, 0, 0, 0], np.float32)
UNTRANSCRIBED_TAKES = 4


def train_fusion(corpus: Path, out: Path) -> None:
    listener = _listener(out)
    listener.fusion = Fusion(PRIOR)
    real, synthetic = read_recordings(corpus, "train"), list(synthetic_recordings(held_out=False))
    rows = [
        (pause.features, label)
        for recording in real + synthetic
        if recording.is_indonesian
        for pause, label in recording.labelled(listener.transcript(recording.source).pauses)
    ]
    cues = cue_table([features for features, _ in rows])
    labels = np.array([label for _, label in rows], np.float32)
    change = fit_logistic(
        terms(cues), terms(cues) @ PRIOR, labels, np.ones_like(labels), PRIOR_STRENGTH
    )
    untranscribed = [
        pause.features
        for recording in real + synthetic
        for pause in listener.transcript(recording.source, transcribe=False).pauses
    ]
    replay = np.concatenate([cues, cue_table(untranscribed)])
    save_arrays(out / FUSION_FILE, {"weights": PRIOR + change + READINESS, "replay": replay})


def record_guard(corpus: Path, out: Path) -> None:
    listener = _listener(out)
    examples = [true_example(listener, one, True) for one in synthetic_recordings(held_out=True)]
    for take in range(UNTRANSCRIBED_TAKES):
        examples += [true_example(listener, one, False) for one in synthetic_recordings(True, take)]
    write_examples(out / GUARD_FILE, examples)


def true_example(listener: Listener, recording: Recording, transcribe: bool) -> Example:
    """What a user who knew the true sentences would correct the listener's answer to."""
    transcript = listener.transcript(recording.source, transcribe)
    ends = {pause for pause, is_boundary in recording.labelled(transcript.pauses) if is_boundary}
    pauses = tuple(replace(pause, chance=float(pause in ends)) for pause in transcript.pauses)
    return to_example(replace(transcript, pauses=pauses))


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    lines = (json.dumps(asdict(one), ensure_ascii=False) + "\n" for one in examples if one.text)
    path.write_text("".join(lines), encoding="utf-8")


def _listener(out: Path) -> Listener:
    return Listener(ModelFiles(TASKS["voice"].files().shipped, out))
