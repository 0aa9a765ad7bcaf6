"""Recordings for the tests. `python -m tests.speech.sounds` remakes the spoken ones."""

import io
from pathlib import Path

import av
import numpy as np

from nlp.speech.audio import RATE, blocks
from nlp.speech.clips import to_opus
from nlp.speech.synthetic import Manner, espeak, speak

DATA = Path(__file__).parent / "data"
NOTE, THANKS, ENGLISH = DATA / "note.ogg", DATA / "thanks.ogg", DATA / "english.ogg"
NOTE_SENTENCES = [
    "Saya tidak bisa datang ke kantor hari ini.",
    "Anak saya masih sakit di rumah.",
    "Apakah kamu bisa membantu saya besok pagi?",
]


def samples_of(source):
    return np.concatenate([*blocks(source if isinstance(source, bytes) else source.read_bytes())])


def encoded(
    samples, container="wav", codec="pcm_s16le", rate=RATE, layout="mono", video=False, options=None
):
    """With `samples` None, the file has no sound track."""
    out = io.BytesIO()
    with av.open(out, "w", container, options) as file:
        sound = None if samples is None else file.add_stream(codec, rate, layout=layout)
        if video:
            picture = file.add_stream("mpeg4", 1, width=16, height=16)
            black = av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8), "rgb24")
            file.mux([*picture.encode(black), *picture.encode(None)])
        if sound:
            frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            file.mux([*sound.encode(frame), *sound.encode(None)])
    return out.getvalue()


def wordless(seconds=4):
    time = np.arange(seconds * RATE) / RATE
    hiss = np.random.default_rng(0).normal(0, 0.1, len(time))
    rumble = np.convolve(hiss, np.ones(60) / 8, "same")

    def buzz(hertz):
        phase = 2 * np.pi * np.cumsum(np.broadcast_to(hertz, time.shape)) / RATE
        return sum(0.2 / overtone * np.sin(overtone * phase) for overtone in range(1, 9))

    notes = 262 * 2 ** (np.array([0, 4, 7, 5, 2, 9, 7, 0])[(time * 3).astype(int) % 8] / 12)
    return {
        "silence": 0 * time,
        "hiss": hiss,
        "rumble": rumble,
        "gusts": rumble * (1 + np.sin(2 * np.pi * 3 * time)),
        "mains hum": buzz(50),
        "buzz": buzz(120) + hiss / 20,
        "humming": buzz(150 + 20 * np.sin(2 * np.pi * time)) * np.abs(np.sin(np.pi * time)),
        "beeps": 0.3 * np.sin(2 * np.pi * 440 * time) * (time % 1 < 0.4),
        "clicks": 5 * hiss * (time % 0.3 < 0.01),
        "tune": buzz(notes) * np.exp(-4 * (time * 3 % 1)),
    }


if __name__ == "__main__":
    NOTE.write_bytes(speak(NOTE_SENTENCES, 1, Manner((140, 140), (0.1, 0.1), (0.9, 0.9))).source)
    for path, text, voice in (
        (THANKS, "Terima kasih.", "id"),
        (ENGLISH, "Good morning, I would like to know when the next train leaves.", "en-us"),
    ):
        path.write_bytes(to_opus(np.pad(espeak(text, ["-v", voice, "-s", "140"]), RATE // 2), RATE))
