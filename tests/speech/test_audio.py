import tracemalloc

import numpy as np
import pytest

from nlp.errors import InputError
from nlp.speech import audio, containers
from nlp.speech.audio import RATE, blocks, excerpts
from nlp.speech.frames import YIN_RATE, YIN_SAMPLES, yin
from nlp.speech.limits import MAX_BYTES
from tests.speech.sounds import NOTE, encoded, samples_of

SPEECH = samples_of(NOTE)


def reason(listener, source):
    with pytest.raises(InputError) as caught:
        listener.predict(source, transcribe=False)
    return caught.value.reason


@pytest.mark.parametrize(
    "form",
    [
        ("wav", "pcm_s16le", 8000, "mono"),
        ("wav", "pcm_s24le", 48000, "5.1"),
        ("mp3", "libmp3lame", 44100, "stereo"),
        ("flac", "flac", 22050, "stereo"),
        ("adts", "aac", 32000, "mono"),
        ("webm", "libopus", 48000, "stereo"),
        ("mp4", "aac", 48000, "stereo", True),
        ("matroska", "libopus", 48000, "mono", True),
    ],
)
def test_any_container_gives_the_same_sentences(listener, form):
    expected = [sentence.start for sentence in listener.predict(NOTE, transcribe=False)]
    found = listener.predict(encoded(SPEECH, *form), transcribe=False)
    assert [sentence.start for sentence in found] == pytest.approx(expected, abs=0.2)


def test_a_change_of_rate_midway_is_followed():
    parts = [encoded(SPEECH[: 2 * RATE], "adts", "aac", rate) for rate in (16000, 44100)]
    assert len(samples_of(b"".join(parts))) / RATE == pytest.approx(4, abs=0.3)


@pytest.mark.parametrize(
    "form",
    [
        ("ogg", "libopus"),
        ("wav", "pcm_s16le"),
        ("mp3", "libmp3lame"),
        ("flac", "flac"),
        ("webm", "libopus"),
    ],
)
def test_half_a_file_is_not_passed_off_as_the_whole(listener, form):
    data = encoded(SPEECH, *form)
    assert reason(listener, data[: len(data) // 2]) == "truncated"


def test_what_is_not_a_recording_is_named(listener, tmp_path):
    damaged = bytearray(NOTE.read_bytes())
    damaged[len(damaged) // 2] ^= 0xFF
    playlist = f"ffconcat version 1.0\nfile '{NOTE}'\n".encode()
    assert reason(listener, b"") == "empty"
    assert reason(listener, b"bukan suara " * 100) == "corrupt"
    assert reason(listener, bytes(damaged)) == "corrupt"
    assert reason(listener, playlist) == "corrupt"
    assert reason(listener, encoded(None, "mp4", video=True)) == "no_audio"
    assert reason(listener, bytes(MAX_BYTES + 1)) == "too_large"
    assert reason(listener, tmp_path / "gone.ogg") == "missing"


def test_a_streamed_wav_does_not_know_its_size(listener):
    data = bytearray(encoded(SPEECH))
    size = data.index(b"data") + 4
    data[4:8] = data[size : size + 4] = b"\xff" * 4
    assert listener.transcript(bytes(data), transcribe=False).duration == len(SPEECH) / RATE


def test_length_is_checked_before_decoding_and_while_decoding(monkeypatch):
    for module in (containers, audio):
        monkeypatch.setattr(module, "MAX_SECONDS", 3)
    with pytest.raises(InputError, match="longer than"):
        containers.read_recording(NOTE)
    with pytest.raises(InputError, match="longer than"):
        samples_of(NOTE)


def test_excerpts_are_slices_of_the_whole():
    data = encoded(np.tile(SPEECH, 4))
    whole, spans = samples_of(data), [(0, 1), (0.5, 12), (25, 26.5), (30, 99)]
    for (start, end), excerpt in zip(spans, excerpts(data, spans), strict=True):
        assert np.array_equal(excerpt, whole[int(start * RATE) : int(end * RATE)])


def test_decoding_holds_only_a_few_blocks():
    data = encoded(np.zeros(300 * RATE))
    tracemalloc.start()
    total = sum(block.nbytes for block in blocks(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < total / 5


@pytest.mark.parametrize("hertz", [70, 110, 220, 333, 480])
def test_yin_finds_the_fundamental_under_a_stronger_overtone(hertz):
    phase = 2 * np.pi * hertz * np.arange(YIN_SAMPLES) / YIN_RATE
    voice = 0.6 * np.sin(phase) + np.sin(2 * phase)
    noise = np.random.default_rng(0).normal(size=YIN_SAMPLES)
    pitch = yin(np.array([voice, noise, 0 * noise], np.float32))
    assert pitch[0] == pytest.approx(hertz, rel=0.02)
    assert np.isnan(pitch[1:]).all()
